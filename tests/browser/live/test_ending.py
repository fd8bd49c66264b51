"""The end of a match, and what a phone adds: the share sheet, a screen that stays on, and notifications."""

import re

from playwright.sync_api import expect

from tests.support.sockets import play
from tests.support.table_page import TOUCH, expect_status, next_frame, next_step, set_hidden, tap
from tests.support.wire import Wire

#: Stand-ins that note their calls, since a headless browser has no screen or sheet.
PHONE_FEATURES = """{
    window.calls = [];
    navigator.share = async (data) => calls.push(["share", data]);
    const request = async () => calls.push(["lock"]) && { release: () => calls.push(["release"]) };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
    Object.defineProperty(navigator, "serviceWorker", { value: undefined });
    window.Notification = class {
        static permission = "default";
        static requestPermission = async () => (Notification.permission = "granted");
        constructor(title, { vibrate }) { calls.push(["notify", title, vibrate.length > 0]); }
        close() { calls.push(["close"]); }
    };
}"""


def calls(page):
    next_frame(page)
    return page.evaluate("calls.splice(0)")


def test_the_result_says_who_won_and_why_and_draws_the_score(new_page, server, plain_url, check_accessibility):
    host = server.guest()
    body = {"game": "hearts", "rules": {"target": 60}, "seats": ["me", *["easy"] * 3], "seat_draw": False}
    table, sockets = server.start_match(host, turn_seconds=0, **body)
    final = play(*sockets)
    scores = sorted(set(final["result"]["scores"]))
    page = new_page(host.token, base_url=plain_url, **TOUCH)
    page.goto(f"/t/{table}")
    why = rf"The lowest score, by {scores[1] - scores[0]} points?, when .+ reached 60\."
    expect(page.locator("#result .why")).to_have_text(re.compile(why))
    lines = page.locator(".score-chart > svg [data-colour]").evaluate_all("(all) => all.map((p) => p.outerHTML)")
    assert [line.count("L") for line in lines] == [len(final["view"]["sheet"])] * 4
    expect(page.locator("#result .actions .button")).to_have_text(["Rematch", "Review", "Share"])
    check_accessibility(page)

    tap(page.get_by_role("button", name="Share"))
    expect(page.get_by_label("Link to the replay")).to_have_value(f"{plain_url}/replay/{table}")
    page.keyboard.press("Escape")
    tap(page.get_by_role("button", name="Menu"))
    expect(page.get_by_label("Notify me of my turn")).to_be_hidden()


def test_a_winner_by_forfeit_who_is_behind_has_no_mars(new_page, server):
    me, other = server.account(), server.account("Kaçak")
    table, sockets = server.start_match(me, other, turn_seconds=0)
    play(*sockets)
    page = new_page(me.token, **TOUCH)
    # As an earlier version stored it.
    stored = {"scores": [0, 60], "winners": [1], "places": [1, 2], "forfeits": [1], "mars": True}
    Wire(page).edit = lambda message: message | {"result": message.get("result", {}) | stored}
    page.goto(f"/t/{table}")
    expect(page.locator("#result header")).to_contain_text("You win!By forfeit: Kaçak left the match.")
    expect(page.locator("#result")).not_to_contain_text("Mars")


def test_the_screen_stays_on_a_hidden_tab_calls_and_the_result_is_shared(new_page, server):
    me = server.guest()
    table, (mine, theirs) = server.start_match(me, server.guest(), turn_seconds=0)
    page = new_page(me.token, **TOUCH)
    page.add_init_script(PHONE_FEATURES)
    page.goto(f"/t/{table}")
    next_step(page)
    assert calls(page) == [["lock"]]
    for hidden in (True, False):
        set_hidden(page, hidden)
    assert calls(page) == [["release"], ["lock"]]

    tap(page.get_by_role("button", name="Menu"))
    tap(page.get_by_label("Notify me of my turn"))
    page.keyboard.press("Escape")
    play(mine, theirs, moves=1)
    expect(page.locator("#prompt")).to_contain_text("To play")
    set_hidden(page, True)
    assert calls(page) == [["release"]]
    play(mine, theirs, moves=1)
    next_step(page)
    assert calls(page) == [["notify", "Your turn · Pişti", True]]
    set_hidden(page, False)
    assert sorted(calls(page)) == [["close"], ["lock"]]

    play(mine, theirs)
    expect_status(page, "over")
    page.get_by_role("button", name="Share").tap()
    released, (_, shared) = calls(page)
    assert (released, shared["url"]) == (["release"], f"{server.url}/replay/{table}")
    assert shared["text"].startswith("Pişti · ")
