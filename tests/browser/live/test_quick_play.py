"""A quick player never waits: speed, skipping, forced and chosen cards, and finishing a hand."""

import json

import pytest
from playwright.sync_api import expect

from deste import Match
from tests.support.scripted_table import ScriptedTable, play_on
from tests.support.server import wait_until
from tests.support.sockets import play
from tests.support.table_page import (
    TOUCH,
    cards_in,
    centre,
    double_tap,
    expect_status,
    keep_settings,
    next_frame,
    next_step,
    tap,
)
from tests.support.wire import wired_table

HEARTS = {"game": "hearts", "seats": ["me", *["easy"] * 3], "seat_draw": False}


def hearts_where(condition):
    """The first of many seeded positions in which the condition holds."""
    for seed in range(200):
        match = Match("hearts", {"passing": ["none"]}, seed=seed)
        for _ in range(40):
            if condition(play_on(match, 1)):
                return match
    raise AssertionError("no such position")


class StillTable(ScriptedTable):
    """Its page's time passes only when the test says so. Frames are drawn all the same."""

    def __init__(self, new_page, server, **settings):
        #: The types of what the page sent, other than moves and pings.
        self.others = []
        super().__init__(new_page, server, **TOUCH)
        keep_settings(self.page, **settings)
        self.page.evaluate("""() => {
            const timers = new Map();
            let now = Date.now(), count = 1e6;
            Date.now = () => now;
            window.setTimeout = (work, ms = 0) => timers.set(++count, [now + ms, work]) && count;
            window.clearTimeout = (id) => timers.delete(id);
            window.passTime = (ms) => {
                now += ms;
                for (const [id, [at, work]] of [...timers]) if (at <= now && timers.delete(id)) work();
            };
        }""")

    def _hear(self, text):
        super()._hear(text)
        self.others += {json.loads(text)["type"]} - {"act", "ping"}

    def pass_time(self, ms):
        self.page.evaluate("(ms) => passTime(ms)", ms)
        next_frame(self.page)

    def card(self, card):
        return self.page.locator(f'.hand [data-card="{card}"]')


def test_the_speed_changes_in_a_match_and_is_used_for_the_next(new_page, server, check_accessibility):
    page, wire = wired_table(new_page, server, pace="normal", **HEARTS)
    next_step(page)
    hand = cards_in(page, ".hand .card")
    tap(page.get_by_role("button", name="Menu"))
    expect(page.get_by_label("Normal")).to_be_checked()
    for name in ("Play a forced card for me", "Let me choose a card before my turn"):
        expect(page.get_by_label(name)).not_to_be_checked()
    check_accessibility(page)
    tap(page.get_by_label("Very fast"))
    wait_until(lambda: next_frame(page) or wire.state["table"]["pace"] == "rapid")
    page.get_by_label("Order of suits").select_option("SHCD")
    tap(page.get_by_label("High cards first"))
    order = sorted(hand, key=lambda card: ("SHCD".index(card[1]), "AKQJT98765432".index(card[0])))
    assert cards_in(page, ".hand .card") == order

    page.goto("/")
    page.locator("#play-now").tap()
    expect_status(page, "playing")
    assert (wire.state["table"]["game"], wire.state["table"]["pace"]) == ("pisti", "rapid")


def test_a_tap_skips_the_rest_after_a_trick_and_does_nothing_else(new_page, server):
    def takes_the_trick(match):
        view = match.view(match.to_act[0])
        return len(view.trick) == 3 and view.seat != 0 and play_on(Match.from_record(match.record()), 1).to_act == [0]

    table = StillTable(new_page, server)
    page, match = table.page, hearts_where(takes_the_trick)
    table.state["table"]["alone"] = True
    table.show(match)
    table.show(play_on(match, 1), acted_out=True)
    expect(page.locator("#middle .card")).to_have_count(4)
    spot = centre(table.card(match.view(0).legal[0]))
    double_tap(page, spot, lambda: expect(page.locator("#prompt")).to_have_text("Your turn"))
    expect(page.locator("#middle .card")).to_have_count(0)
    expect(page.locator("#note")).to_have_text("")
    assert (table.sent, table.others) == ([], ["skip"])


@pytest.mark.parametrize("alone", [True, False])
def test_a_forced_card_is_played_but_in_company_not_at_once(new_page, server, alone):
    match = hearts_where(lambda match: len(match.view(0).legal) == 1 and len(match.view(0).hand) > 5)
    table = StillTable(new_page, server, playForced=True, thinkingTimes=[3000])
    table.state["table"]["alone"] = alone
    table.show(match)
    table.pass_time(2500)
    assert bool(table.sent) == alone
    table.pass_time(1000)
    assert table.sent == list(match.view(0).legal)


def test_a_card_chosen_early_can_be_withdrawn_and_is_played_or_dropped(new_page, server):
    def must_follow_next(match):
        if match.to_act != [3] or len(match.view(0).trick) == 3:
            return False
        view = play_on(Match.from_record(match.record()), 1).view(0)
        return 1 < len(view.legal) < len(view.hand)

    before = hearts_where(must_follow_next)
    after = play_on(Match.from_record(before.record()), 1)
    legal = after.view(0).legal
    barred = next(card for card in after.view(0).hand if card not in legal)
    table = StillTable(new_page, server, thinkingTimes=[3000])
    page = table.page
    table.show(before)
    tap(table.card(barred))
    expect(page.locator("#note")).to_have_text("It is not your turn.")

    keep_settings(page, chooseEarly=True)
    for card, marked in ((legal[0], [legal[0]]), (legal[0], []), (barred, [barred])):
        tap(table.card(card))
        assert cards_in(page, ".hand .selected") == marked
    table.show(after)
    expect(page.locator("#note")).to_have_text("The card that you chose cannot be played now.")
    table.pass_time(9000)
    assert (table.sent, cards_in(page, ".hand .selected")) == ([], [])

    table.show(before, turn=20)
    tap(table.card(legal[1]))
    table.show(after, turn=20)
    table.pass_time(2500)
    assert table.sent == []
    table.pass_time(1000)
    assert table.sent == [legal[1]]


def test_a_decided_hand_is_finished_with_one_tap(new_page, server):
    host = server.guest()
    table, (socket,) = server.start_match(host, turn_seconds=0, **HEARTS | {"rules": {"target": 1000}})
    state = socket.state
    while not (state["can_finish"] and len(state["view"]["hand"]) > 1):
        state = play(socket, moves=1) and socket.until(lambda state: state["view"]["pick"])
    page = new_page(host.token, **TOUCH)
    page.goto(f"/t/{table}")
    tap(page.get_by_role("button", name="Finish the hand"))
    expect(page.locator(".hand .card")).to_have_count(13)
    expect(page.locator("#finish")).to_have_count(0)
    assert socket.settle()["view"]["hand_number"] == state["view"]["hand_number"] + 1
