"""A newcomer's first hand, and a hint's reason."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.table_page import PHONE, expect_status, next_step, open_table, take_step


def without_pauses(route):
    route.continue_(post_data=json.dumps((route.request.post_data_json or {}) | {"pace": "instant"}))


def read_lessons(page, told):
    while page.locator("#next-lesson").count():
        words = page.locator("#coach p").inner_text()
        assert words not in told and "{" not in words
        told.append(words)
        page.locator("#next-lesson").press("Enter")
        expect(page.locator("#coach p", has_text=re.compile(re.escape(words[-25:])))).to_have_count(0)


@pytest.mark.parametrize(
    ("title", "taught"),
    [
        ("Pişti", ["are your hand", "same number or letter", "four new cards", "the last cards"]),
        ("Hearts", ["are your hand", "lowest score wins", "gives three cards", "are a trick", "shooting the moon"]),
    ],
)
def test_teach_me_is_a_real_hand_that_tells_each_rule_once(server, new_page, check_accessibility, title, taught):
    page, told = new_page(viewport=PHONE), []
    page.route("**/api/tables", without_pauses)
    page.goto("/")
    page.get_by_role("button", name=f"Teach me: {title}").click()
    expect(page.locator("#coach")).to_contain_text("your hand")
    check_accessibility(page)
    table = server.ok("GET", f"/api/tables/{re.search(r'/t/([^?]+)', page.url)[1]}")
    assert (table["turn_seconds"], {seat.get("level") for seat in table["seats"]}) == (0, {None, "easy"})
    read_lessons(page, told)
    page.reload()
    expect_status(page, "playing")
    while (step := next_step(page)) != "over":
        read_lessons(page, told)
        take_step(page, step)
    expect(page.locator("#coach")).to_contain_text("you know the game")
    assert [words for words in taught if not any(words in each for each in told)] == []


def test_the_tips_can_be_stopped_for_good(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/rules/pisti")
    page.get_by_role("button", name="Teach me").click()
    page.get_by_role("button", name="No more tips").click()
    page.reload()
    take_step(page, next_step(page))
    next_step(page)
    expect(page.locator("#coach")).to_be_empty()


def test_a_hint_gives_its_reason_until_the_card_is_played(server, new_page):
    page, _ = open_table(new_page, server, {"viewport": PHONE}, seats=["me", "easy"], turn_seconds=0)
    step = next_step(page)
    page.locator("#hint").click()
    expect(page.locator("#coach")).to_contain_text("The expert would choose", timeout=300_000)
    assert page.locator("#coach .chip").count() > 1
    take_step(page, step)
    expect(page.locator("#coach")).to_be_empty()
