"""Malformed, oversized and cross-site input."""

import json
import time
from contextlib import suppress
from socket import create_connection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.sockets import play


@pytest.mark.parametrize(
    ("message", "code", "named"),
    [
        ("{", "invalid_json", "JSON"),
        (b'{"type": "back"}', "invalid_json", "JSON"),
        ("[" * 2000, "invalid_json", "JSON"),
        ("[]", "invalid_field", "object"),
        ("{}", "unknown_type", "type"),
        ('{"type": "undo"}', "unknown_type", "type"),
        ('{"type": ["act"]}', "unknown_type", "type"),
        ('{"type": "act", "action": "2C"}', "invalid_field", "turn"),
        ('{"type": "act", "turn": false, "action": "2C"}', "invalid_field", "turn"),
        ('{"type": "act", "turn": 0, "action": 5}', "invalid_field", "action"),
        ('{"type": "act", "turn": 0, "action": "{x}"}', "unknown_card", "{x}"),
        ('{"type": "act", "turn": 0, "action": "2C 3C"}', "play_one_card", "one card"),
        ('{"type": "act", "turn": 99999999999999999999999, "action": "2C"}', "stale_turn", "turn"),
        (json.dumps({"type": "ready", "entropy": "x" * 257}), "invalid_field", "entropy"),
        ('{"type": "sit", "seat": 0}', "not_your_choice", "seat draw"),
    ],
    ids=range(15),
)
def test_a_bad_message_gets_an_error_to_its_sender_and_changes_nothing(server, message, code, named):
    _, (sender, other) = server.start_match(server.guest(), server.guest())
    seq = sender.state["seq"]
    sender.raw.send(message)
    error = sender.next("error")
    assert error["code"] == code
    assert named in error["message"]
    assert (other.errors(), other.state["seq"]) == ([], seq)
    assert sender.act()["seq"] == seq + 1


def test_only_the_seat_to_act_may_act_and_with_its_own_cards(server):
    table, (first, second) = server.start_match(server.guest(), server.guest())
    mine, theirs = first.state["view"]["hand"][0], second.state["view"]["hand"][0]
    assert first.refused(type="act", turn=0, action=theirs) == "card_not_held"
    assert second.refused(type="act", turn=0, action=theirs) == "not_your_turn"
    for spectator in (server.socket(table), server.socket(table, server.guest())):
        assert spectator.refused(type="act", turn=0, action=mine) == "not_seated"
    assert server.socket(table, headers={"Authorization": "Bearer nonsense"}).close_code() == 4401
    play(first, second)
    assert first.refused(type="act", turn=24, action=mine) == "match_over"


@pytest.mark.parametrize("pieces", [1, 3])
def test_a_message_over_4_kb_closes_the_socket(server, pieces):
    def send(size):
        text = '{"type": "ping"}'.ljust(size)
        socket.raw.send(text if pieces == 1 else [text[:10], text[10:3000], text[3000:]])

    socket = server.socket(server.create_table(server.guest()))
    send(4096)
    socket.next("pong")
    with suppress(ConnectionClosed):
        send(4097)
    assert socket.close_code() == 1009


def test_a_flood_is_answered_in_order(server):
    socket = server.socket(server.create_table(server.guest()))
    for _ in range(500):
        socket.send(type="back")
    assert socket.errors() == ["not_seated"] * 500


def test_a_socket_to_no_table_says_so(server):
    socket = server.socket("AAAAAAAAAAAA")
    assert (socket.next("error")["code"], socket.close_code()) == ("table_not_found", 4404)


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"game": "poker"}, "poker"),
        ({"game": None}, "game"),
        ({"rules": {"ace": 2}}, "ace"),
        ({"rules": {"partners": True, "players": 3}}, "partners"),
        ({"rules": {"tarjet": 5}}, "tarjet"),
        ({"seats": ["me"]}, "seats"),
        ({"seats": ["me", "me"]}, "seats"),
        ({"seats": ["me", "wizard"]}, "wizard"),
        *(({"turn_seconds": bad}, "turn_seconds") for bad in (-1, 2, 301, "20", True)),
        ({"pace": "slow"}, "pace"),
        ({"rated": "yes"}, "rated"),
        ({"private": True}, "private"),
    ],
)
def test_a_bad_table_is_refused_by_name(server, body, named):
    response = server.call("POST", "/api/tables", server.guest(), {"game": "pisti"} | body)
    assert response.status_code == 422
    assert named in response.json()["error"]["message"]


def test_bad_requests_get_json_errors(server):
    big = b" " * (64 * 1024 + 1)
    for content in (big, iter([big[:40_000], big[40_000:]])):
        assert server.refused("POST", "/api/guests", content=content) == (413, "body_too_large")
    for content in (b"{", b"\xff", b"[" * 60_000, b'{"name": "\\ud800x"}'):
        assert server.refused("POST", "/api/guests", content=content) == (400, "invalid_json")
    assert server.ok("POST", "/api/guests", content=b'{"name": "No Header"}')["player"]["name"] == "No Header"
    assert server.refused("GET", "/api/nothing") == (404, "not_found")
    assert server.refused("PUT", "/api/tables") == (405, "method_not_allowed")
    assert server.refused("GET", "/api/tables/%00/record") == (404, "table_not_found")
    assert server.refused("POST", "/api/tables", body={"game": "pisti"}) == (401, "unauthorized")


def test_errors_come_in_the_language_asked_for(server):
    def message(language):
        return server.call("GET", "/api/tables/none", headers={"Accept-Language": language}).json()["error"]["message"]

    assert len({message(language) for language in ("en", "tr-TR", "ky", "ru")}) == 4


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_another_sites_page_cannot_use_the_cookie(server, origin):
    ana = server.guest()
    table, cookie = server.create_table(ana), {"Cookie": f"deste_token={ana.token}"}
    own, foreign = cookie | {"Origin": server.url}, cookie | {"Origin": origin}
    assert server.socket(table, headers=own).until()["seat"] == 0
    assert server.ok("POST", "/api/tables", body={"game": "pisti"}, headers=own)["id"]
    with pytest.raises(InvalidStatus, match="403"):
        server.socket(table, headers=foreign)
    assert server.refused("POST", "/api/tables", body={"game": "pisti"}, headers=foreign) == (403, "cross_site")
    assert server.refused("DELETE", "/api/me", headers=cookie | {"Sec-Fetch-Site": "same-site"}) == (403, "cross_site")
    assert server.ok("GET", "/api/me", headers=foreign) == {"player": None}


def test_the_cookie_works_on_plain_http_and_pages_have_a_strict_policy(server):
    cookie = server.call("POST", "/api/guests").headers["set-cookie"].lower()
    assert ("httponly" in cookie, "samesite=lax" in cookie, "secure" in cookie) == (True, True, False)
    for path in ("/", "/nowhere", f"/t/{server.create_table(server.guest())}"):
        policy = server.call("GET", path).headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
    assert server.call("GET", "/docs").status_code == 404


def raw_answer(server, *pieces):
    with create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        for piece in pieces:
            connection.sendall(piece)
        return connection.recv(4096)


def test_endless_headers_are_refused(server):
    answer = raw_answer(server, b"GET /healthz HTTP/1.1\r\nHost: room\r\nX-Long: " + b"x" * 33_000)
    assert answer.startswith(b"HTTP/1.1 400")
    assert b"32 KB" in answer


def test_a_length_may_have_any_number_of_leading_zeros(server):
    request = b"POST /api/guests HTTP/1.1\r\nHost: room\r\nContent-Length: %b2\r\n\r\n{}" % (b"0" * 5000)
    assert raw_answer(server, request).startswith(b"HTTP/1.1 201")


@pytest.mark.parametrize("size", [20, 300])
def test_text_that_is_not_utf8_closes_the_socket(server, size):
    socket = server.socket(server.create_table(server.guest()))
    letter = "ş".encode()
    socket.raw.send([b'{"type": "ping", "x": "' + letter[:1], letter[1:] + b'"}'], text=True)
    while socket.receive()["type"] == "state":
        pass
    socket.raw.send(b'{"type": "\xff"}'.ljust(size), text=True)
    assert socket.close_code() == 1007


def test_a_broken_handshake_is_refused(server):
    request = b"GET /api/tables/x/socket HTTP/1.1\r\nHost: room\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n"
    assert raw_answer(server, request).startswith(b"HTTP/1.1 422")


def test_frames_are_read_however_the_network_cuts_them(server):
    table = server.socket(server.create_table(server.guest()))
    table.until()
    # The payload of the second is itself a whole frame's worth of bytes, and arrives alone.
    ping = b"\x81\x8f\0\0\0\0" + b'{"type":"ping"}'
    for piece in (ping, b"\x82\x95\0\0\0\0", ping, ping + ping[:1], ping[1:]):
        table.raw.socket.sendall(piece)
        time.sleep(0.05)
    assert [table.receive()["type"] for _ in range(4)] == ["pong", "error", "pong", "pong"]
