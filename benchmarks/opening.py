"""How long a new visitor on a slow line waits from the home page to a playable card, beside the released version."""

import argparse
import asyncio
import os
import shutil
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from playwright.async_api import Browser, Response, async_playwright

from benchmarks import released
from benchmarks.slow_line import HOST, slow_line
from tests.support.server import Server

#: The button that starts Pişti against the computer, today and in the released version.
PLAY = "#play-now, [data-play=pisti]"
#: Seconds spent reading the home page before the tap. They are not counted as waiting.
READING = (0, 2)


async def visit(browser: Browser, server: Server, reading: float) -> tuple[float, int]:
    """The seconds of waiting, and the different addresses asked for, with an empty cache."""
    async with await slow_line(server.port) as line, await browser.new_context(locale="tr") as context:
        page = await context.new_page()
        await page.set_viewport_size({"width": 360, "height": 640})
        asked: list[Response] = []
        page.on("response", lambda response: asked.append(response))
        started = time.monotonic()
        # Both versions ask for the lobby as soon as their buttons work.
        async with page.expect_request("**/api/tables?*"):
            await page.goto(f"http://{HOST}:{line.sockets[0].getsockname()[1]}/", wait_until="commit")
        await asyncio.sleep(reading)
        await page.locator(PLAY).click()
        await page.wait_for_url("**/t/*", wait_until="commit")
        await page.wait_for_function("() => document.querySelector('.hand .playable')")
        return time.monotonic() - started - reading, len({response.url for response in asked})


async def compare(today: Server, before: Server, runs: int) -> None:
    async with async_playwright() as playwright:
        path = os.environ.get("DESTE_CHROMIUM") or shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=path, args=["--no-proxy-server", "--disable-gpu"])
        for server in (today, before):
            await visit(browser, server, 0)  # A server's first visitor also waits for its templates to compile.
        for reading in READING:
            pairs = [[await visit(browser, server, reading) for server in (today, before)] for _ in range(runs)]
            (now, now_asked), (then, then_asked) = (
                map(statistics.median, zip(*side, strict=True)) for side in zip(*pairs, strict=True)
            )
            print(
                f"Tapping after {reading} s: {now:.2f} s and {now_asked:.0f} addresses, against {then:.2f} s and"
                f" {then_asked:.0f} at {released.COMMIT}: {now / then:.2f} times as long"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        today = stack.enter_context(Server(f"sqlite:///{folder / 'today.db'}"))
        with patch.dict(os.environ, PYTHONPATH=str(released.source())):
            before = stack.enter_context(Server(f"sqlite:///{folder / 'before.db'}"))
        asyncio.run(compare(today, before, runs))


if __name__ == "__main__":
    main()
