"""A tap does only what it was meant for."""

import pytest
from playwright.sync_api import expect

from tests.support.table_page import (
    PLAYABLE,
    cards_in,
    centre,
    double_tap,
    next_frame,
    next_step,
    tap,
)
from tests.support.wire import wired_table

PISTI = {"seats": ["me", "easy"]}


def test_a_tap_that_closes_a_dialog_and_the_second_of_a_double_tap_play_nothing(new_page, server):
    page, wire = wired_table(new_page, server, **PISTI)
    next_step(page)
    spot = centre(page.locator(PLAYABLE).first)
    tap(page.get_by_role("button", name="Score sheet"))
    expect(page.get_by_role("dialog")).to_be_visible()
    double_tap(page, spot, lambda: expect(page.get_by_role("dialog")).to_have_count(0))
    assert wire.sent("act") == []

    double_tap(page, centre(page.locator(PLAYABLE).nth(1)), lambda: expect(page.locator(PLAYABLE)).to_have_count(3))
    next_frame(page)
    assert len(wire.sent("act")) == 1


def test_a_card_that_slides_under_a_resting_finger_is_not_played(new_page, server):
    page, wire = wired_table(new_page, server, **PISTI)
    next_step(page)
    # A browser that aims the click anew when the finger lifts.
    page.evaluate("""() => {
        const [first, second] = document.querySelectorAll(".hand .card");
        first.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" }));
        second.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    }""")
    last = cards_in(page, PLAYABLE)[-1]
    tap(page.locator(PLAYABLE).last)
    expect(page.locator(PLAYABLE)).to_have_count(3)
    assert [message["action"] for message in wire.sent("act")] == [last]


def test_tapping_again_on_a_slow_line_swaps_once_and_reports_once(new_page, server):
    page, wire = wired_table(new_page, server, rules={"players": 4, "partners": True})
    friend = server.guest()
    server.join(wire.table, friend, 1)
    partner_up = page.get_by_role("button", name="Make my partner")
    expect(partner_up).to_be_visible()
    wire.hold()
    for _ in range(2):
        tap(partner_up)
    wire.release()
    expect(page.locator('#waiting li[data-seat="2"]')).to_contain_text(friend.name)
    assert len(wire.sent("swap")) == 1

    reports = []
    page.route("**/api/reports", lambda request: reports.append(request))
    tap(page.get_by_role("button", name="Chat"))
    tap(page.locator("#chat").get_by_role("button", name=friend.name))
    page.get_by_label("Report: what happened?").fill("Rude")
    for _ in range(2):
        tap(page.get_by_role("button", name="Send the report"))
    page.keyboard.press("Enter")
    reports[0].continue_()
    expect(page.get_by_role("dialog").last).to_contain_text("The administrators have your report.")
    assert len(reports) == 1


@pytest.mark.parametrize("about", ["chat", None])
def test_a_refusal_takes_back_only_what_was_refused(new_page, server, about):
    page, wire = wired_table(new_page, server, **PISTI)
    next_step(page)
    wire.hold()
    tap(page.locator(PLAYABLE).first)
    tap(page.get_by_role("button", name="Chat"))
    page.get_by_label("Message").fill("a long thought")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Message")).to_have_value("")
    wire.say({"type": "error", "about": about, "code": "rate_limited", "message": "Too many."})
    expect(page.get_by_role("dialog")).to_contain_text("Too many.")
    expect(page.get_by_label("Message")).to_have_value("a long thought" if about else "")
    next_frame(page)
    assert len(cards_in(page, ".hand .card")) == 3
