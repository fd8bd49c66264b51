"""Where the replay is: hands fetched one at a time, the address, and an honest deal's check."""

import re

from playwright.sync_api import expect

from tests.support.sockets import play
from tests.support.table_page import PHONE, expect_status, shown_scores


def test_each_hand_is_fetched_alone_and_its_last_move_has_a_position(new_page, server):
    body = {"game": "hearts", "rules": {"hands": 3}, "seats": ["me", *["easy"] * 3], "seat_draw": False}
    table, sockets = server.start_match(server.guest(), turn_seconds=0, **body)
    sheet = play(*sockets)["view"]["sheet"]
    page, fetched = new_page(viewport=PHONE, has_touch=True), []
    page.on("request", lambda request: fetched.extend(re.findall(r"/api/.*/replay(.*)", request.url)))
    page.goto(f"/replay/{table}#move=56")
    expect(page.locator("#prompt")).to_contain_text("plays")
    expect(page.locator(".fan .card")).to_have_count(0)
    assert shown_scores(page) == sheet[0]
    assert fetched == ["/hands", "/hands/1?seat=0"]

    page.route("**/replay/hands/2*", lambda request: request.abort(), times=1)
    page.get_by_role("button", name="Next move").tap()
    expect(page.locator("#note")).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Next move").tap()
    page.wait_for_url(re.compile("#move=56&hand=2&seat=0$"))
    page.reload()
    expect(page.locator("#prompt")).to_have_text("Hand 2")
    expect(page.locator(".fan .card")).to_have_count(52)
    for _ in range(3):
        page.get_by_role("button", name="Next move").tap()
    expect(page.locator("#position")).to_have_text("59 / 168")

    for wrong, right in (("move=999&seat=7", "move=168&seat=0"), ("move=-1&hand=9", "move=0&seat=0")):
        page.evaluate("(hash) => { location.hash = hash; }", wrong)
        page.wait_for_url(re.compile(f"#{right}$"))


def test_an_honest_deal_passes_on_a_players_second_device(new_page, server):
    me, other = server.account(), server.account()
    table = server.create_table(me, turn_seconds=300, listed=True)
    server.join(table, other)
    phone, laptop = server.socket(table, me), new_page(me.token)
    # The laptop's entropy is on its way while the phone's arrives.
    held = []

    def connect(line):
        upstream = line.connect_to_server()
        line.on_message(lambda text: held.append(text) if "ready" in text else upstream.send(text))

    laptop.route_web_socket(re.compile("/socket"), connect)
    laptop.goto(f"/t/{table}")
    expect_status(laptop, "waiting")
    sockets = phone, server.socket(table, other)
    for socket in sockets:
        socket.send(type="ready", entropy="first")
    play(*sockets)
    expect_status(laptop, "over")
    assert held
    laptop.goto(f"/replay/{table}")
    expect_status(laptop, "replay")
    laptop.get_by_role("button", name="Check the deals in this browser").click()
    expect(laptop.locator("#verdict")).to_have_text("The deals check out, without this browser's random number")
    expect(laptop.locator("[data-check=entropy]")).to_contain_text("another device")
    expect(laptop.locator("[data-outcome=failed]")).to_have_count(0)
