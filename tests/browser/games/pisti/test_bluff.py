"""Bluffing, peeking and the open bottom card, at the table and in the replay."""

import re

import pytest
from playwright.sync_api import expect

from deste import Match
from tests.support.layout import faults_on_every_screen
from tests.support.scripted_table import ScriptedTable, deck_starting
from tests.support.server import wait_until
from tests.support.sockets import play
from tests.support.table_page import cards_in, expect_status

#: The leader holds 7D 9C 5C KH, and the next seat 9D 8S 5H JH.
DECK = deck_starting("2H 3H 4H 7C 7D 9C 5C KH 9D 8S 5H JH")
NOTE_WORDS = """() => {
    window.words = [];
    const observer = new MutationObserver((changes) =>
        words.push(...changes.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent))));
    observer.observe(document.querySelector("#announcer"), { childList: true });
}"""


def after(*actions, **rules):
    match = Match("pisti", {"bluff": True} | rules, seed=1, decks=[DECK])
    for action in actions:
        match.act(match.to_act[0], action)
    return match


def wait_for_sent(table, *actions):
    wait_until(lambda: table.page.wait_for_timeout(10) or table.sent == list(actions))


def wait_to_hear(page, text):
    page.wait_for_function("(text) => words.some((line) => line.includes(text))", arg=text)


def test_a_card_goes_face_down_only_while_the_switch_is_on(new_page, server, check_accessibility):
    table = ScriptedTable(new_page, server)
    page, switch = table.page, table.page.get_by_role("switch", name="Face down")
    table.show(after())
    expect(page.locator("#prompt")).to_have_text("Your turn")
    expect(switch).to_have_count(0)

    table.show(after("7D", "9D"))
    expect(switch).not_to_be_checked()
    switch.click()
    expect(switch).to_be_checked()
    expect(page.locator("#prompt")).to_have_text("Choose the card to lay face down")
    check_accessibility(page)
    page.get_by_role("button", name="5 of clubs").click()
    wait_for_sent(table, "bluff 5C")
    expect(page.get_by_role("img", name="Face down: 5 of clubs").locator(".back")).to_be_visible()
    assert cards_in(page, ".hand .card") == ["9C", "KH"]

    table.show(after("7D", "9D", "bluff 5C", "believe", "8S"))
    expect(switch).not_to_be_checked()
    page.get_by_role("button", name="king of hearts").press("Enter")
    wait_for_sent(table, "bluff 5C", "KH")


@pytest.mark.parametrize(
    ("card", "verdict", "scores", "top"),
    [
        ("9C", "Double pişti! Rıza Usta (bot) +20", ["0", "20"], []),
        ("5C", "Bluff caught! Misafir 9041 +20", ["20", "0"], ["5C"]),
    ],
)
def test_a_challenge_by_keyboard_turns_the_card_over(new_page, server, check_accessibility, card, verdict, scores, top):
    table = ScriptedTable(new_page, server, reduced_motion="no-preference")
    page, match = table.page, after("7D", "9D", leader=1)
    page.evaluate(NOTE_WORDS)
    table.show(match)
    page.locator(".hand .card").first.focus()
    match.act(1, f"bluff {card}")
    table.show(match, acted_out=True)
    wait_to_hear(page, "Rıza Usta (bot) claims a pişti. A card lies face down on 9 of diamonds.")
    assert cards_in(page, "#middle .card") == ["9D"]
    page.keyboard.press("Enter")
    expect(page.locator("#note")).to_contain_text("Believe it or challenge it first.")
    expect(page.get_by_role("button", name="Believe They score 10")).to_be_visible()
    check_accessibility(page)

    page.keyboard.press("c")
    wait_for_sent(table, "challenge")
    expect(page.locator(".answer")).to_have_count(0)
    match.act(0, "challenge")
    table.show(match, acted_out=True)
    wait_to_hear(page, f"The card is turned over: {card[0]} of clubs.")
    wait_to_hear(page, verdict)
    expect(page.locator("#prompt")).to_have_text("Your turn")
    expect(page.locator("#scores .score")).to_have_text(scores)
    assert cards_in(page, "#middle .card") == top
    expect(page.locator(".hand .playable:focus")).to_have_count(1)


def test_a_believed_card_is_never_drawn(new_page, server):
    table, match = ScriptedTable(new_page, server), after("7D", "9D", "bluff 5C", leader=1)
    table.show(match)
    table.page.get_by_role("button", name="Believe").click()
    wait_for_sent(table, "believe")
    match.act(0, "believe")
    table.show(match, acted_out=True)
    expect(table.page.locator("#prompt")).to_have_text("Your turn")
    expect(table.page.locator('[data-seat="1"] .crosswise')).to_have_count(1)
    expect(table.page.locator("#middle :is(.card, .chip)")).to_have_count(0)


def test_a_peek_lasts_until_the_next_play_and_the_bottom_card_all_hand(new_page, server):
    table, match = ScriptedTable(new_page, server), after("7D", peek=True, open_bottom=True, hands=3)
    table.show(match)
    assert sorted(cards_in(table.page, ".peeked .card")) == ["2H", "3H", "4H"]
    assert cards_in(table.page, ".deck .card") == ["AS"]
    expect(table.page.locator(".deck")).to_have_accessible_name(re.compile("ace of spades"))
    table.show(after("7D", "9D", "5C", peek=True, open_bottom=True, hands=3))
    expect(table.page.locator(".progress")).to_have_text("Hand 1 of 3")
    assert cards_in(table.page, ".deck .card") == ["AS"]


@pytest.mark.parametrize("language", ["en", "tr", "ky", "ru"])
def test_the_switch_and_the_answers_fit_every_screen(new_page, server, language):
    table, rules = ScriptedTable(new_page, server, locale=language), {"players": 4, "peek": True, "open_bottom": True}
    table.show(after("7D", "9D", "bluff 2C", "believe", "3D", **rules))
    faults = faults_on_every_screen(table.page, "switch")
    table.show(after("7D", "9D", "bluff 2C", leader=1, **rules))
    assert faults + faults_on_every_screen(table.page, "answers") == []


def test_a_bluff_reaches_the_server_and_the_replay_shows_the_believed_card(new_page, server):
    players = server.guest("Ali"), server.guest("Ayşe")
    table, (mine, theirs) = server.start_match(*players, rules={"bluff": True, "hands": 3}, turn_seconds=0)
    while not (view := play(mine, theirs, moves=1)["view"])["calls"]:
        assert view["to_act"], "no chance to bluff came in three hands"
    card = view["hand"][0]
    page = new_page(players[0].token)
    page.goto(f"/t/{table}")
    page.locator(f'.hand [data-card="{card}"]').press("f")
    page.keyboard.press("Enter")
    theirs.until(lambda state: state["view"]["claim"])
    theirs.act("believe")
    play(mine, theirs)

    record = server.ok("GET", f"/api/tables/{table}/record")
    move = [action["cards"] for action in record["actions"]].index(f"bluff {card}") + 1
    page.goto(f"/replay/{table}#move={move}&seat=1")
    expect_status(page, "replay")
    expect(page.locator("#middle .claimed")).to_be_visible()
    expect(page.locator("#prompt")).to_contain_text(re.compile("Ali lays .* face down."))
    page.keyboard.press("ArrowRight")
    expect(page.locator("#prompt")).to_contain_text("Ayşe believes it.")
    expect(page.locator("#prompt .chip")).to_have_attribute("data-suit", card[1])
    expect(page.locator("#prompt .chip")).to_have_text(card[0].replace("T", "10"))
