"""Renders the app's icons and the picture of a shared link, which phones and messengers take only as PNG.

Run it after changing the logo or the cards. It needs the Chromium of the browser tests.
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).parents[1] / "src/deste/web/static/img"
COBALT, FELT = "#14365f", "#14574f"


def read(name: str) -> str:
    return (IMAGES / name).read_text(encoding="utf-8")


def icon() -> str:
    """The logo stays inside the middle circle that every launcher's mask keeps."""
    return f'<div style="height:100vh;padding:19vh;box-sizing:border-box;background:{COBALT}">{read("logo.svg")}</div>'


def link_picture() -> str:
    """Fixed cards and no words, so that it suits every table and language. Some messengers crop it to a square."""
    fan = "".join(
        f'<use href="#card-{card}" x="485" y="130" width="230" height="322" transform="rotate({angle} 600 760)"/>'
        for card, angle in (("2C", -18), ("TD", -6), ("QS", 6), ("JH", 18))
    )
    return (
        f'<div style="height:0;overflow:hidden">{read("cards.svg")}</div>'
        f'<svg viewBox="0 0 1200 630" style="display:block;background:{COBALT}">'
        f'<rect x="36" y="36" width="1128" height="558" rx="60" fill="{FELT}"/>'
        '<rect x="58" y="58" width="1084" height="514" rx="42" fill="none" stroke="#f2c45a" stroke-width="3"'
        f' stroke-dasharray="14 10"/>{fan}</svg>'
    )


def main() -> None:
    pictures = {
        "icon-192.png": (192, 192, icon()),
        "icon-512.png": (512, 512, icon()),
        "link.png": (1200, 630, link_picture()),
    }
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (width, height, html) in pictures.items():
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(f'<body style="margin:0">{html}</body>')
            page.screenshot(path=IMAGES / name)


if __name__ == "__main__":
    main()
