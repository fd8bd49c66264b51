"""Firefox, WebKit, and the oldest browsers that Deste promises to work in: iOS 15, Chrome 100 and Firefox 100."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.layout import FIND_FAULTS
from tests.support.other_browsers import firefox, webkit
from tests.support.server import wait_until
from tests.support.table_page import next_step, take_step

STATIC = Path(__file__).parents[2] / "src/deste/web/static"
TOO_NEW = {
    ".css": r":has\(|@container|@layer|\dcq[whibm]|(?<!height: 100)(?<=\d)[dsl]v[hw]|color-mix|oklch|light-dark|subgrid"
    r"|^\s+(?:translate|rotate|scale):|^\s+&|@media[^{]*[<>]|overflow: clip|:popover|:modal|:user-(?:in)?valid"
    r"|focus-visible[^{\n]*,$|,\n[^{\n]*:focus-visible",
    ".js": r"\.(?:findLast|findLastIndex|toSorted|toReversed|toSpliced|with|union|intersection|difference|showPopover"
    r"|requestSubmit|checkVisibility)\(|structuredClone|Object\.hasOwn\b|\.groupBy|randomUUID|withResolvers|\.inert\b"
    r"|\.submitter|AbortSignal\.|Array\.fromAsync|BroadcastChannel|requestIdleCallback|\(\?<[=!]|static \{|:has\("
    r"|(?:\.(?:keys|values|entries)\(\)|matchAll\([^)]*\))\.(?:map|filter|find|some|every|forEach|toArray)\(",
}
OPEN_TABLE = """(body) => {
    const post = (path, body) => fetch(path,
        { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
    return post("/api/guests", {}).then(() => post("/api/tables", body)).then((response) => response.json());
}"""
#: The middle of the first such element, once it is at rest and uncovered.
WHERE_IS = """(selector) => {
    const part = document.querySelector(selector);
    if (!part || part.getAnimations().length) return null;
    const { x, y, width, height } = part.getBoundingClientRect();
    const point = [x + width / 2, y + height / 2];
    return part.contains(document.elementFromPoint(...point)) && point;
}"""
HAS = "(selector) => Boolean(document.querySelector(selector))"
PASS, CARD = '#pass[aria-disabled="false"]', ".hand .playable:not(.selected)"


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_hand_is_played_to_its_end_and_replayed(server, tmp_path, launch):
    body = {"game": "hearts", "rules": {"hands": 1}, "seats": ["me", *["easy"] * 3], "seat_draw": False}
    with launch(tmp_path) as browser:
        browser.visit(server.url)
        table = browser.run(OPEN_TABLE, body | {"pace": "instant", "turn_seconds": 0})["id"]
        browser.visit(f"{server.url}/t/{table}")
        browser.wait_for(HAS, ".hand .playable")
        wait_until(lambda: browser.run(FIND_FAULTS) == [])

        def tap_until_over():
            if point := browser.run(WHERE_IS, PASS) or browser.run(WHERE_IS, CARD):
                browser.click(*point)
            return browser.run(HAS, '[data-status="over"]')

        wait_until(tap_until_over, 180)
        scores = server.ok("GET", f"/api/tables/{table}/record")["result"]["scores"]
        assert (
            browser.run("() => [...document.querySelectorAll('#scores .score')].map((s) => +s.textContent)") == scores
        )

        browser.visit(f"{server.url}/replay/{table}#move=9")
        browser.wait_for(HAS, '[data-status="replay"] #middle .card')
        browser.click(*browser.wait_for(WHERE_IS, "#open-menu"))
        browser.wait_for(WHERE_IS, "dialog #four-colours")


def test_no_source_uses_what_the_oldest_browsers_lack():
    found = [
        f"{path.relative_to(STATIC)}: {use}"
        for suffix, pattern in TOO_NEW.items()
        for path in STATIC.rglob(f"*{suffix}")
        for use in re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    assert found == []


def test_the_table_works_without_what_ios_gained_in_15_4(new_page, server):
    host = server.guest()
    table = server.create_table(host, turn_seconds=0, seats=["me", "easy"])
    page = new_page(host.token)
    page.add_init_script("""delete Array.prototype.at;
        for (const name of ["showModal", "show", "close", "open"]) delete HTMLDialogElement.prototype[name];""")
    page.goto(f"/t/{table}")
    take_step(page, next_step(page))
    expect(page.locator(".hand .playable")).to_have_count(3)
    for close in (lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(20, 300)):
        page.get_by_role("button", name="Menu").press("Enter")
        expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
        close()
        expect(page.locator("dialog, .backdrop")).to_have_count(0)
    expect(page.locator(".hand .card")).to_have_count(3)


def test_a_browser_that_is_too_old_is_told_so(new_page):
    page = new_page(locale="tr")
    page.goto("/")
    expect(page.locator("#old-browser")).to_be_hidden()

    def pretend_to_be_old(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("(aspect-ratio: 1)", "(unknown: 1)"))

    page.route("**/*.css", pretend_to_be_old)
    page.reload()
    expect(page.locator("#old-browser")).to_be_in_viewport()
    expect(page.locator("#old-browser")).to_contain_text("Bu tarayıcı salon için çok eski")
