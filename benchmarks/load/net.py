"""The least HTTP and WebSocket that a client needs. A library's client costs more a move than the servers do."""

import asyncio
import base64
import itertools
import os
import time
from collections.abc import Callable
from typing import Any, cast

import httptools
import msgspec
from websockets.frames import apply_mask  # type: ignore[attr-defined]

HOST = "127.0.0.1"
TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
HTTP_CONNECTIONS = 32
#: Servers close an idle connection after five seconds.
_IDLE_SECONDS = 2
_MASK = os.urandom(4)
_KEY = base64.b64encode(os.urandom(16)).decode()
# Linux takes long to find a free port once one address has used half of them.
_SOURCES = itertools.cycle([(f"127.0.0.{number}", 0) for number in range(2, 66)])


class LoadError(Exception):
    """The server refused or dropped something that it should have served."""


class _Response:
    def __init__(self) -> None:
        self.body = b""
        self.complete = False

    def on_body(self, part: bytes) -> None:
        self.body += part

    def on_message_complete(self) -> None:
        self.complete = True


class Http:
    """JSON requests over a few kept connections."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._slots = asyncio.Semaphore(HTTP_CONNECTIONS)
        self._idle: list[tuple[float, asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def call(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        content = b"" if body is None else msgspec.json.encode(body)
        head = f"{method} {path} HTTP/1.1\r\nHost: {HOST}:{self._port}\r\n{bearer(token)}"
        head += f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n" if content else "\r\n"
        response = _Response()
        parser = httptools.HttpResponseParser(cast(Any, response))
        async with self._slots:
            reader, writer = await self._connection()
            try:
                writer.write(head.encode() + content)
                while not response.complete:
                    if not (data := await reader.read(65536)):
                        raise ConnectionResetError(f"{method} {path} got no answer")
                    parser.feed_data(data)
            except BaseException:
                writer.close()
                raise
            self._idle.append((time.monotonic(), reader, writer))
        if parser.get_status_code() >= 300:
            raise LoadError(f"{method} {path}: {parser.get_status_code()} {response.body.decode()}")
        return msgspec.json.decode(response.body)

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[2].close()

    async def _connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if self._idle and (self._idle[-1][0] < time.monotonic() - _IDLE_SECONDS or self._idle[-1][1].at_eof()):
            self.close()
        return self._idle.pop()[1:] if self._idle else await asyncio.open_connection(HOST, self._port)


def bearer(token: str | None) -> str:
    return f"Authorization: Bearer {token}\r\n" if token else ""


class Socket(asyncio.Protocol):
    """A WebSocket that hands each message to a function. None of the servers splits a message into frames."""

    transport: asyncio.Transport

    def __init__(self, on_message: Callable[[bytes], None], on_lost: Callable[[str], None]) -> None:
        self._on_message = on_message
        self._on_lost: Callable[[str], None] | None = on_lost
        self._unread = b""
        self._upgraded = False

    async def open(self, port: int, path: str, token: str | None = None) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, port, local_addr=next(_SOURCES))
        self.transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {_KEY}\r\nSec-WebSocket-Version: 13\r\n{bearer(token)}\r\n".encode()
        )

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self.transport.write(b"%c%b%b%b" % (0x80 | opcode, length, _MASK, apply_mask(payload, _MASK)))

    def close(self) -> None:
        self._on_lost = None
        if hasattr(self, "transport") and not self.transport.is_closing():
            self.send((1000).to_bytes(2), CLOSE)
            self.transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost(f"the connection was lost ({exc or 'closed by the server'})")

    def data_received(self, data: bytes) -> None:
        data, at = self._unread + data, 0
        if not self._upgraded and b"\r\n\r\n" in data:
            if not data.startswith(b"HTTP/1.1 101"):
                return self._lost(f"the socket was refused: {data.decode()}")
            self._upgraded, at = True, data.index(b"\r\n\r\n") + 4
        while self._upgraded and at + 2 <= len(data):
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            opcode, payload, at = data[at] & 15, data[start : start + size], start + size
            if opcode <= BINARY:
                self._on_message(payload)
            elif opcode == PING and self._on_lost:
                self.send(payload, PONG)
            elif opcode == CLOSE:
                self._lost(f"the server closed the socket with {int.from_bytes(payload[:2])}")
        self._unread = data[at:]
        return None

    def _lost(self, reason: str) -> None:
        on_lost, self._on_lost = self._on_lost, None
        self.transport.close()
        if on_lost:
            on_lost(reason)
