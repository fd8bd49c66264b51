"""Playing at the table page as a person does."""

import time
from itertools import count

from playwright.sync_api import Error, expect

from tests.support.server import wait_until

PHONE = {"width": 360, "height": 640}
PHONE_SIDEWAYS = {"width": 844, "height": 390}
DESKTOP = {"width": 1440, "height": 900}
TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
PLAYABLE = ".hand .playable"
#: Each tap claims to be a second further ahead of the clock, so no two are near in time.
_SECONDS_AHEAD = count(1)
NEXT_STEP = """() => document.body.dataset.status === "over" ? "over"
    : document.querySelector("[data-sit]") ? "sit"
    : document.querySelector("#pass") ? "pass"
    : document.querySelector(".hand .playable") ? "play" : null"""
WHERE_TO_CLICK = """() => {
    const card = document.querySelector(".hand .playable");
    if (!card || card.getAnimations().length) return null;
    const { x, y, width, height } = card.getBoundingClientRect();
    const point = [x + width / 2, y + height / 2];
    return card.contains(document.elementFromPoint(...point)) && point;
}"""


def open_table(new_page, server, page_options=None, **body):
    """A new guest's phone at a new table with no clock, and the table's id."""
    host = server.guest()
    table = server.create_table(host, **{"turn_seconds": 0} | body)
    page = new_page(host.token, **{"viewport": PHONE} | (page_options or {}))
    page.goto(f"/t/{table}")
    return page, table


def expect_status(page, status):
    expect(page.locator("body")).to_have_attribute("data-status", status)


def cards_in(page, selector):
    return page.locator(f"{selector}[data-card]").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def next_frame(page):
    """Waits until what has changed is drawn."""
    page.evaluate("new Promise(requestAnimationFrame)")


def next_step(page):
    """Waits until there is something for this player to do."""
    return page.wait_for_function(NEXT_STEP).json_value()


def centre(locator):
    return _middle(locator.bounding_box())


def _middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _touch(page, spot, seconds):
    """A tap that says when it was made, so that a busy machine cannot stretch or shrink the time between two."""
    session = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [{"x": spot[0], "y": spot[1]}]), ("touchEnd", [])):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": seconds})
    session.detach()
    next_frame(page)


def _centre_in_view(locator):
    """None if the page drew the element anew meanwhile."""
    try:
        locator.scroll_into_view_if_needed()
    except Error as error:
        if "not attached" not in error.message:
            raise
        return None
    expect(locator).not_to_have_css("pointer-events", "none")
    box = locator.bounding_box()
    return box and _middle(box)


def tap(locator):
    """One deliberate tap, also on something that is marked as disabled."""
    expect(locator).to_be_visible()
    _touch(locator.page, wait_until(lambda: _centre_in_view(locator)), time.time() + next(_SECONDS_AHEAD))


def double_tap(page, spot, in_between):
    first = time.time() + next(_SECONDS_AHEAD)
    _touch(page, spot, first)
    in_between()
    _touch(page, spot, first + 0.2)


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def keep_settings(page, **settings):
    for name, value in settings.items():
        page.evaluate("([name, value]) => localStorage.setItem(`deste.${name}`, JSON.stringify(value))", [name, value])


def take_step(page, step):
    if step == "sit":
        page.get_by_role("button", name="Stay here").click()
        expect_status(page, "playing")
    elif step is None:
        time.sleep(0.03)
    elif step == "pass":
        for index in range(3):
            page.locator(PLAYABLE).nth(index).click()
        page.locator("#pass").click()
    elif step == "play":
        # A real click, without the frames that a locator waits to see the card at rest.
        page.mouse.click(*page.wait_for_function(WHERE_TO_CLICK).json_value())


def play_to_end(*pages):
    """Clicks the first playable card of whoever is to play, until every page shows the result."""
    deadline = time.monotonic() + 180
    playing = list(pages)
    while playing:
        assert time.monotonic() < deadline, "the match did not end"
        for page in list(playing):
            step = next_step(page) if len(playing) == 1 else page.evaluate(NEXT_STEP)
            if step == "over":
                playing.remove(page)
            take_step(page, step)


def shown_scores(page):
    """One for each side, in order of seat."""
    return [int(text) for text in page.locator("#scores .score").all_text_contents()]
