"""One WebSocket connection: the handshake, frames and closing. `websockets` parses; this does the input and output."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from struct import Struct
from typing import Self

from websockets import protocol
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.utils import accept_key

from deste.runtime import metrics

MAX_MESSAGE = 4096
#: A reader is dropped once this much waits for it, beyond what the system buffers.
MAX_UNSENT = 256 * 1024
_CLOSE_SECONDS = 5
#: Reading stops while this many messages wait their turn.
_MOST_WAITING = 32
_ACCEPTED = (
    b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %b\r\n\r\n"
)
_REFUSED = (
    b"HTTP/1.1 %d %b\r\nContent-Type: application/json\r\nContent-Length: %d\r\nSec-WebSocket-Version: 13\r\n"
    b"Connection: close\r\n\r\n%b"
)
# The first two bytes of a frame: a whole text message, and a masked payload of up to 125 bytes.
_WHOLE_TEXT, _MASKED, _SHORT = 0x81, 0x80, 125
_CLOSE, _PING, _PONG = 0x88, 0x89, 0x8A
_SHORT_HEADER, _HEADER, _LONG_HEADER = (Struct(form).pack for form in ("!BB", "!BBH", "!BBQ"))
#: What a close frame usually holds: no code, 1000 (done) or 1001 (the tab is going).
_GOODBYES = (b"", (1000).to_bytes(2), (1001).to_bytes(2))


def is_handshake(headers: Mapping[str, str]) -> bool:
    return headers.get("sec-websocket-version") == "13" and len(headers.get("sec-websocket-key", "")) == 24


def refuse(transport: asyncio.Transport, status: int, body: bytes) -> None:
    transport.write(_REFUSED % (status, HTTPStatus(status).phrase.encode(), len(body), body))
    transport.close()


class Outbox:
    """Writes frames together once the event loop has dealt with what was ready.

    A system call between every two moves would push the interpreter out of the processor's caches each time.
    """

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._sockets: list[WebSocket] = []

    def add(self, socket: "WebSocket") -> None:
        if not self._sockets:
            self.loop.call_soon(self._flush)
        self._sockets.append(socket)

    def _flush(self) -> None:
        sockets, self._sockets = self._sockets, []
        for socket in sockets:
            socket.flush()


class WebSocket(asyncio.Protocol):
    """Iterate over it for its text messages, with `None` for a binary one."""

    def __init__(self, transport: asyncio.Transport, headers: Mapping[str, str], outbox: Outbox) -> None:
        self.transport = transport
        self._received: list[bytes | None] = []
        self._reader: asyncio.Future[None] | None = None
        self._outbox = outbox
        self._parser: protocol.Protocol | None = None
        #: Whether everything so far came as one whole short frame at a time, so that the parser holds nothing.
        self._aligned = True
        self._open = True
        self._parts = b""
        self._text = True
        self._silences = 0
        transport.set_protocol(self)
        transport.set_write_buffer_limits(MAX_UNSENT)
        self._due = False
        #: What the outbox has yet to write. The handshake's answer goes with the first frame, which saves a packet.
        self._unsent = _ACCEPTED % accept_key(headers["sec-websocket-key"]).encode()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes | None:
        while not self._received:
            if not self._open:
                raise StopAsyncIteration
            self._reader = self._outbox.loop.create_future()
            await self._reader
        if len(self._received) == _MOST_WAITING and self._open:
            self.transport.resume_reading()
        return self._received.pop(0)

    def send(self, message: bytes, opcode: int = _WHOLE_TEXT) -> None:
        if not self._open:
            return
        # A server's frame is only a length and the payload, so a broadcast is not encoded again for each reader.
        size = len(message)
        if size <= _SHORT:
            header = _SHORT_HEADER(opcode, size)
        else:
            header = _HEADER(opcode, 126, size) if size < 65536 else _LONG_HEADER(opcode, 127, size)
        self._unsent += header + message
        if not self._due:
            self._due = True
            self._outbox.add(self)

    def flush(self) -> None:
        unsent, self._unsent, self._due = self._unsent, b"", False
        if unsent and not self.transport.is_closing():
            self.transport.write(unsent)

    def close(self, code: int, reason: str = "") -> None:
        """Messages that have not been read yet are dropped."""
        self._received.clear()
        if self._open:
            self._protocol().send_close(code, reason)
            self._write_control()

    def check_alive(self) -> None:
        """Called at intervals: ping after one without a word, and drop after three."""
        self._silences += 1
        if self._silences > 3:
            self._drop()
        elif self._silences > 1:
            self.send(b"", _PING)

    def shutdown(self) -> None:
        self.close(1012, "restarting")
        self.transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = False
        if self._parser:
            # Its generator refers back to it, which would leave both to the cycle collector.
            self._parser.parser.close()
        self._wake_reader()

    def eof_received(self) -> None:
        self._hang_up()

    def pause_writing(self) -> None:
        metrics.DROPPED_READERS.inc()
        self._drop()

    def data_received(self, data: bytes) -> None:
        self._silences = 0
        size = len(data) - 6
        self._aligned = self._aligned and 0 <= size <= _SHORT and data[1] == _MASKED | size and data[0] >= 0x80
        # Nearly every move arrives like this, and the general parser would cost as much as playing it.
        if self._aligned and self._open:
            payload = apply_mask(data[6:], data[2:6])
            if data[0] == _WHOLE_TEXT:
                self._receive(payload)
                return
            if data[0] == _PONG:
                return
            if data[0] == _CLOSE and payload in _GOODBYES:
                self.send(payload, _CLOSE)
                self.flush()
                self._hang_up()
                return
        parser = self._protocol()
        parser.receive_data(data)
        for frame in parser.events_received():
            if isinstance(frame, Frame) and frame.opcode <= Opcode.BINARY:
                self._take_frame(frame)
        if parser.writes:
            self._write_control()

    def _take_frame(self, frame: Frame) -> None:
        if frame.opcode is not Opcode.CONT:
            self._text, self._parts = frame.opcode is Opcode.TEXT, b""
        self._parts += frame.data
        if frame.fin and self._open:
            self._receive(self._parts if self._text else None)

    def _receive(self, message: bytes | None) -> None:
        if message is not None and not message.isascii():
            try:
                message.decode()
            except UnicodeDecodeError:
                self.close(1007, "not UTF-8")
                return
        self._received.append(message)
        if len(self._received) == _MOST_WAITING:
            self.transport.pause_reading()
        self._wake_reader()

    def _wake_reader(self) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    def _protocol(self) -> protocol.Protocol:
        self._parser = self._parser or protocol.Protocol(protocol.SERVER, max_size=MAX_MESSAGE)
        return self._parser

    def _write_control(self) -> None:
        parser = self._protocol()
        self.flush()
        # RuntimeError is uvloop's word for a transport that has just been lost.
        with suppress(RuntimeError):
            for data in parser.data_to_send():
                # A half-close, so that the peer still reads the reason while it is in the middle of sending.
                self.transport.write(data) if data else self.transport.write_eof()
        if self._open and parser.state is not protocol.OPEN:
            self._open = False
            asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self.transport.abort)

    def _hang_up(self) -> None:
        self._open = False
        # Closing waits until what is unsent has been read, which may be never.
        if self.transport.get_write_buffer_size():
            asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self.transport.abort)
        self.transport.close()

    def _drop(self) -> None:
        self._open = False
        self.transport.abort()
