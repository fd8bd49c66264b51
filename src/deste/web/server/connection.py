"""Uvicorn's HTTP connection, with limits on a request's head and a direct way to the table's socket."""

import asyncio
import re
from collections.abc import Callable
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 32 * 1024
HEAD_SECONDS = 30
# Java and curl offer HTTP/2 this way, and the parser would skip the body of a request that does.
_HTTP2_OFFER = re.compile(rb"\r\nupgrade:[ \t]*h2c[ \t]*(?=\r\n)", re.IGNORECASE)

#: Takes over a transport, given the request's path and its headers in lower case.
Upgrade = Callable[[asyncio.Transport, str, dict[str, str]], None]


class Connection(HttpToolsProtocol):
    def __init__(self, upgrade: Upgrade, **uvicorn_options: Any) -> None:
        super().__init__(**uvicorn_options)
        self._upgrade = upgrade
        #: `None` while a body is being read.
        self._head_bytes: int | None = 0
        self._head_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            head, blank, rest = data.partition(b"\r\n\r\n")
            self._head_bytes += len(head)
            if self._head_bytes > MAX_HEAD:
                self.send_400_response("A request's address and headers may be 32 KB at most.")
                return
            if b"h2c" in head:
                data = _HTTP2_OFFER.sub(b"", head + blank) + rest
            if not blank:
                self._await_head()
        super().data_received(data)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._stop_waiting()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def _should_upgrade_to_ws(self) -> bool:
        return self.scope["method"] == "GET"

    def handle_websocket_upgrade(self) -> None:
        self.connections.discard(self)
        headers: dict[str, str] = {}
        for raw_name, raw_value in self.headers:
            name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        self._upgrade(self.transport, self.url.decode("latin-1"), headers)
        # The parser refers back to this object, which would leave both to the cycle collector.
        del self.parser

    def _await_head(self) -> None:
        self._head_timer = self._head_timer or self.loop.call_later(HEAD_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None
