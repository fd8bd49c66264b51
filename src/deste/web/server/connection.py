"""Uvicorn's HTTP connection, with limits on a request's head and on waiting, and a direct way to the table's socket."""

import asyncio
from collections.abc import Callable
from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 32 * 1024
#: How long a client has to send its next request, or to read some more of an answer.
WAIT_SECONDS = 30
_MOST_PIPELINED = 1000

#: Takes over a transport, given the request's path and its headers in lower case.
Upgrade = Callable[[asyncio.Transport, str, dict[str, str]], None]


class Connection(HttpToolsProtocol):
    """One timer runs for as long as it is open. A finished answer starts it again; nothing the client sends does."""

    _timer: asyncio.TimerHandle

    def __init__(self, upgrade: Upgrade, **uvicorn_options: Any) -> None:
        super().__init__(**uvicorn_options)
        self._upgrade = upgrade
        #: Both are about the request being read, and the size is 0 once its head has been accepted.
        self._in_head, self._head_bytes = True, 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._head_bytes += len(data) if self._in_head else 0
        try:
            self._parse(data)
            valid = len(self.pipeline) <= _MOST_PIPELINED
        except HttpParserError:
            valid = False
        if self._head_bytes > MAX_HEAD:
            self.send_400_response("A request's address and headers may be 32 KB at most.")
        elif not valid:
            self.send_400_response("That is not a valid HTTP request.")

    def on_headers_complete(self) -> None:
        self._head_bytes = len(self.url) + sum([len(name) + len(value) + 4 for name, value in self.headers])
        if self._head_bytes > MAX_HEAD:
            raise HttpParserError
        self._in_head, self._head_bytes = False, 0
        if not self._offers_another_protocol():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._in_head = True
        if not self._offers_another_protocol():
            super().on_message_complete()

    def on_response_complete(self) -> None:
        if self in self.connections:
            self._timer.cancel()
            self._wait()
        super().on_response_complete()
        if self.pipeline:
            # Uvicorn has just resumed reading, which would let requests pile up faster than they are answered.
            self.flow.pause_reading()

    def _should_upgrade_to_ws(self) -> bool:
        return self.parser.get_method() == b"GET"

    def handle_websocket_upgrade(self) -> None:
        headers: dict[str, str] = {}
        for raw_name, raw_value in self.headers:
            name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
            between = "; " if name == "cookie" else ", "
            headers[name] = headers[name] + between + value if name in headers else value
        self._upgrade(self.transport, self.url.decode("latin-1"), headers)
        # After a refusal the connection is still this object's, until the client has read it.
        if not self.transport.is_closing():
            self.connections.discard(self)
            self._timer.cancel()
        # The parser refers back to this object, which would leave both to the cycle collector.
        del self.parser

    def _parse(self, data: bytes) -> None:
        while data:
            try:
                return self.parser.feed_data(data)
            except HttpParserUpgrade as stop:
                if self._should_upgrade():
                    return self.handle_websocket_upgrade()
                if not self._offers_another_protocol():
                    return None
                # The parser stops at the head of such a request, so it is read again without the offer.
                data = self._head_without_offer() + data[stop.args[0] :]
                self.parser = HttpRequestParser(self)
        return None

    def _offers_another_protocol(self) -> bool:
        """As Java and curl offer HTTP/2, with `Upgrade: h2c`."""
        return self.parser.should_upgrade() and self.parser.get_method() != b"CONNECT" and not self._should_upgrade()

    def _head_without_offer(self) -> bytes:
        first = b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        return b"\r\n".join([first, *(b"%b: %b" % line for line in self.headers if line[0] != b"upgrade"), b"\r\n"])

    def _wait(self) -> None:
        self._timer = self.loop.call_later(WAIT_SECONDS, self._check_progress, self.transport.get_write_buffer_size())

    def _check_progress(self, unsent_before: int) -> None:
        unsent = self.transport.get_write_buffer_size()
        # With nothing to write, an unanswered request is the room's turn. Reading its body has a limit of its own.
        if unsent != unsent_before if unsent else self.cycle and not self.cycle.response_complete:
            self._wait()
        else:
            # Closing would wait, for ever, until what is unsent had been read.
            self.transport.abort()
