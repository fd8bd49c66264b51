"""The puzzles' page, and the progress that a guest's matches leave."""

import pytest
from playwright.sync_api import expect

from deste.bots.puzzle_stock import stock
from tests.support.server import Server, wait_until
from tests.support.sockets import play
from tests.support.table_page import PHONE


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('room')}/room.db", "--review-cpu", "100") as running:
        yield running


@pytest.mark.parametrize(("game", "theme"), [("pisti", "counting"), ("hearts", "queen"), ("hearts", "passing")])
def test_a_stranger_answers_in_one_tap_reads_why_and_goes_on(server, new_page, check_accessibility, game, theme):
    page = new_page(viewport=PHONE)
    page.goto(f"/puzzles/{game}?theme={theme}")
    for seen, right in enumerate((False, True)):
        served = server.ok("GET", f"/api/puzzles/{game}?theme={theme}&seen={seen}")
        puzzle = stock(game)[int(served["id"])]
        expect(page.locator("#puzzle")).to_have_attribute("data-state", "open")
        expect(page.locator("#source")).to_have_text("Machine-made")
        expect(page.locator("#gone .gone")).to_have_count(len(served["question"]["history"]))
        page.locator(f'[data-action="{puzzle.answers[0] if right else puzzle.tempting}"]').click()
        expect(page.locator("#verdict")).to_contain_text("Right!" if right else "is better")
        expect(page.locator('[data-mark="right"]')).to_have_attribute("data-action", puzzle.answers[0])
        expect(page.locator("#verdict p .chip").first).to_be_in_viewport()
        assert "{" not in page.locator("#verdict").inner_text()
        if right:
            check_accessibility(page)
        page.get_by_role("button", name="Next puzzle").press("Enter")
    page.get_by_label("Only my own mistakes").check()
    expect(page.get_by_text("There is no such puzzle just now")).to_be_visible()


def test_a_guests_progress_is_charted_and_carries_over_on_signing_up(server, new_page, check_accessibility):
    guest = server.guest()
    page = new_page(guest.token, viewport=PHONE)
    page.goto("/progress")
    expect(page.get_by_text("Finish a match")).to_be_visible()
    play(*server.start_match(guest, rules={"hands": 4}, seats=["me", "easy"])[1])
    wait_until(lambda: server.ok("GET", "/api/me/progress", guest)["series"], 300)

    page = new_page(server.account(guest=guest).token, viewport=PHONE)
    page.goto("/progress")
    expect(page.get_by_text("over your last 4 hands")).to_be_visible()
    expect(page.locator(".plot circle")).to_have_count(4)
    expect(page.locator(".level-name")).to_have_text(["Easy", "Normal", "Expert"])
    check_accessibility(page)
    practise = page.get_by_role("link", name="Practise")
    expect(practise).to_have_count(2)
    practise.first.click()
    expect(page.locator("#puzzle")).to_have_attribute("data-state", "open")
    page.get_by_label("Theme").select_option("")
    expect(page.locator("#source")).to_have_text("Your own mistake")
