"""Sockets as they come and go."""

import asyncio
import json
import time
from socket import create_connection

import pytest
from websockets.asyncio.client import connect

HEAD = (
    "GET /api/tables/{}/socket HTTP/1.1\r\nHost: room\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n"
)
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: room\r\n\r\n"


def read_until(connection, wanted):
    data = b""
    while wanted not in data:
        more = connection.recv(4096)
        assert more, data
        data += more
    return data


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda head: [head],
        lambda head: [head.replace(b"Connection: Upgrade", b"connection:   keep-alive, Upgrade")],
        lambda head: [head[:60], head[60:]],
        lambda head: [head.replace(b"Host: room", b"Host:room\t")],
        lambda head: [head.replace(b"Host: room", b"Host: room\r\nX-Twice: 1\r\nx-twice: 2")],
        lambda head: [HEALTH, head],
    ],
    ids=["plain", "firefox", "cut", "spacing", "repeated", "after-a-request"],
)
def test_any_form_of_handshake_seats_the_player(server, rewrite):
    ana = server.guest()
    pieces = rewrite(f"{HEAD.format(server.create_table(ana))}Authorization: Bearer {ana.token}\r\n\r\n".encode())
    with create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        for piece in pieces:
            connection.sendall(piece)
            time.sleep(0.1)
        answer = read_until(connection, b'"seat":0,"turn":0')
    assert b"101 Switching Protocols" in answer
    assert b"s3pPLMBiTxaQ9kYGzzhZRbK+xOo=" in answer


@pytest.mark.parametrize("code", [1000, 1001, 4000])
def test_a_ping_and_a_goodbye_are_answered(server, code):
    socket = server.socket(server.create_table(server.guest()))
    socket.until()
    socket.raw.pong(b"unasked")
    assert socket.raw.ping(b"there?").wait(10)
    socket.raw.close(code)
    assert socket.close_code() == code


def test_sockets_that_arrive_together_each_get_their_own_seat_chat_and_blocks(room):
    pairs = [(room.account(), room.guest()) for _ in range(3)]
    tables = []
    for host, guest in pairs:
        table, sockets = room.start_match(host, guest, social=True, turn_seconds=0)
        sockets[0].send(type="chat", text=table)
        sockets[0].next("chat")
        tables.append(table)
    room.ok("PUT", f"/api/me/blocks/{pairs[0][0].id}", pairs[0][1])
    room.kill()
    room.start()

    async def arrive(table, player):
        url = f"ws://127.0.0.1:{room.port}/api/tables/{table}/socket?social=1"
        async with connect(url, additional_headers={"Authorization": f"Bearer {player.token}"}, proxy=None) as socket:
            await socket.send('{"type":"ping"}')
            got = {}
            while "pong" not in got:
                message = json.loads(await socket.recv())
                got[message["type"]] = message
        said = [line["text"] for line in got.get("chat", {"lines": []})["lines"]]
        return got["state"]["table"]["id"], got["state"]["seat"], got["hello"]["player"]["id"], said

    async def all_arrive(arrivals):
        async with asyncio.timeout(60):
            return await asyncio.gather(*(arrive(*arrival) for arrival in arrivals))

    arrivals = [(table, player) for table, pair in zip(tables, pairs, strict=True) for player in pair]
    expected = [(table, place % 2, player.id, [table] * (place != 1)) for place, (table, player) in enumerate(arrivals)]
    assert asyncio.run(all_arrive(arrivals * 40)) == expected * 40
