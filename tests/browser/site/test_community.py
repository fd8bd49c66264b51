"""What a room's members meet: invitations, recovery codes, notices, and a quick match that is called off."""

import pytest
from playwright.sync_api import expect

from tests.browser.site.test_room import confirm, submit
from tests.support.server import PASSWORD, Player
from tests.support.sockets import play


@pytest.fixture(scope="module")
def admin(server):
    return server.admin()


def shown_secret(page):
    secret = page.get_by_role("dialog").get_by_role("textbox").input_value()
    confirm(page, "Done")
    return secret


def test_an_invited_member_joins_and_later_recovers_the_account(server, new_page, admin):
    panel, page, table = new_page(admin.token), new_page(), server.create_table(admin, rated=True)
    panel.goto("/admin/invitations")
    submit(panel.locator("#invite"), note="Deniz")
    link = shown_secret(panel)
    server.ok("PATCH", "/api/admin/settings", admin, {"members_only": True})
    try:
        page.goto(f"/t/{table}")
        expect(page.get_by_text("This room is for its members.")).to_be_visible()
        submit(page.locator("#sign-up"), invitation=link, name="Deniz", password=PASSWORD)
        code = shown_secret(page)
        expect(page.get_by_role("button", name="Take a seat")).to_be_visible()

        panel.context.clear_cookies()
        panel.goto("/account")
        panel.get_by_text("Forgot the password?").click()
        submit(panel.locator("#recover"), name="deniz", code=code, password="another secret")
        assert shown_secret(panel) != code
        expect(panel.locator(".me")).to_have_text("Deniz")
        expect(page.locator("#sign-in")).to_be_visible()
    finally:
        server.ok("PATCH", "/api/admin/settings", admin, {"members_only": False})


def test_a_guest_at_a_table_is_told_of_an_announcement_a_new_name_and_a_ban(server, new_page, admin):
    guest = server.guest("Nurlan")
    table, _ = server.start_match(guest, server.guest(), turn_seconds=0)
    page = new_page(guest.token)
    page.goto(f"/t/{table}")
    notices = page.locator("#room-notices")
    server.ok("PATCH", "/api/admin/settings", admin, {"announcement": "<b>Friday</b>"})
    expect(notices.locator("p")).to_have_text("<b>Friday</b>")
    notices.get_by_role("button").click()
    server.account("Nurlan")
    expect(notices.locator("p")).to_contain_text("The name Nurlan is no longer free")
    server.ok("PATCH", f"/api/admin/players/{guest.id}", admin, {"banned": True, "minutes": 60, "reason": "spam"})
    expect(notices).to_contain_text("You have been banned from this room. This ends in")
    page.goto("/")
    page.get_by_role("button", name="Play now").click()
    expect(page.get_by_role("alert").filter(has_text="The reason given: spam")).to_be_visible()
    server.ok("PATCH", "/api/admin/settings", admin, {"announcement": ""})


def test_a_guest_is_warned_before_signing_in_leaves_their_matches_behind(server, new_page):
    guest, account = server.guest(), server.account()
    server.create_table(guest)
    page = new_page(guest.token)
    page.goto("/account")
    submit(page.locator("#sign-in"), name=account.name, password=PASSWORD)
    expect(page.get_by_role("dialog")).to_contain_text("you will lose them")
    confirm(page, "Cancel")
    assert page.request.get("/api/me").json()["player"]["id"] == guest.id


def test_a_report_leads_to_its_own_subject_and_a_match_is_made_void(server, new_page, admin):
    rude, other = server.account(), server.account()
    table, sockets = server.start_match(rude, other, rated=True)
    for socket in sockets:
        socket.send(type="chat", phrase="good_luck")
    play(*sockets)
    server.ok("POST", "/api/reports", other, {"player_id": rude.id, "table_id": table, "reason": "sarcasm"})
    server.guest(rude.id)
    page = new_page(admin.token)
    page.goto("/admin/reports")
    expect(page.locator("blockquote")).to_have_text(["sarcasm", "Good luck!"])
    page.get_by_role("link", name="Mute or ban").click()
    expect(page.locator("#player .person")).to_have_text(rude.name)
    page.get_by_role("button", name="Make void").click()
    confirm(page, "Make void")
    expect(page.locator("#history .tag", has_text="void")).to_be_visible()
    assert server.rating(rude) == {"rating": 1500, "matches": 0, "provisional": True}


def test_a_quick_match_that_the_other_cancels_offers_to_look_again(server, new_page):
    quitter, page = server.guest(), new_page(server.guest().token)
    page.goto("/")
    server.ok("POST", "/api/quick", quitter, {"pool": "pisti"})
    page.locator("#quick [data-pool=pisti]").click()
    page.wait_for_url("**/t/*")
    server.ok("DELETE", "/api/quick", quitter)
    page.get_by_role("link", name="Look again").click()
    expect(page.locator("#quick-status")).to_contain_text("looking for players")


def test_a_bot_account_is_made_on_the_account_page_and_marked_in_the_lobby_and_at_its_table(server, new_page):
    page = new_page(server.account().token)
    page.goto("/account")
    submit(page.locator("#bots"), name="Hesapçı")
    bot = Player("", "Hesapçı", shown_secret(page))
    expect(page.locator("#bots .person")).to_have_text("Hesapçı bot")
    table = server.create_table(bot)
    page.goto("/")
    expect(page.locator("[data-lobby] .person", has_text="Hesapçı").locator(".tag")).to_have_text("bot")
    page.goto(f"/t/{table}")
    expect(page.locator("#waiting [data-seat='0']").get_by_role("img", name="bot")).to_be_visible()
