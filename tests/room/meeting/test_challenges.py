"""Challenges, as a program and a page meet them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from deste.errors import Refusal
from deste.room.meeting import challenges
from deste.room.meeting.challenges import LASTS_MS, Terms
from deste.runtime import limits
from tests.support.room import guest, pass_time, running
from tests.support.server import Server, wait_until
from tests.support.sockets import TableSocket, play

PISTI = Terms("pisti", {}, 20, "normal", False, "normal")


def send(server, player, opponent, **terms):
    return server.ok("POST", "/api/challenges", player, {"player_id": opponent.id, "game": "pisti"} | terms)


def listed(server, player, side):
    return [(each["id"], each["status"]) for each in server.ok("GET", "/api/challenges", player)[side]]


def test_a_program_polls_accepts_and_plays_a_rated_match(room):
    ana, program, stranger = room.account(), room.account("Işık"), room.account()
    body = {"name": "IŞIK", "game": "pisti", "rated": True, "pace": "instant"}
    with ThreadPoolExecutor() as pool:
        (sent,) = set(pool.map(lambda _: room.ok("POST", "/api/challenges", ana, body)["id"], range(3)))
        (received,) = room.ok("GET", "/api/challenges", program)["received"]
        assert (received["id"], received["from"]["name"], received["rated"]) == (sent, ana.name, True)
        path = f"/api/challenges/{sent}"
        for method, end, player in (("POST", "/accept", ana), ("POST", "/accept", stranger), ("DELETE", "", program)):
            assert room.refused(method, path + end, player) == (404, "challenge_not_found")
        (table,) = set(pool.map(lambda _: room.ok("POST", f"{path}/accept", program)["id"], range(3)))
    assert room.ok("GET", "/api/challenges", ana)["sent"][0]["table_id"] == table
    assert listed(room, program, "received") == []
    assert (
        room.refused("DELETE", path, ana)
        == room.refused("POST", f"{path}/decline", program)
        == (409, "challenge_closed")
    )
    wait_until(lambda: program.id in [each["id"] for each in room.ok("GET", "/api/here")["players"]])

    sockets = [room.socket(table, player) for player in (ana, program)]
    for socket in sockets:
        socket.send(type="ready")
    assert play(*sockets)["status"] == "over"
    assert room.rating(ana)["matches"] == 1
    assert sum(room.ok("GET", f"/api/me/against/{program.id}", ana)["record"]["pisti"].values()) == 1


def test_declining_withdrawing_and_changing_the_terms(server):
    ana, bo = server.guest(), server.guest()
    first, second = send(server, ana, bo)["id"], send(server, ana, bo, game="hearts", pace="rapid")["id"]
    assert listed(server, bo, "received") == [(second, "open")]
    assert server.refused("POST", f"/api/challenges/{first}/accept", bo) == (404, "challenge_not_found")
    server.ok("DELETE", f"/api/challenges/{second}", ana)
    assert listed(server, bo, "received") == listed(server, ana, "sent") == []

    third = send(server, ana, bo)["id"]
    for _ in range(2):
        server.ok("POST", f"/api/challenges/{third}/decline", bo)
    assert listed(server, ana, "sent") == [(third, "declined")]
    assert server.refused("POST", f"/api/challenges/{third}/accept", bo) == (409, "challenge_closed")
    assert (
        server.refused("POST", "/api/challenges", ana, {"player_id": bo.id, "game": "hearts"})[1]
        == "challenge_declined"
    )

    table = server.ok(
        "POST", f"/api/challenges/{send(server, bo, ana, game='hearts', others='easy')['id']}/accept", ana
    )
    seats = [seat.get("id") or seat["level"] for seat in server.ok("GET", f"/api/tables/{table['id']}")["seats"]]
    assert (set(seats[:2]), seats[2:]) == ({ana.id, bo.id}, ["easy", "easy"])


def test_bad_challenges_are_refused_by_their_cause(server):
    ana, bo, visitor = server.account(), server.account(), server.guest()
    for changes, code in (
        ({"player_id": None}, "invalid_field"),
        ({"player_id": None, "name": "nobody at all"}, "player_not_found"),
        ({"player_id": ana.id}, "not_yourself"),
        ({"game": "poker"}, "unknown_game"),
        ({"rules": {"ace": 5}}, "room_sets_points"),
        ({"turn_seconds": 1}, "invalid_clock"),
        ({"game": "hearts", "others": "wizard"}, "unknown_level"),
        ({"game": "hearts", "rated": True}, "cannot_be_rated"),
        ({"player_id": visitor.id, "rated": True}, "cannot_be_rated"),
    ):
        assert (
            server.refused("POST", "/api/challenges", ana, {"player_id": bo.id, "game": "pisti"} | changes)[1] == code
        )
    assert server.refused("GET", "/api/challenges") == (401, "unauthorized")
    assert listed(server, bo, "received") == []


@pytest.mark.parametrize("how", ["blocked", "blocks", "banned", "deleted"])
def test_a_block_a_ban_or_a_deletion_ends_a_challenge(server, how):
    ana, bo = server.account(), server.account()
    sent = send(server, ana, bo)["id"]
    match how:
        case "blocked":
            server.ok("PUT", f"/api/me/blocks/{ana.id}", bo)
        case "blocks":
            server.ok("PUT", f"/api/me/blocks/{bo.id}", ana)
        case "banned":
            server.ok("PATCH", f"/api/admin/players/{ana.id}", server.admin(), {"banned": True})
        case "deleted":
            server.ok("DELETE", "/api/me", ana, {"password": ana.password})
    assert listed(server, bo, "received") == []
    assert server.refused("POST", f"/api/challenges/{sent}/accept", bo)[1] in (
        "challenge_closed",
        "challenge_not_found",
    )
    for player, other in ((ana, bo), (bo, ana)):
        assert server.refused("POST", "/api/challenges", player, {"player_id": other.id, "game": "pisti"})[0] in (
            401,
            403,
            404,
        )


async def test_a_challenge_expires_and_both_pages_hear_of_it(new_database):
    async with running(new_database()) as room:
        ana, bo, other = [await guest(room) for _ in range(3)]
        told = {player.id: [] for player in (ana, bo, other)}
        sent = await challenges.send(room, ana, bo, PISTI)
        with (
            room.visitors.page(ana.id, told[ana.id].append),
            room.visitors.page(bo.id, told[bo.id].append),
            room.visitors.page(other.id, told[other.id].append),
        ):
            await room.visitors.tell_of_challenges()
            await pass_time(room, LASTS_MS + 100)
            await room.visitors.tell_of_challenges()
        assert list(map(len, told.values())) == [2, 2, 0]
        assert (await challenges.of_player(room, ana))["sent"][0]["status"] == "expired"
        assert (await challenges.of_player(room, bo))["received"] == []
        with pytest.raises(Refusal, match="no longer open"):
            await challenges.accept(room, bo, sent["id"])


async def test_challenges_are_rate_limited_and_many_guests_cannot_flood_one_player(tmp_path):
    async with running(f"sqlite:///{tmp_path}/room.db") as room:
        first, *others = [await guest(room) for _ in range(15)]
        room.limits.enabled = True
        for pairs, limit in (
            ([(first, other) for other in others], limits.CHALLENGES),
            ([(other, first) for other in others], limits.CHALLENGES_FROM_GUESTS),
        ):
            sent = await asyncio.gather(
                *(challenges.send(room, *pair, PISTI) for pair in pairs), return_exceptions=True
            )
            assert [each.code for each in sent if isinstance(each, Refusal)] == ["rate_limited"] * (14 - limit.burst)


def test_a_challenge_reaches_a_page_and_a_table_on_another_server(postgres):
    url = postgres.new_database()
    with Server(url) as first, Server(url) as second:
        ana, bo = first.guest(), first.guest()
        address = f"ws://127.0.0.1:{second.port}/api/me/socket"
        assert TableSocket(address, {}).close_code() == 4401
        own_table = second.create_table(bo)
        pages = [
            TableSocket(address, {"Authorization": f"Bearer {bo.token}"}),
            second.socket(own_table, bo, social=True),
        ]
        program = second.socket(own_table, bo)
        wait_until(lambda: first.ok("GET", "/api/here", ana)["count"] == 1)
        sent = send(first, ana, bo)["id"]
        for page in pages:
            page.next("challenges")
        TableSocket(address, {"Authorization": f"Bearer {bo.token}"}).next("challenges")
        assert program.errors() == []
        assert "challenges" not in [message["type"] for message in program.messages]
        table = second.ok("POST", f"/api/challenges/{sent}/accept", bo)["id"]
        assert first.socket(table, ana).until()["seat"] is not None
