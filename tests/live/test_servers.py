"""Two servers on one PostgreSQL, with no stickiness."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from deste import Match
from tests.support.server import Server, wait_until
from tests.support.sockets import play


@pytest.fixture(scope="module")
def servers(postgres):
    """Started together on an empty database, so they also race to migrate it."""
    url = postgres.new_database()
    with ExitStack() as stack:
        pair = [Server(url), Server(url)]
        for server in pair:
            server.launch()
            stack.push(server)
        yield [server.wait_until_serving() for server in pair]


def across(servers, *people, **options):
    table = servers[0].create_table(people[0], **options)
    servers[1].join(table, people[1])
    sockets = [server.socket(table, player, social=True) for server, player in zip(servers, people, strict=True)]
    for socket in sockets:
        socket.send(type="ready")
    for socket in sockets:
        socket.until(lambda state: state["status"] == "playing")
    return table, sockets


def test_a_rated_match_is_played_across_servers(servers):
    one, two = servers
    table, sockets = across(servers, one.account(), two.account(), rated=True)
    assert table in [listed["id"] for listed in two.ok("GET", "/api/tables")["tables"]]
    assert play(*sockets)["result"] == sockets[1].state["result"]
    assert one.ok("GET", f"/api/tables/{table}/record") == two.ok("GET", f"/api/tables/{table}/record")


def test_one_click_sent_to_both_servers_plays_one_card(servers):
    ana = servers[0].guest()
    table, (here, _) = servers[0].start_match(ana, servers[0].guest())
    tabs = [here, servers[1].socket(table, ana)]
    for tab, card in zip(tabs, tabs[1].until()["view"]["hand"], strict=False):
        tab.send(type="act", turn=0, action=card)
    for tab in tabs:
        tab.errors()
        tab.until(lambda state: state["turn"] == 1)
    assert tabs[0].errors() + tabs[1].errors() == ["stale_turn"]
    assert tabs[0].state["view"] == tabs[1].state["view"]


def test_the_last_seat_goes_to_one_of_two_servers_guests(servers):
    for _ in range(5):
        table, rivals = servers[0].create_table(servers[0].guest()), [server.guest() for server in servers]
        path = f"/api/tables/{table}/seats"
        with ThreadPoolExecutor(2) as pool:
            answers = pool.map(Server.call, servers, ["POST"] * 2, [path] * 2, rivals)
        assert sorted(answer.status_code for answer in answers) == [200, 409]


def test_chat_presence_settings_and_bans_cross_over(servers):
    one, two = servers
    admin, ana, bek = one.admin(), one.account(), two.account()
    table, (here, there) = across(servers, ana, bek)
    watching = one.socket(table)
    while there.next("presence") != {"type": "presence", "online": [True, True], "spectators": 1}:
        pass
    watching.close()
    here.send(type="chat", text="selam")
    assert there.next("chat")["lines"][0]["text"] == "selam"
    one.ok("PATCH", "/api/admin/settings", admin, {"pisti": {"ace": 7}})
    assert two.ok("GET", "/api/room")["pisti"]["ace"] == 7
    assert there.until(lambda state: state["table"]["rules"]["ace"] == 7)
    one.ok("PATCH", f"/api/admin/players/{bek.id}", admin, {"banned": True})
    assert there.close_code() == 4401


def test_quick_match_finds_someone_on_the_other_server(servers):
    one, two = servers
    ana, bek, seek = one.guest(), two.guest(), {"pool": "pisti"}
    assert one.ok("POST", "/api/quick", ana, seek)["status"] == "waiting"
    assert two.ok("POST", "/api/quick", bek, seek)["id"] == one.ok("POST", "/api/quick", ana, seek)["id"]


def test_a_dead_servers_bots_and_clocks_go_on(servers):
    one, two = servers
    ana, bek = one.guest(), two.guest()
    table, (doomed, survivor) = across(
        servers, ana, bek, seats=["me", "easy", "open"], rules={"players": 3}, pace="normal", turn_seconds=3
    )
    unwatched, sockets = one.start_match(one.account(), one.account(), rated=True, turn_seconds=3)
    play(*sockets, moves=47)
    doomed.act()
    one.kill()
    assert survivor.until(lambda state: state["view"]["legal"])["view"]["last"]["seat"] == 1
    survivor.act()
    assert survivor.until(lambda state: {"type": "timeout", "seat": 0} in state["events"])
    assert two.socket(table, ana).until()["turn"] == 2
    wait_until(lambda: unwatched not in [listed["id"] for listed in two.ok("GET", "/api/tables")["tables"]])
    assert Match.from_record(two.ok("GET", f"/api/tables/{unwatched}/record")).over
    one.start()
