"""Whole matches, by clicking and by keyboard."""

import json
import re

import pytest
from playwright.sync_api import expect

from deste.cards import cards_of
from deste.match import positions
from tests.support.table_page import (
    PHONE,
    PLAYABLE,
    cards_in,
    expect_status,
    next_step,
    open_table,
    play_to_end,
    shown_scores,
    take_step,
)

CARD = re.compile(r'(?<=[" ])[2-9TJQKA][CDHS](?=[" ])')


def record_of(server, table):
    return server.ok("GET", f"/api/tables/{table}/record")


def test_pisti_on_a_phone_over_plain_http_then_a_rematch(new_page, server, plain_url, check_accessibility):
    page, table = open_table(new_page, server, {"base_url": plain_url}, seats=["me", "normal"])
    expect(page.locator(PLAYABLE)).to_have_count(4)
    assert page.evaluate("[isSecureContext, 'subtle' in crypto, 'clipboard' in navigator]") == [False] * 3
    expect(page.locator("#middle [data-card]")).to_have_count(1)
    expect(page.locator('.seat[data-seat="1"] .fan .back')).to_have_count(4)
    expect(page).to_have_title(re.compile("Your turn"))
    check_accessibility(page)

    play_to_end(page)
    record = record_of(server, table)
    assert shown_scores(page) == record["result"]["scores"]
    for seat, score in enumerate(record["result"]["scores"]):
        expect(page.locator(f'#result li[data-seat="{seat}"] .score')).to_have_text(str(score))
    headline = {(0,): "You win!", (1,): re.compile(r"\(bot\) wins$"), (0, 1): "A draw"}[
        tuple(record["result"]["winners"])
    ]
    expect(page.locator("#result h2")).to_have_text(headline)
    expect(page.locator("#result .mars")).to_have_count(int(record["result"]["mars"]))
    assert len(record["entropy"]) == 1
    check_accessibility(page)

    page.get_by_role("button", name="Rematch").click()
    page.wait_for_url(lambda url: table not in url)
    expect(page.locator(PLAYABLE)).to_have_count(4)
    # The lead has changed, so the bot has played already.
    expect(page.locator('.seat[data-seat="1"] .fan .back')).to_have_count(3)


def test_hearts_by_keyboard_alone(new_page, server):
    page, table = open_table(new_page, server, game="hearts", rules={"target": 1}, seats=["me", *["easy"] * 3])
    page.evaluate("""() => {
        window.heard = [];
        const listen = (changes) => heard.push(...changes.flatMap((c) => [...c.addedNodes].map((n) => n.textContent)));
        new MutationObserver(listen).observe(document.querySelector("#announcer"), { childList: true });
    }""")

    def press_until(key, selector):
        for _ in range(30):
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press(key)
        pytest.fail(f"{key} never reached {selector}")

    while (step := next_step(page)) != "over":
        if step == "sit":
            press_until("Tab", "[data-sit]")
            page.keyboard.press("Enter")
            expect_status(page, "playing")
        elif step == "pass":
            press_until("Tab", ".hand .card")
            for key in ["Space", "ArrowRight"] * 3 + ["Tab", "Enter"]:
                page.keyboard.press(key)
        else:
            # The focus waits on a playable card by itself.
            page.keyboard.press("Enter")
    expect(page.locator("#result h2")).to_be_focused()
    assert shown_scores(page) == record_of(server, table)["result"]["scores"]
    heard = page.evaluate("heard")
    assert sum(" plays: " in line for line in heard) == 52
    assert sum(" takes the trick" in line for line in heard) == 13


def test_partners_share_a_score_and_a_sheet_across_hands(new_page, server, check_accessibility):
    rules = {"players": 4, "partners": True, "target": 21}
    page, table = open_table(new_page, server, rules=rules, seats=["me", "easy", "normal", "easy"])
    expect(page.locator('.seat[data-place="top"]')).to_contain_text("Partner")
    expect(page.locator("#rules")).to_contain_text("Partners (eşli) · To 21 points")
    play_to_end(page)
    record = record_of(server, table)
    assert shown_scores(page) == record["result"]["scores"][:2]
    *_, last = positions(record)
    sheet = [str(points) for hand in last.state.tally.sheet for points in hand.scores[:2]]
    assert page.locator("#sheet .hands tbody td").all_text_contents() == sheet
    expect(page.locator("#result .first")).to_have_count(2)
    check_accessibility(page)


def listen(page):
    """Collects every socket message, and every answer that is not a static file."""
    messages, responses = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: messages.append(text)))
    page.on("response", lambda response: "/static/" in response.url or responses.append(response))
    return messages, responses


def known_cards(record, seat):
    """For each position, the cards that the rules let this seat know."""
    known = set()
    for position in positions(record):
        known |= {card for _, card in position.state.history}
        known |= set() if seat is None else set(cards_of(position.state.hands[seat]))
        yield set(known)


@pytest.mark.parametrize(
    "body",
    [
        {"rules": {"players": 4}, "seats": ["me", "open", "easy", "easy"]},
        {"game": "hearts", "rules": {"target": 1}, "seats": ["me", "open", "easy", "easy"]},
    ],
    ids=["pisti", "hearts"],
)
def test_no_browser_receives_a_hidden_card(new_page, server, check_accessibility, body):
    host = server.guest()
    table = server.create_table(host, turn_seconds=0, seat_draw=False, **body)
    pages = {seat: new_page(token, viewport=PHONE) for seat, token in ((0, host.token), (1, None), (None, None))}
    received = {seat: listen(page) for seat, page in pages.items()}
    for page in pages.values():
        page.goto(f"/t/{table}")
        expect_status(page, "waiting")
    pages[1].get_by_role("button", name="Take a seat").click()
    take_step(pages[0], next_step(pages[0]))
    expect_status(pages[None], "playing")
    assert cards_in(pages[None], ".fan .card") == []
    check_accessibility(pages[None])
    play_to_end(pages[0], pages[1])
    expect_status(pages[None], "over")

    record = record_of(server, table)
    # Every page describes the games, naming the cards that score.
    games = re.search('id="games">(.*?)</script>', server.call("GET", "/").text)[1]
    for seat, (messages, responses) in received.items():
        known, moves, seen = list(known_cards(record, seat)), 0, set()
        for text in messages:
            moves += sum(event["type"] in ("play", "pass") for event in json.loads(text).get("events", ()))
            seen |= set(CARD.findall(text))
            assert seen <= known[moves], f"seat {seat} after {moves} moves"
            assert record["secret"] not in text
        assert moves == len(record["actions"])
        assert len(seen) >= 49
        for response in responses:
            assert not CARD.search(response.text().replace(games, "")), response.url
            assert record["secret"] not in response.text()
        assert shown_scores(pages[seat]) == record["result"]["scores"]
