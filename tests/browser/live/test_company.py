"""The waiting room, the seat draw and chat."""

from playwright.sync_api import expect

from tests.support.table_page import DESKTOP, PHONE, cards_in, expect_status, next_step, open_table, set_hidden


def seat_row(page, seat):
    return page.locator(f'#waiting li[data-seat="{seat}"]')


def test_friends_choose_partners_and_carry_a_seat(new_page, server, plain_url, check_accessibility):
    rules = {"players": 4, "partners": True, "target": 151}
    host, table = open_table(new_page, server, {"base_url": plain_url, "viewport": DESKTOP}, rules=rules)
    link = host.get_by_label("Invitation link")
    expect(link).to_have_value(server.ok("GET", f"/api/tables/{table}")["url"])
    host.wait_for_function("() => document.querySelector('.invitation img').naturalWidth > 0")
    host.get_by_role("button", name="Copy").click()
    expect(host.locator(".link-field")).to_contain_text("Copied")
    check_accessibility(host)

    friend = new_page(viewport=PHONE)
    friend.goto(f"/t/{table}")
    expect(friend.locator(".invitation")).to_contain_text("--host 0.0.0.0")
    check_accessibility(friend)
    friend.get_by_label("Your name").fill("Өмүр")
    friend.get_by_role("button", name="Take a seat").click()
    expect(seat_row(host, 1)).to_contain_text("Өмүр")
    seat_row(host, 1).get_by_role("button", name="Make my partner").click()
    expect(seat_row(friend, 2)).to_contain_text("Өмүр")
    seat_row(host, 1).get_by_role("button", name="Easy").click()
    seat_row(host, 1).get_by_role("button", name="Open the seat").click()
    for seat in (1, 3):
        seat_row(host, seat).get_by_role("button", name="Normal").click()
    host.get_by_role("button", name="Start the match").click()
    expect(host.locator('.seat[data-place="top"]')).to_contain_text("ӨмүрPartner")
    expect(host.get_by_role("button", name="Hint")).to_be_hidden()

    expect_status(friend, "playing")
    hand = cards_in(friend, ".hand .card")
    friend.get_by_role("button", name="Menu").click()
    friend.get_by_role("dialog").get_by_role("button", name="Continue in another browser").click()
    other_browser = new_page()
    other_browser.goto(friend.get_by_label("Your private link").input_value())
    expect_status(other_browser, "playing")
    assert cards_in(other_browser, ".hand .card") == hand != []
    assert "carry" not in other_browser.url


def test_the_highest_card_of_the_draw_picks_a_seat(new_page, server, check_accessibility):
    players = [server.guest() for _ in range(4)]
    table = server.create_table(players[0], game="hearts", turn_seconds=0)
    for player in players[1:]:
        server.join(table, player)
    sockets = [server.socket(table, player) for player in players]
    for socket in sockets:
        socket.send(type="ready")
    state = sockets[0].until(lambda state: state["status"] == "drawing")
    chooser, across = state["chooser"], (state["chooser"] + 2) % 4

    page = new_page(players[chooser].token, viewport=PHONE)
    page.goto(f"/t/{table}")
    assert next_step(page) == "sit"
    assert cards_in(page, "#middle .card") == state["draw"]
    check_accessibility(page)
    page.get_by_role("button", name=f"Swap: {players[across].name}").click()
    expect(page.locator("#pass")).to_be_visible()
    expect(page.locator('.seat[data-place="bottom"]')).to_have_attribute("data-seat", str(across))
    expect(page.locator(".hand .card")).to_have_count(13)


def test_chat_stays_text_and_can_be_muted_blocked_and_reported(new_page, server, check_accessibility):
    me, other = server.account(), server.account()
    table, (_, socket) = server.start_match(me, other, social=True, turn_seconds=0)
    page = new_page(me.token)
    page.goto(f"/t/{table}")
    lines = page.locator("#chat .lines p")
    page.get_by_role("button", name="Good luck!").click()
    assert socket.next("chat")["lines"][0]["phrase"] == "good_luck"
    page.get_by_label("Message").fill("merhaba")
    page.keyboard.press("Enter")
    assert socket.next("chat")["lines"][0]["text"] == "merhaba"
    markup = "<img src=x onerror=alert(1)>"
    socket.send(type="chat", text=markup)
    expect(lines).to_have_text([f"{me.name} Good luck!", f"{me.name} merhaba", f"{other.name} {markup}"])

    page.locator("#chat").get_by_role("button", name=other.name).click()
    check_accessibility(page)
    for name, count in (("Mute", 2), ("Unmute", 3), ("Block", 2)):
        page.get_by_role("button", name=name, exact=True).click()
        expect(lines).to_have_count(count)
    assert [player["id"] for player in server.ok("GET", "/api/me/blocks", me)["players"]] == [other.id]
    page.get_by_label("Report: what happened?").fill("Rude")
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_role("dialog")).to_contain_text("The administrators have your report.")
    (report,) = server.ok("GET", "/api/admin/reports", server.admin())["reports"]
    assert (report["reason"], report["chat"]) == ("Rude", [markup])


def test_a_rated_match_waits_until_its_player_is_looking(new_page, server):
    me, other = server.account(), server.account()
    table = server.create_table(me, rated=True, listed=False, turn_seconds=300)
    page = new_page(me.token, viewport=PHONE)
    page.goto(f"/t/{table}")
    expect_status(page, "waiting")
    set_hidden(page, True)
    server.join(table, other)
    socket = server.socket(table, other)
    socket.send(type="ready")
    expect(seat_row(page, 1)).to_contain_text("Ready")
    assert page.title().startswith("● Your turn")
    assert socket.settle()["status"] == "waiting"
    set_hidden(page, False)
    expect_status(page, "playing")
