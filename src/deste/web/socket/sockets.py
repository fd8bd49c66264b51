"""All of a server's sockets: who may open one, and keeping track of them."""

import asyncio
import re
from collections.abc import Mapping
from urllib.parse import parse_qs

import orjson
from starlette.requests import cookie_parser

from deste.errors import DesteError
from deste.room.accounts.errors import no_such_table
from deste.room.room import Room
from deste.runtime import limits, metrics
from deste.store.engine import chunks
from deste.web import auth
from deste.web.errors import cross_site, describe, invalid_field, status_of
from deste.web.i18n import language_of
from deste.web.server.addresses import Addresses
from deste.web.socket.entrance import Entrance
from deste.web.socket.protocol import Outbox, Wire, is_handshake, refuse
from deste.web.socket.session import Session

PING_SECONDS = 15
_PATH = re.compile(r"/api/tables/([^/?]+)/socket(?:\?(.*))?")


class Hub:
    def __init__(self, room: Room, addresses: Addresses) -> None:
        self._room = room
        self._addresses = addresses
        self._outbox = Outbox()
        self._entrance = Entrance(room, self._identified)
        #: Each with its client's address.
        self._sessions: dict[Session, str] = {}
        self._by_player: dict[str, list[Session]] = {}
        room.pulse.on_player_changed.append(self._player_changed)
        room.tasks.repeat(PING_SECONDS, self._check_alive)
        metrics.SOCKETS.set_function(lambda: self.sockets)

    @property
    def sockets(self) -> int:
        return len(self._sessions)

    def accept(self, transport: asyncio.Transport, path: str, headers: Mapping[str, str]) -> None:
        """Take over a connection that has asked for a WebSocket."""
        peer = (transport.get_extra_info("peername") or ("",))[0]
        cookies = cookie_parser(headers["cookie"]) if "cookie" in headers else {}
        language = language_of(headers, cookies)
        address = self._addresses.client(peer, [headers.get("x-forwarded-for", "")])
        token = auth.bearer(headers)
        try:
            self._room.limits.spend(limits.REQUESTS, address)
            if not (route := _PATH.fullmatch(path)):
                raise no_such_table()
            if not is_handshake(headers):
                raise invalid_field({"type": "missing"}, ["Sec-WebSocket-Key"])
            if not token and (token := cookies.get(auth.COOKIE)) and not self._addresses.is_own_page(headers):
                raise cross_site()
            self._room.limits.open_socket(address, limits.SOCKETS_AT_ADDRESS)
        except DesteError as error:
            refuse(transport, status_of(error), orjson.dumps({"error": describe(error, language)}))
            return
        wire = Wire(transport, headers, self._outbox)
        session = wire.listener = Session(
            self._room, wire, token, language, social=bool(route[2]) and "social" in parse_qs(route[2])
        )
        self._sessions[session] = address
        session.on_end = self._ended
        self._entrance.add(session, route[1])

    def close_all(self) -> None:
        for session in list(self._sessions):
            session.wire.shutdown()

    def _identified(self, session: Session) -> None:
        session.player_id = session.player and session.player.id
        if session.player_id and not session.ended:
            self._room.limits.open_socket(session.player_id, limits.SOCKETS_OF_PLAYER)
            self._by_player.setdefault(session.player_id, []).append(session)

    def _ended(self, session: Session) -> None:
        self._room.limits.close_socket(self._sessions.pop(session))
        if session.player_id and session in (own := self._by_player.get(session.player_id, [])):
            self._room.limits.close_socket(session.player_id)
            own.remove(session)
            if not own:
                del self._by_player[session.player_id]

    def _player_changed(self, player_id: str) -> None:
        for session in self._by_player.get(player_id, ()):
            self._room.tasks.spawn(session.identify_again())

    async def _check_alive(self) -> None:
        for some in chunks(list(self._sessions), 100):
            for session in some:
                session.wire.check_alive()
            await asyncio.sleep(0.005)
