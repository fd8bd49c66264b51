"""An event in the browser: as its organiser, as an entrant on a phone, on the wall, and the daily deal."""

import re

from playwright.sync_api import expect

from tests.support.server import Player
from tests.support.sockets import play
from tests.support.table_page import PHONE, expect_status


def leave(server, table, *players):
    """The clock then plays the match out."""
    for player in players:
        socket = server.socket(table, player)
        socket.send(type="ready")
        socket.send(type="leave")
    socket.until(lambda state: state["status"] == "over")


def player_of(page):
    return Player("", "", next(cookie["value"] for cookie in page.context.cookies() if cookie["httpOnly"]))


def at_once(route):
    """The form has no field for the pace."""
    route.continue_(post_data=route.request.post_data_json | {"pace": "instant"})


def test_a_club_night_from_the_form_to_running_it_again(new_page, server, check_accessibility):
    organiser = new_page(server.account().token)
    organiser.route("**/api/events", at_once, times=1)
    organiser.goto("/events/new")
    organiser.get_by_label("The event's name").fill("<b>Cuma</b>")
    organiser.get_by_label("Duplicate").check()
    organiser.get_by_label("Rounds", exact=True).select_option("2")
    check_accessibility(organiser)
    organiser.get_by_role("button", name="Create the event").click()
    expect(organiser.locator("h1")).to_have_text("<b>Cuma</b>")
    expect(organiser.locator("#about")).to_have_text("Duplicate · Pişti · 2 rounds · 2 hands")
    link = organiser.get_by_label("Invitation link").input_value()
    event = f"/api/events/{link[-12:]}"
    organiser.get_by_role("button", name="Start round 1").click()
    expect(organiser.locator("#organiser .error")).to_contain_text("at least two entrants")

    phone, rival = new_page(viewport=PHONE), server.guest("Işıl")
    phone.goto(link)
    phone.get_by_label("Your name").fill("Өмүр")
    phone.get_by_role("button", name="Enter the event").click()
    expect(phone.locator(".me")).to_contain_text("Өмүр")
    server.ok("POST", f"{event}/entrants", rival)
    organiser.get_by_role("button", name="Start round 1").click()
    expect_status(phone, "waiting")
    table = phone.url[-12:]
    expect(organiser.locator(".pairing").first).to_contain_text("playing")
    server.ok("POST", f"{event}/entrants", server.guest("Late"))

    wall = new_page()
    wall.goto(f"/t/{table}")
    expect(wall.locator("h1")).to_have_text("These cards are still in play")
    wall.goto(f"{link}/wall")
    expect(wall.locator("#pairings")).to_contain_text("Işıl")
    leave(server, table, rival, player_of(phone))
    expect(wall.locator("#status")).to_contain_text("Round 1 of 2 is over")
    check_accessibility(wall)

    phone.locator("#result").get_by_role("link", name="Back to the standings").click()
    expect(phone.locator(".event-standings .mine")).to_contain_text("Өмүр")
    check_accessibility(phone)
    phone.get_by_role("link", name="Hand 2").click()
    expect(phone.locator(".holder")).to_have_count(2)
    expect(phone.locator(".holder.mine a")).to_have_attribute("href", re.compile(f"/replay/{table}#move=48&hand=2"))
    check_accessibility(phone)

    organiser.get_by_role("button", name="Admit").click()
    expect(organiser.locator(".event-standings")).to_contain_text("Late")
    organiser.get_by_role("button", name="Start round 2").click()
    expect(phone).to_have_url(re.compile(f"/t/(?!{table})"))
    check_accessibility(organiser)
    organiser.get_by_role("button", name="Close the event").click()
    organiser.get_by_role("dialog").get_by_role("button", name="Close the event").click()
    organiser.get_by_role("button", name="Run it again").click()
    expect(organiser.locator("#status")).to_have_text("Open for entries")
    organiser.goto("/events")
    expect(organiser.locator("#my-events li")).to_have_count(2)
    check_accessibility(organiser)


def test_the_daily_deal_is_one_tap_and_ends_with_text_to_share(new_page, server, check_accessibility):
    page = new_page(viewport=PHONE)
    page.clock.install()
    page.goto("/")
    page.get_by_role("button", name="The daily deal: Pişti").click()
    expect_status(page, "playing")
    socket = server.socket(page.url[-12:], player_of(page))
    socket.send(type="pace", pace="instant")
    socket.until(lambda state: state["table"]["pace"] == "instant")
    scores = play(socket)["result"]["scores"]
    expect(page.locator("#returning")).to_be_visible()
    page.clock.run_for(11_000)

    margin = f"{scores[0] - scores[1]:+}".replace("-", "−").replace("+0", "0")
    expect(page.locator(".figures dd")).to_have_text([margin, re.compile("."), "1 / 1", "1"])
    text = page.get_by_label("Text to share").input_value()
    assert re.fullmatch(rf"The daily deal: Pişti · .*\n[🟥⬜🟩]{{3}} {re.escape(margin)}.*\n{page.url}", text)
    expect(page.get_by_role("link", name="Sign up today")).to_be_visible()
    check_accessibility(page)
    result = page.url
    page.goto("/")
    page.get_by_role("button", name="The daily deal: Pişti").click()
    expect(page).to_have_url(result)
    page.locator("#past-days a").nth(1).click()
    expect(page.locator("#you")).to_contain_text("not ranked")


def test_whoever_comes_late_to_their_table_takes_it_over_from_the_clock(new_page, server):
    organiser, late = server.account(), server.guest()
    body = {"name": "Solo", "game": "pisti", "format": "solo", "turn_seconds": 3, "pace": "instant"}
    table = server.ok("POST", f"/api/events/{server.ok('POST', '/api/events', organiser, body)['id']}/tables", late)
    socket = server.socket(table["id"], late)
    socket.send(type="ready")
    socket.until(lambda state: state["seats"][0]["away"])
    new_page(late.token).goto(table["url"])
    socket.until(lambda state: not state["seats"][0]["away"])
