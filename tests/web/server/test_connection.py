"""A connection ends whatever its client does, and a request is read however the network cuts it."""

import asyncio
import resource
import socket
from contextlib import suppress
from functools import partial

import pytest
import uvicorn
from starlette.requests import Request
from starlette.responses import Response
from uvicorn.server import ServerState

from deste.web.server import connection, listening
from deste.web.socket import protocol
from tests.support.room import until

GET = b"GET /%b HTTP/1.1\r\nHost: room\r\n\r\n"
LARGE = 2_000_000
HANDSHAKE = GET[:-2] % b"" + b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Key: AAAA\r\n\r\n"


async def app(scope, receive, send):
    match scope["path"]:
        case "/large":
            response = Response(b"x" * LARGE)
        case "/refused":
            response = Response(status_code=413)
        case "/slow":
            await asyncio.sleep(connection.WAIT_SECONDS * 2.5)
            response = Response("late")
        case _:
            response = Response(b"got " + await Request(scope, receive).body())
    await response(scope, receive, send)


class Client:
    """One end of a socket pair, at whose other end is a `Connection`."""

    def __init__(self):
        self.loop = asyncio.get_running_loop()
        self.socket, self.served = socket.socketpair()
        self.socket.setblocking(False)
        config = uvicorn.Config(app, log_config=None, ws="none", proxy_headers=False)
        options = {"config": config, "server_state": ServerState(), "app_state": {}}
        self.new_connection = partial(connection.Connection, self._upgrade, **options)

    def _upgrade(self, transport, path, headers):
        self.websocket = protocol.WebSocket(transport, headers, protocol.Outbox())

    def is_dropped(self):
        return self.served.fileno() == -1

    async def send(self, data):
        with suppress(ConnectionError):
            await self.loop.sock_sendall(self.socket, data)
        await asyncio.sleep(0.001)

    async def read_until(self, wanted):
        data = b""
        while wanted not in data:
            more = await asyncio.wait_for(self.loop.sock_recv(self.socket, 65536), 20)
            assert more, data
            data += more
        return data


@pytest.fixture
async def client():
    client = Client()
    with client.socket, client.served:
        yield client


@pytest.fixture
async def connected(client):
    await client.loop.connect_accepted_socket(client.new_connection, client.served)
    return client


@pytest.fixture
def _impatient(monkeypatch):
    monkeypatch.setattr(connection, "WAIT_SECONDS", 0.05)
    monkeypatch.setattr(protocol, "_CLOSE_SECONDS", 0.05)


@pytest.mark.parametrize(
    ("first", "then_for_ever"),
    [
        (b"", b""),
        (b"\r\n\r\n", b""),
        (GET % b"", b"\r\n"),
        (GET % b"" + b"GET / HT", b""),
        (b"GET / HTTP/1.1\r\nX-Slow: ", b"x"),
        (b"POST /refused HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n", b"x"),
        (GET % b"large", b""),
        (b"GET /large HTTP/1.0\r\n\r\n", b""),
        (GET % b"large", GET % b"large"),
        (GET % b"large" + b"nonsense", b""),
    ],
    ids=[
        "silent",
        "blank",
        "blanks",
        "half-a-second",
        "slow-head",
        "after-413",
        "unread",
        "unread-closing",
        "pipelined",
        "unread-400",
    ],
)
async def test_a_connection_that_gets_nowhere_is_dropped(_impatient, connected, first, then_for_ever):
    await connected.send(first)
    async with asyncio.timeout(4):
        while not connected.is_dropped():
            await connected.send(then_for_ever)


@pytest.mark.parametrize("goodbye", ["frame", "half-close"])
async def test_a_socket_that_says_goodbye_and_never_reads_is_dropped(_impatient, connected, goodbye):
    connected.served.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    await connected.send(HANDSHAKE)
    connected.websocket.send(b"x" * 100_000)
    connected.websocket.flush()
    await connected.send(b"\x88\x80\0\0\0\0") if goodbye == "frame" else connected.socket.shutdown(socket.SHUT_WR)
    await until(connected.is_dropped)


async def test_a_slow_answer_is_waited_for(_impatient, connected):
    await connected.send(GET % b"slow")
    assert b" 200 " in await connected.read_until(b"late")


async def test_a_reader_that_keeps_reading_is_waited_for(connected):
    await connected.send(GET % b"large")
    (served,) = connected.new_connection.keywords["server_state"].connections
    await until(served.transport.get_write_buffer_size)
    before = served.transport.get_write_buffer_size()
    while served.transport.get_write_buffer_size() == before:
        await connected.loop.sock_recv(connected.socket, 65536)
        await asyncio.sleep(0)
    served._check_progress(before)
    assert not served.transport.is_closing()


@pytest.mark.parametrize("offer", [b"h2c", b"h2c, TLS/1.0", b"websocket"])
@pytest.mark.parametrize("cut", [1, 7, 70, 1000])
async def test_a_request_that_offers_another_protocol_keeps_its_body(connected, offer, cut):
    head = b"POST / HTTP/1.1\r\nHost: room\r\nConnection: Upgrade\r\nUpgrade: %b\r\n" % offer
    both = head + b"Content-Length: 3\r\n\r\none" + head + b"Transfer-Encoding: chunked\r\n\r\n3\r\ntwo\r\n0\r\n\r\n"
    for start in range(0, len(both), cut):
        await connected.send(both[start : start + cut])
    assert b"got one" in await connected.read_until(b"got two")


async def test_a_body_does_not_count_as_head(connected):
    await connected.send(b"POST / HTTP/1.1\r\nContent-Length: 50003\r\n\r")
    await connected.send(b"\n" + b"x" * 50_000 + b"end")
    assert b" 200 " in await connected.read_until(b"end")


async def test_accepting_goes_on_after_a_failure(client, monkeypatch):
    outcomes = [OSError(22, "The specified network name is no longer available"), (client.served, None)]

    async def accept(listener):
        outcome = outcomes.pop(0) if outcomes else await asyncio.Future()
        if isinstance(outcome, OSError):
            raise outcome
        return outcome

    monkeypatch.setattr(client.loop, "sock_accept", accept)
    accepting = asyncio.create_task(listening.accept_for_ever(client.served, client.new_connection))
    await client.send(GET % b"")
    assert b" 200 " in await client.read_until(b"got ")
    accepting.cancel()


def test_open_files_are_raised_where_infinity_is_reported_but_refused(monkeypatch):
    limit = [256, resource.RLIM_INFINITY]

    def as_on_macos(_, wanted):
        if not 0 < wanted[0] <= 24576:
            raise ValueError("current limit exceeds maximum limit")
        limit[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limit))
    monkeypatch.setattr(resource, "setrlimit", as_on_macos)
    listening.allow_many_sockets()
    assert limit[0] > 16000
