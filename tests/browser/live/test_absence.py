"""Nobody waits without knowing why, and a seat remembers who held it."""

import pytest
from playwright.sync_api import expect

from tests.support.layout import faults_on_every_screen
from tests.support.sockets import play
from tests.support.table_page import PLAYABLE, TOUCH, expect_status, next_step, tap


def phone_at(new_page, table, player=None):
    page = new_page(player and player.token, **TOUCH)
    page.goto(f"/t/{table}")
    return page


@pytest.fixture
def stalled(server):
    """Three tables at which the friend has gone. They are made together, since each takes ten seconds to become so."""
    me, friend = server.guest("Aygül"), server.guest("Bora")
    playing, sockets = server.start_match(me, friend, turn_seconds=0)
    play(*sockets, moves=1)
    over, ended = server.start_match(me, friend, turn_seconds=0)
    play(*ended)
    waiting = server.create_table(friend, turn_seconds=0, listed=False)
    ready = server.socket(waiting, friend)
    ready.send(type="ready")
    ready.settle()
    for socket in (*sockets, *ended, ready):
        socket.close()
    server.join(waiting, me)
    return me, friend, playing, over, waiting


def test_a_friend_who_has_gone_is_named_and_a_bot_can_take_the_seat(new_page, server, stalled, check_accessibility):
    me, friend, *tables = stalled
    playing, over, waiting = (phone_at(new_page, table, me) for table in tables)
    expect(over.locator("#result")).to_contain_text("No longer at the table: Bora")
    over.get_by_role("button", name="Rematch").tap()
    expect(playing.locator("#prompt")).to_have_text("Waiting for Bora, who is offline")
    for page in (over, waiting):
        expect(page.locator("#waiting h2")).to_have_text("Waiting for Bora, who is not at the table")
    expect(over.get_by_role("button", name="Let someone else sit here")).to_be_visible()
    check_accessibility(over)
    expect(playing.get_by_role("button", name="Let a bot play")).to_be_visible()
    assert faults_on_every_screen(playing, "offline") == []
    for page in (playing, over, waiting):
        tap(page.get_by_role("button", name="Let a bot play"))
        assert next_step(page) == "play"
    expect(playing.locator('.seat[data-seat="1"]')).to_contain_text("for Bora")

    back = phone_at(new_page, tables[0], friend)
    expect(back.locator("#prompt")).to_have_text("A bot took your seat while you were offline")
    assert faults_on_every_screen(back, "handed over") == []
    tap(back.get_by_role("button", name="Take my seat back"))
    expect(back.locator(".hand .card")).to_have_count(3)
    expect(playing.locator("#note")).to_have_text("Bora is back.")


def test_the_result_and_the_replay_credit_whoever_held_the_seat_first(new_page, server):
    me, friend = server.guest("Aygül"), server.guest("Bora")
    table, (mine, theirs) = server.start_match(me, friend, turn_seconds=0)
    page = phone_at(new_page, table, me)
    play(mine, theirs, moves=4)
    expect(page.locator(PLAYABLE)).to_have_count(2)
    theirs.send(type="leave")
    expect(page.locator("#note")).to_contain_text("Bora has left, and")
    winners = play(mine)["result"]["winners"]
    expect(page.locator("#result h2")).to_have_text({(0,): "You win!", (1,): "Bora wins"}.get((*winners,), "A draw"))
    expect(page.locator('#result li[data-seat="1"] .name')).to_have_text("Bora")
    expect(page.locator('#result li[data-seat="1"]')).to_contain_text("(bot) took over")

    page.goto(f"/replay/{table}#move=4")
    expect(page.locator("#prompt")).to_contain_text("Bora plays")
    assert page.locator("#viewpoint option").all_text_contents() == ["Aygül", "Bora"]
    page.keyboard.press("End")
    expect(page.locator("#prompt")).to_contain_text("Bora has left, and")
    expect(page.locator('.seat[data-seat="1"]')).to_contain_text("for Bora")


def test_a_new_host_chooses_partners_too(new_page, server):
    host, heir, third = server.guest("Aygül"), server.guest("Bora"), server.guest()
    rules, seats = {"players": 4, "partners": True}, ["me", "open", "open", "easy"]
    table = server.create_table(host, rules=rules, seats=seats, turn_seconds=0, listed=False)
    first = server.socket(table, host)
    for player in (heir, third):
        server.join(table, player)
    server.socket(table, third).send(type="ready")
    page = phone_at(new_page, table, heir)
    expect(page.locator("#waiting h2")).to_have_text("Waiting for Aygül to choose partners")
    first.send(type="leave")
    tap(page.locator('#waiting li[data-seat="0"]').get_by_role("button", name="Easy"))
    expect(page.locator("#waiting h2")).to_have_text("Choose partners, then start")
    tap(page.locator('#waiting li[data-seat="2"]').get_by_role("button", name="Make my partner"))
    expect(page.locator('#waiting li[data-seat="3"]')).to_contain_text(third.name)
    tap(page.get_by_role("button", name="Start the match"))
    expect(page.locator('.seat[data-place="top"]')).to_contain_text("Partner")
    expect_status(page, "playing")


def test_the_invitation_tries_again(new_page, server):
    host = server.guest()
    table = server.create_table(host)
    page = new_page(host.token, **TOUCH)
    for path in (table, f"{table}/qr.svg"):
        page.route(f"**/api/tables/{path}", lambda route: route.abort(), times=1)
    page.goto(f"/t/{table}")
    page.wait_for_function("() => document.querySelector('.invitation img')?.naturalWidth > 0")
    expect(page.get_by_label("Invitation link")).to_have_value(server.ok("GET", f"/api/tables/{table}")["url"])


def test_spectators_and_the_muted_are_told_who_can_read_them(new_page, server):
    player, watcher = server.account(), server.account()
    table, sockets = server.start_match(player, server.account(), turn_seconds=0)
    page = phone_at(new_page, table, watcher)
    tap(page.get_by_role("button", name="Chat"))
    expect(page.locator("#chat")).to_contain_text("only other spectators can read what you write")
    play(*sockets)
    expect(page.locator("#chat .audience")).to_have_text("")
    server.ok("PATCH", f"/api/admin/players/{watcher.id}", server.admin(), {"muted": True})
    expect(page.locator("#chat")).to_contain_text("You have been muted")
    expect(page.locator("#chat").get_by_role("button", name="Hello!")).to_be_hidden()
