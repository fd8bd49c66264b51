"""A new connection until its first bytes. A table's socket goes straight to the hub, and the rest to uvicorn.

After a restart every player knocks at once, and setting up uvicorn's protocol for each would double the wait.
"""

import asyncio
import re
import time
from typing import Any, cast

from deste.web.server.connection import HEAD_SECONDS, MAX_HEAD, Connection, Upgrade

# Only the plainest form. Uvicorn reads any other, and ends at the same place if it is a handshake.
_REQUEST = re.compile(r"GET (/api/tables/[!-~]+) HTTP/1\.1\r\n((?:[A-Za-z0-9-]+: [ -~]*[!-~]\r\n)+)\r\n")


def read_handshake(data: bytes) -> tuple[str, dict[str, str]] | None:
    """The path and headers of a whole request for a WebSocket."""
    if len(data) > MAX_HEAD or not (request := _REQUEST.fullmatch(data.decode("latin-1"))):
        return None
    headers: dict[str, str] = {}
    for line in request[2][:-2].split("\r\n"):
        name, _, value = line.partition(": ")
        headers[name.lower()] = value.lstrip()
    plain = len(headers) == request[2].count("\n") and headers.keys().isdisjoint(
        ("content-length", "transfer-encoding")
    )
    upgrades = headers.get("connection", "").lower() in ("upgrade", "keep-alive, upgrade")
    return (request[1], headers) if plain and upgrades and headers.get("upgrade", "").lower() == "websocket" else None


class Doorways:
    def __init__(self, upgrade: Upgrade) -> None:
        self.upgrade = upgrade
        #: The connections that have sent nothing yet, with when they were made.
        self.silent: dict[asyncio.Transport, float] = {}

    def open(self, **uvicorn_options: Any) -> "Doorway":
        return Doorway(self, uvicorn_options)

    async def close_silent(self) -> None:
        made_before = time.monotonic() - HEAD_SECONDS
        for transport in [transport for transport, made in self.silent.items() if made < made_before]:
            transport.close()


class Doorway(asyncio.Protocol):
    __slots__ = ("_doorways", "_transport", "_uvicorn_options")

    def __init__(self, doorways: Doorways, uvicorn_options: dict[str, Any]) -> None:
        self._doorways = doorways
        self._uvicorn_options = uvicorn_options

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._doorways.silent[self._transport] = time.monotonic()

    def connection_lost(self, exc: Exception | None) -> None:
        self._doorways.silent.pop(self._transport, None)

    def data_received(self, data: bytes) -> None:
        doorways, transport = self._doorways, self._transport
        doorways.silent.pop(transport, None)
        if handshake := read_handshake(data):
            doorways.upgrade(transport, *handshake)
            return
        connection = Connection(doorways.upgrade, **self._uvicorn_options)
        transport.set_protocol(connection)
        connection.connection_made(transport)
        connection.data_received(data)
