"""Finding someone, challenging them wherever they are, and playing on while quick match looks."""

import re

from playwright.sync_api import expect

TABLE = re.compile(r"/t/\w+$")


def test_a_challenge_from_the_list_reaches_a_table_and_both_sit_down(server, new_page, check_accessibility):
    ana, bo = server.account("Ana"), server.account("Bolot")
    home, table = new_page(ana.token), new_page(bo.token)
    own = server.create_table(bo, seats=["me", "easy"], turn_seconds=0)
    table.goto(f"/t/{own}")
    home.goto("/players")
    row = home.locator("#here li", has_text="Bolot")
    row.get_by_role("button", name="Follow").click()
    expect(home.locator("#follows li")).to_contain_text("here now")
    row.get_by_role("button", name="Challenge").click()
    home.get_by_label("Rated").check()
    check_accessibility(home)
    home.get_by_role("button", name="Send the challenge").click()
    expect(home.locator("#notes")).to_contain_text("Your challenge is waiting for Bolot.")
    expect(table.locator("#notes")).to_contain_text(re.compile("Ana challenges you.*Rated"))
    table.get_by_role("button", name="Accept").click()
    expect(home).to_have_url(TABLE)
    expect(table).to_have_url(home.url)
    expect(home.locator("body")).to_have_attribute("data-status", "playing")
    expect(home.locator(".note")).to_have_count(0)


def test_a_stranger_challenges_from_a_profile_and_is_told_no(server, new_page, check_accessibility):
    ana = server.account("Ayşe")
    stranger, reader = new_page(), new_page(ana.token)
    reader.goto("/rules/pisti")
    stranger.goto("/players/Ayşe")
    stranger.locator("#relation").get_by_role("button", name="Challenge").click()
    expect(stranger.get_by_label("Rated")).to_be_hidden()
    stranger.get_by_role("button", name="Send the challenge").click()
    expect(reader.get_by_role("button", name="Decline")).to_be_enabled()
    check_accessibility(reader)
    reader.get_by_role("button", name="Decline").click()
    expect(stranger.locator("#notes")).to_contain_text("Ayşe said no.")
    stranger.locator("#notes").get_by_role("button", name="Close").click()
    expect(stranger.locator(".note")).to_have_count(0)

    reader.goto("/players")
    with reader.expect_response("**/api/me/hidden"):
        reader.get_by_label("Do not show others").click()
    reader.reload()
    expect(reader.get_by_label("Do not show others")).to_be_checked()
    assert ana.id not in [each["id"] for each in server.ok("GET", "/api/here")["players"]]


def test_quick_match_keeps_looking_during_a_match_with_bots(server, new_page):
    first, second = new_page(), new_page()
    first.goto("/")
    first.locator("#quick").get_by_role("button", name="Pişti", exact=True).click()
    first.locator("#quick-bots").click()
    expect(first).to_have_url(TABLE)
    expect(first.locator("#notes")).to_contain_text("still looking")
    second.goto("/")
    second.locator("#quick").get_by_role("button", name="Pişti", exact=True).click()
    expect(second).to_have_url(TABLE)
    expect(first).to_have_url(second.url)
    expect(first.locator("body")).to_have_attribute("data-status", "playing")
