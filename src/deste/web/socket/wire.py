"""One WebSocket connection: the handshake, frames and closing. `websockets` parses; this does the input and output."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Protocol, cast

from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from deste.room import metrics

MAX_MESSAGE = 4096
#: A reader is dropped once this much waits for it, beyond what the system buffers.
MAX_UNSENT = 256 * 1024
_CLOSE_SECONDS = 5


class Refused(Exception):
    """Answer the handshake with this status and JSON body."""

    def __init__(self, status: int, body: bytes) -> None:
        self.status = status
        self.body = body


class Listener(Protocol):
    def received(self, data: bytes | None) -> None:
        """A whole text message, or `None` for a binary one."""

    def disconnected(self) -> None: ...


#: Given the wire, the path, the headers in lower case and the peer's address. May raise `Refused`.
Accept = Callable[["Wire", str, Mapping[str, str], str], Listener]


class Wire(asyncio.Protocol):
    __slots__ = (
        "_accept",
        "_connections",
        "_listener",
        "_open",
        "_parser",
        "_parts",
        "_silences",
        "_text",
        "transport",
    )
    transport: asyncio.Transport

    def __init__(self, accept: Accept, server_state: Any, **_: object) -> None:
        self._accept = accept
        self._connections: set[object] = server_state.connections
        self._parser = ServerProtocol(max_size=MAX_MESSAGE)
        self._listener: Listener | None = None
        self._open = False
        self._parts = b""
        self._text = True
        self._silences = 0

    def send(self, message: bytes) -> None:
        if not self._open:
            return
        # A server's text frame is only a length and the text, so a broadcast is not encoded again for each reader.
        size = len(message)
        if size < 126:
            header = (0x8100 | size).to_bytes(2)
        else:
            header = (0x817E << 16 | size).to_bytes(4) if size < 65536 else (0x817F << 64 | size).to_bytes(10)
        try:
            self.transport.write(header + message)
        except RuntimeError:
            # uvloop's word for a transport that has just been lost.
            self._open = False

    def close(self, code: int, reason: str = "") -> None:
        if self._open:
            self._parser.send_close(code, reason)
            self._flush()

    def check_alive(self) -> None:
        """Called at intervals: ping after one without a word, and drop after three."""
        self._silences += 1
        if self._silences > 3:
            self._drop()
        elif self._silences > 1 and self._open:
            self._parser.send_ping(b"")
            self._flush()

    def shutdown(self) -> None:
        """Uvicorn is stopping."""
        self.close(1012, "restarting")
        self.transport.abort() if self.transport.get_write_buffer_size() else self.transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(MAX_UNSENT)
        self._connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = False
        self._connections.discard(self)
        # The parser's generator refers back to it, which would leave both to the cycle collector.
        self._parser.parser.close()
        listener, self._listener = self._listener, None
        if listener:
            listener.disconnected()

    def pause_writing(self) -> None:
        metrics.DROPPED_READERS.inc()
        self._drop()

    def data_received(self, data: bytes) -> None:
        self._silences = 0
        parser = self._parser
        parser.receive_data(data)
        for event in parser.events_received():
            if isinstance(event, Frame):
                self._take_frame(event)
            elif isinstance(event, Request):
                self._shake_hands(event)
        if parser.writes:
            self._flush()

    def _take_frame(self, frame: Frame) -> None:
        if frame.opcode > Opcode.BINARY:
            return
        if frame.opcode is not Opcode.CONT:
            self._text, self._parts = frame.opcode is Opcode.TEXT, b""
        self._parts += frame.data
        if frame.fin and self._listener:
            self._listener.received(self._parts if self._text else None)

    def _shake_hands(self, request: Request) -> None:
        response = self._parser.accept(request)
        if response.status_code == 101:
            headers: dict[str, str] = {}
            for key, value in request.headers.raw_items():
                key = key.lower()
                headers[key] = f"{headers[key]}, {value}" if key in headers else value
            try:
                peer = self.transport.get_extra_info("peername") or ("",)
                self._listener = self._accept(self, request.path, headers, peer[0])
            except Refused as refusal:
                response = self._parser.reject(refusal.status, refusal.body.decode())
                del response.headers["Content-Type"]
                response.headers["Content-Type"] = "application/json"
        self._parser.send_response(response)
        self._flush()

    def _flush(self) -> None:
        self._open = self._parser.state is State.OPEN
        with suppress(RuntimeError):
            for data in self._parser.data_to_send():
                # A half-close, so that the peer still reads the reason while it is in the middle of sending.
                self.transport.write(data) if data else self.transport.write_eof()
        if not self._open:
            asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self.transport.abort)

    def _drop(self) -> None:
        self._open = False
        self.transport.abort()
