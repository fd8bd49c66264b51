"""Accounts, the admin panel, languages, and every page's accessibility."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.server import PASSWORD
from tests.support.sockets import play
from tests.support.table_page import PHONE, shown_scores

MARKUP = '<img src=x onerror="window.broken=1"><b>bold</b>'
#: Controls under 44 px, and fields whose text is small enough to make iOS zoom. Links within a sentence are exempt.
TOO_SMALL = """() => [...document.querySelectorAll("button, .button, input, select, summary, header a, nav a")]
    .filter((control) => {
        const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
        const zooms = control.matches("input, select") && parseFloat(getComputedStyle(control).fontSize) < 16;
        return width > 0 && (Math.min(width, height) < 43.5 || zooms);
    })
    .map((control) => control.outerHTML.slice(0, 120))"""


@pytest.fixture(scope="module")
def admin(server, browser):
    """Made as the room's owner does it, from the printed link."""
    page = browser.new_page(locale="en")
    page.goto(re.search(r"http\S+/setup#\S+", server.output)[0])
    submit(page.locator("#setup"), name="Keeper", password=PASSWORD)
    confirm(page, "Done")
    page.wait_for_url("**/admin")
    page.context.close()
    return server.sign_in("Keeper")


@pytest.fixture(scope="module")
def quarrel(server, admin):
    """Two accounts with a finished rated match, a live one, and a report from there."""
    victim, rude = server.account("Жаңыл Өмүр"), server.account("W" * 24)
    for listed in (True, False):
        play(*server.start_match(victim, rude, rated=True, listed=listed)[1])
    table, (_, socket) = server.start_match(victim, rude, turn_seconds=300, social=True)
    socket.send(type="chat", text=MARKUP)
    socket.settle()
    server.ok("POST", "/api/reports", victim, {"player_id": rude.id, "table_id": table, "reason": MARKUP})
    server.ok("PUT", f"/api/me/blocks/{rude.id}", victim)
    return victim, rude


def submit(form, **fields):
    for name, value in fields.items():
        form.locator(f'[name="{name}"]').fill(value)
    form.get_by_role("button").click()


def confirm(page, label):
    page.get_by_role("dialog").get_by_role("button", name=label).click()


def test_a_guest_signs_up_keeps_their_match_and_deletes_the_account(server, new_page):
    guest = server.guest()
    table, sockets = server.start_match(guest, seats=["me", "easy"])
    play(*sockets)
    page = new_page(guest.token)
    page.goto("/account?next=//elsewhere.test")
    submit(page.locator("#rename"), name="Aigül")
    expect(page.locator(".me")).to_have_text("Aigül guest")
    submit(page.locator("#sign-up"), name="Aigül", password=PASSWORD)
    confirm(page, "Done")
    page.wait_for_url(f"{server.url}/")
    page.get_by_role("link", name="Aigül", exact=True).click()
    expect(page.get_by_role("link", name="Replay")).to_have_attribute("href", f"/replay/{table}")
    expect(page.locator("#history li")).to_contain_text("· Easy bot")

    submit(page.locator("#change-password"), old_password=PASSWORD, password="a better secret")
    expect(page.locator("#change-password [role=status]")).to_contain_text("The password is changed")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download your data").click()
    assert [match["id"] for match in json.loads(download.value.path().read_bytes())["matches"]] == [table]
    page.locator("#sign-out").click()
    expect(page.locator(".me")).to_have_text("Sign in")

    page.goto("/account?next=/account")
    submit(page.locator("#sign-in"), name="AIGÜL", password=PASSWORD)
    expect(page.locator("#sign-in [role=alert]")).to_have_text("The name or the password is wrong.")
    submit(page.locator("#sign-in"), password="a better secret")
    page.get_by_text("Delete the account").click()
    submit(page.locator("#delete-account"), password="a better secret")
    expect(page.locator(".me")).to_have_text("Sign in")
    assert server.call("GET", "/players/Aigül").status_code == 404


def test_a_live_counter_follows_the_panel(server, new_page, admin):
    players = server.guest(), server.guest()
    table, sockets = server.start_match(*players, turn_seconds=0)
    # With all but one card played, some ace or jack has been captured.
    before = play(*sockets, moves=47)["view"]["scores"]
    watcher, panel = new_page(players[0].token), new_page(admin.token)
    watcher.goto(f"/t/{table}")
    expect(watcher.locator("#scores .score")).to_have_text([str(score) for score in before])

    panel.goto("/admin")
    submit(panel.locator("#settings"), **{"pisti.jack": "50", "pisti.ace": "50"})
    expect(panel.get_by_role("main").get_by_role("status")).to_contain_text("Saved")
    after = sockets[0].until(lambda state: state["view"]["scores"] != before)["view"]["scores"]
    expect(watcher.locator("#scores .score")).to_have_text([str(score) for score in after])
    assert (sum(shown_scores(watcher)) - sum(before)) % 49 == 0

    panel.get_by_role("link", name="Log", exact=True).click()
    expect(panel.locator("#list li").first).to_contain_text("Each jack: 1 → 50")
    panel.get_by_role("link", name="Tables").click()
    row = panel.locator("#list li", has_text=players[0].name).filter(has_text=players[1].name)
    row.get_by_role("button", name="Close the table").click()
    confirm(panel, "Close the table")
    expect(watcher.get_by_text("The room's staff closed it.").first).to_be_visible()
    expect(row).to_have_count(0)


def test_a_report_and_a_hostile_name_stay_text(server, new_page, admin, quarrel):
    page = new_page(admin.token)

    def with_hostile_names(route):
        # The server refuses such a name, but the page must not depend on that.
        answer = route.fetch().json()
        answer["reports"][0]["player"]["name"] = answer["reports"][0]["reporter"]["name"] = MARKUP
        route.fulfill(json=answer)

    page.route("**/api/admin/reports", with_hostile_names)
    page.goto("/admin/reports")
    expect(page.locator("#list :is(blockquote, bdi)")).to_have_text([MARKUP] * 4)
    page.get_by_role("button", name="Mark as resolved").click()
    expect(page.get_by_role("button", name="Reopen")).to_be_focused()
    assert page.evaluate("[document.querySelectorAll('main img, main b').length, 'broken' in window]") == [0, False]

    page = new_page()
    page.goto("/account")
    submit(page.locator("#sign-up"), name="<b>Ali</b>", password=PASSWORD)
    expect(page.locator("#sign-up [role=alert]")).to_contain_text("A name has only letters, digits, _ and spaces")


def test_muting_resetting_and_banning(server, new_page, admin):
    player = server.account("Işık")
    page = new_page(admin.token)
    page.goto("/admin/players")
    submit(page.get_by_role("search"), q="IŞI")
    row = page.locator("#list li")
    expect(row).to_have_count(1)
    row.get_by_role("button", name="Mute").click()
    page.get_by_label("The reason").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(row).to_contain_text(re.compile(f"muted Until .* · {re.escape(MARKUP)}"))
    assert server.ok("GET", "/api/me", player)["player"]["muted"]
    row.get_by_role("link", name="More").click()
    page.get_by_role("button", name="Reset the password").click()
    confirm(page, "Reset the password")
    password = page.get_by_role("textbox", name="New password").input_value()
    confirm(page, "Done")
    server.sign_in("Işık", password)
    page.get_by_role("button", name="Ban").click()
    confirm(page, "Ban")
    expect(page.locator("#player .tag")).to_have_text(["muted", "banned"])
    assert server.refused("POST", "/api/sessions", body={"name": "Işık", "password": password})[1] == "banned"


@pytest.mark.parametrize("by_finger", [False, True])
def test_a_double_tap_does_not_press_what_the_first_tap_brought(server, new_page, admin, by_finger):
    player = server.account()
    server.ok("PATCH", f"/api/admin/players/{player.id}", admin, {"muted": True})
    page = new_page(admin.token, has_touch=by_finger)
    page.goto(f"/admin/players?q={player.name}")
    box = page.get_by_role("button", name="Unmute").bounding_box()
    at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    browser, sent, began = page.context.new_cdp_session(page), [], time.time()
    page.on("request", lambda request: request.method == "PATCH" and sent.append(request.post_data_json))
    for count in (1, 2):
        # Each tap carries its own time, so the second is a fifth of a second later however slow this machine is.
        when = {"timestamp": began + count / 5}
        if by_finger:
            browser.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [at]} | when)
            browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []} | when)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                browser.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": count} | at)
        expect(page.get_by_role("button", name="Mute", exact=True)).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert sent == [{"muted": False}]


def test_a_fraction_is_read_and_written_with_the_pages_decimal_mark(server, new_page, admin):
    page = new_page(admin.token, locale="ru")
    page.goto("/admin")
    submit(page.locator("#settings"), mars_weight="2,5")
    expect(page.get_by_role("main").get_by_role("status")).not_to_be_empty()
    expect(page.locator("#mars_weight")).to_have_value("2,5")
    page.goto("/admin/log")
    expect(page.locator("#list li").first).to_contain_text("2 → 2,5")
    assert server.ok("GET", "/api/admin/settings", admin)["mars_weight"] == 2.5


def test_a_room_without_guests_sends_a_stranger_to_sign_in(server, page, admin):
    server.ok("PATCH", "/api/admin/settings", admin, {"allow_guests": False})
    try:
        page.goto("/")
    finally:
        server.ok("PATCH", "/api/admin/settings", admin, {"allow_guests": True})
    page.get_by_role("button", name="Play now").click()
    expect(page.locator("#sign-in")).to_be_visible()


def test_the_language_comes_from_the_browser_and_can_be_switched(server, new_page):
    host = server.guest("Bermet")
    server.create_table(host, game="hearts", rules={"target": 21}, turn_seconds=22)
    page = new_page(locale="tr-TR")
    page.goto("/")
    row = page.locator("[data-lobby=hearts] li", has_text="Bermet")
    expect(row).to_contain_text("Bermet misafir")
    page.locator(".language-menu summary").click()
    page.get_by_role("button", name="Русский").click()
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    expect(row).to_contain_text("До 21 очка · Обычная передача · 22 секунды на ход")


def test_a_history_names_whoever_left_and_marks_a_private_match(server, new_page):
    stayer, leaver = server.guest("Kalan"), server.guest("Giden")
    _, (staying, leaving) = server.start_match(stayer, leaver, listed=False)
    leaving.send(type="leave")
    staying.until(lambda state: state["seats"][1]["kind"] == "bot")
    play(staying)
    page = new_page(stayer.token)
    page.goto("/account")
    expect(page.locator("#history li")).to_contain_text(re.compile(r"Giden guest \d+ a bot took over.*Private table"))


def test_only_its_players_get_the_link_to_an_unlisted_match(new_page, quarrel):
    for token, links in [(None, 1), (quarrel[1].token, 2)]:
        page = new_page(token)
        page.goto(f"/players/{quarrel[0].name}")
        expect(page.locator("#history li")).to_have_count(2)
        expect(page.get_by_role("link", name="Replay")).to_have_count(links)


def test_every_page_is_accessible_by_day_and_night_and_fits_a_phone(
    server, new_page, admin, quarrel, check_accessibility
):
    def check(page):
        expect(page.locator(".rows:not([data-loaded], #my-tables *, [hidden] *)")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], page.url
        assert page.evaluate(TOO_SMALL) == [], page.url
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            check_accessibility(page)

    server.create_table(server.guest(), rules={"players": 4}, seats=["me", "open", "easy", "open"])
    victim = quarrel[0]
    for player, paths in [
        (server.guest(), ["/account", "/setup", "/admin", "/rules/pisti", "/rules/hearts"]),
        (admin, ["/admin", "/admin/tables", "/admin/players", "/admin/reports", "/admin/log"]),
        (admin, ["/admin/invitations", "/admin/use", f"/admin/players?id={victim.id}"]),
        (victim, ["/account", "/leaderboard", f"/players/{victim.name}", "/"]),
    ]:
        page = new_page(player.token, viewport=PHONE, locale="ky")
        for path in paths:
            page.goto(path)
            check(page)
    page.locator("[data-new-table=hearts]").click()
    page.locator("#new-table summary").click()
    check(page)
