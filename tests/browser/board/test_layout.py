"""The table and the replay, measured on small and large screens in every language."""

import pytest
from playwright.sync_api import expect

from deste import Match
from tests.support.layout import FIND_FAULTS, faults_on_every_screen
from tests.support.scripted_table import ScriptedTable, deck_starting, play_on
from tests.support.sockets import play
from tests.support.table_page import PHONE_SIDEWAYS, cards_in, expect_status

LANGUAGES = ["en", "tr", "ky", "ru"]


def positions_to_measure():
    piled = deck_starting("2H 3H 4H 7C 7D 9C 5C 5D 9D 8S 8H 5H 9H 6S 6C 6D 9S KS KH KD")
    pistis = Match("pisti", {"players": 4}, seed=1, decks=[piled])
    for seat, card in enumerate(["7D", "9D", "9H", "9S", "9C", "8S", "6S"]):
        pistis.act(seat % 4, card)
    return {
        "passing": Match("hearts", seed=1),
        "first trick": play_on(Match("hearts", seed=1), 7),
        "late trick": play_on(Match("hearts", {"hands": 4}, seed=1), 43),
        "four at pişti": play_on(pistis, 1),
        "partners": play_on(Match("pisti", {"players": 4, "partners": True, "target": 151}, seed=2), 80),
        "two at pişti": play_on(Match("pisti", seed=3), 32),
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_and_control_of_the_table_fits_a_thumb_and_nothing_collides(new_page, server, language):
    table = ScriptedTable(new_page, server, locale=language)
    faults = faults_on_every_screen(table.page, "waiting")
    for label, match in positions_to_measure().items():
        table.show(match)
        faults += faults_on_every_screen(table.page, label)
    table.show(match := play_on(Match("hearts", seed=1), 27), seat=None, view=match.view(None).to_dict())
    faults += faults_on_every_screen(table.page, "spectator")
    for opener in ("#open-sheet", "#open-menu"):
        table.page.locator(opener).press("Enter")
        faults += faults_on_every_screen(table.page, opener)
        table.page.keyboard.press("Escape")
    table.show(Match("hearts", seed=1), status="drawing", view=None, chooser=0, draw=["AS", "2C", "7D", "KH"])
    assert faults + faults_on_every_screen(table.page, "seat draw") == []


def test_the_table_keeps_clear_of_the_notch(new_page, server):
    table = ScriptedTable(new_page, server, viewport=PHONE_SIDEWAYS)
    insets = {"left": 47, "right": 47, "bottom": 21}
    table.page.context.new_cdp_session(table.page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    table.show(Match("hearts", seed=1))
    assert table.page.evaluate(FIND_FAULTS) == []
    for part in ("#felt", ".bar", ".panel"):
        box = table.page.locator(part).bounding_box()
        assert 47 <= box["x"] <= 844 - 47 - box["width"]
        assert box["y"] + box["height"] <= 390 - 21


@pytest.fixture(scope="module")
def finished_hearts(server):
    body = {"game": "hearts", "rules": {"target": 10}, "seats": ["me", *["easy"] * 3], "turn_seconds": 0}
    table, sockets = server.start_match(server.guest("Misafir 9041"), **body)
    play(*sockets)
    return table


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_replay_fits_with_every_hand_open(new_page, finished_hearts, language):
    page = new_page(locale=language)
    page.goto(f"/replay/{finished_hearts}#move=7")
    expect_status(page, "replay")
    assert faults_on_every_screen(page, "replay") == []


def test_the_score_sheet_opens_on_its_newest_row_and_stays_current(new_page, server):
    table = ScriptedTable(new_page, server)
    match = play_on(Match("pisti", {"hands": 20}, seed=1), 48 * 14)
    table.show(match)
    table.page.get_by_role("button", name="Score sheet").click()
    rows = table.page.locator("dialog .hands tbody tr")
    for hands in (14, 15):
        expect(rows).to_have_count(hands)
        expect(rows.last).to_be_in_viewport(ratio=0.9)
        expect(rows.first).not_to_be_in_viewport()
        expect(table.page.locator("dialog .last-hand h2")).to_have_text(f"Hand {hands}")
        table.show(play_on(match, 48))


def test_taken_cards_lie_by_their_owner_with_each_pisti_across_and_the_queen_on_top(new_page, server):
    table, matches = ScriptedTable(new_page, server), positions_to_measure()
    table.show(matches["four at pişti"])
    piles = table.page.locator(".captured").all()
    assert [pile.locator(".crosswise").count() for pile in piles] == [1, 0, 1, 0]
    assert [pile.locator(".pile").count() for pile in piles] == [1, 0, 1, 0]

    table.show(play_on(hearts := Match("hearts", seed=1), 52))
    history = hearts.view(0).history
    end = [card for _, card in history].index("QS") // 4 * 4 + 4
    # Whoever took a trick leads the next.
    taker = history[end][0]
    assert [cards_in(table.page, f'[data-seat="{seat}"] .captured > ') for seat in range(4)] == [
        ["QS"] if seat == taker else [] for seat in range(4)
    ]
    assert sum(hearts.view(None).to_dict()["tricks"]) == 12


def test_bots_have_a_name_and_a_face_and_are_marked_as_bots(new_page, server, check_accessibility):
    table = ScriptedTable(new_page, server)
    table.show(play_on(Match("pisti", seed=1), 1))
    for place in ('.seat[data-seat="1"]', '#scores [data-seat="1"]'):
        expect(table.page.locator(place)).to_contain_text("Rıza Usta")
        expect(table.page.locator(place).get_by_role("img", name="bot", exact=True)).to_have_count(1)
    expect(table.page.locator("#prompt")).to_have_text("To play: Rıza Usta (bot)")
    table.page.wait_for_function("document.querySelector('.portrait use').getBBox().width > 30")
    check_accessibility(table.page)


def test_the_hand_lies_in_the_order_that_the_player_chose(new_page, server):
    table, match = ScriptedTable(new_page, server), Match("hearts", seed=1)
    table.page.evaluate("""Object.assign(localStorage, { "deste.suitOrder": '"SHCD"', "deste.highFirst": true })""")
    table.show(match)
    expected = sorted(match.view(0).hand, key=lambda card: ("SHCD".index(card[1]), -card.rank))
    assert cards_in(table.page, ".hand .card") == expected
