"""After the match: the replay, the review and the check of the deals."""

import json
import re

import pytest
from playwright.sync_api import expect

from deste.cards import cards_of
from deste.match import positions
from tests.support.server import deste
from tests.support.sockets import play
from tests.support.table_page import (
    DESKTOP,
    PHONE,
    cards_in,
    expect_status,
    open_table,
    play_to_end,
    shown_scores,
)

ALL_PASSED = dict.fromkeys(("secret", "decks", "hands", "commitment", "entropy"), "passed")


def verify(page):
    expect_status(page, "replay")
    page.get_by_role("button", name="Check the deals in this browser").click()
    expect(page.locator("#verdict")).to_be_visible()
    rows = page.locator("[data-check]").evaluate_all("(rows) => rows.map((row) => ({ ...row.dataset }))")
    return {row["check"]: row["outcome"] for row in rows}


def verify_altered(page, route, alter):
    """The findings when one of the server's answers is changed on its way."""
    answer = page.evaluate("(path) => fetch(path).then((response) => response.json())", route)
    alter(answer)
    page.route(lambda url: url.endswith(route), lambda request: request.fulfill(json=answer), times=1)
    page.reload()
    findings = verify(page)
    expect(page.locator("#verdict")).to_have_text("The check failed")
    return {name for name, outcome in findings.items() if outcome == "failed"}


def test_play_replay_review_and_verify(new_page, server, plain_url, check_accessibility, tmp_path):
    page, table = open_table(
        new_page, server, {"base_url": plain_url}, rules={"players": 4}, seats=["me", *["easy"] * 3]
    )
    play_to_end(page)
    page.get_by_role("link", name="Review").click()
    expect_status(page, "replay")
    record = server.ok("GET", f"/api/tables/{table}/record")
    deck = record["decks"][0].split()
    assert set(cards_in(page, ".fan .card")) == set(deck[4:20])
    page.get_by_label("All hands open").uncheck()
    expect(page.locator(".fan.open")).to_have_count(1)
    assert set(cards_in(page, ".fan .card")) == set(deck[4:8])

    page.get_by_role("button", name="Next move").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#position")).to_have_text("2 / 48")
    page.wait_for_url(re.compile("#move=2&seat=0$"))
    page.keyboard.press("End")
    expect(page.locator(".last-hand")).to_contain_text("Most cards")
    assert shown_scores(page) == record["result"]["scores"]

    expect(page.locator("#review")).to_contain_text("9 choices judged.", timeout=120_000)
    review = server.ok("GET", f"/api/tables/{table}/reviews/0")["review"]
    expect(page.locator(".mistake")).to_have_count(len(review["worst"]))
    page.get_by_role("button", name="Next choice").click()
    expect(page.locator(".options tr")).to_have_count(len(review["choices"][0]["options"]))
    assert cards_in(page, ".fan .selected") == [record["actions"][0]["cards"]]

    page.set_viewport_size(DESKTOP)
    assert verify(page) == ALL_PASSED
    expect(page.locator("#fairness")).to_contain_text("It does not prove that the operator could not look")
    check_accessibility(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    download.value.save_as(tmp_path / "record.json")
    assert deste("verify", tmp_path / "record.json").returncode == 0

    def swap_cards(record):
        record["decks"][0] = " ".join([deck[1], deck[0], *deck[2:]])

    def swap_hands(outline):
        outline["deals"][1]["hands"].reverse()

    route = f"/api/tables/{table}/record"
    assert verify_altered(page, route, swap_cards) == {"decks"}
    assert verify_altered(page, route, lambda record: record.update(entropy=[])) == {"decks", "hands"}
    assert verify_altered(page, f"/api/tables/{table}/replay/hands", swap_hands) == {"hands"}
    other_secret = verify_altered(page, route, lambda record: record.update(secret="00" * 32))
    assert other_secret == {"secret", "decks", "hands", "commitment"}

    # A server that swapped the whole match for another, true in itself, is caught by what this browser remembers.
    page.evaluate("(text) => localStorage.setItem('deste.witness', text)", json.dumps([forged_testimony(table)]))
    page.reload()
    assert verify(page) == ALL_PASSED | {"commitment": "failed", "entropy": "unknown"}


def forged_testimony(table):
    return {"table": table, "commitment": "ab" * 32, "entropy": "mine", "played": True}


@pytest.mark.parametrize(
    "body",
    [
        {"game": "hearts", "rules": {"target": 40}, "seats": ["me", *["easy"] * 3], "seat_draw": True},
        {"rules": {"players": 3, "target": 60, "leader": 1}, "seats": ["me", "easy", "easy"]},
    ],
    ids=["hearts", "three alone"],
)
def test_a_stranger_follows_a_link_to_one_move(new_page, server, check_accessibility, body):
    host = server.guest()
    table = server.create_table(host, turn_seconds=0, **body)
    page = new_page(viewport=PHONE, color_scheme="dark")
    page.goto(f"/replay/{table}")
    expect(page.locator("#unavailable")).to_contain_text("This opens when the match is over.")
    check_accessibility(page)

    socket = server.socket(table, host)
    socket.send(type="ready")
    state = socket.until(lambda state: state["status"] != "waiting")
    if state.get("chooser") == state["seat"]:
        socket.send(type="sit", seat=2)
    play(socket)
    match = list(positions(server.ok("GET", f"/api/tables/{table}/record")))

    page.goto("about:blank")
    page.goto(f"/replay/{table}#move=9&seat=1")
    expect(page.locator('.seat[data-place="bottom"]')).to_have_attribute("data-seat", "1")
    for seat, hand in enumerate(match[9].state.hands):
        assert set(cards_in(page, f'.seat[data-seat="{seat}"] .card')) == set(cards_of(hand))
    assert verify(page) == ALL_PASSED | {"commitment": "unknown", "entropy": "unknown"}
    check_accessibility(page)

    page.get_by_label("Whose view").select_option(index=2)
    expect(page.locator('.seat[data-place="bottom"]')).to_have_attribute("data-seat", "2")
    page.get_by_label("Position in the match").fill("40")
    page.wait_for_url(re.compile("#move=40&seat=2$"))
    assert shown_scores(page) == list(match[40].state.scores)
    expect(page.locator(".score-chart > svg [data-colour]")).to_have_count(len(body["seats"]))
