"""All of a server's sockets: who may open one, and keeping track of them."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import ExitStack
from urllib.parse import parse_qs

from starlette.requests import cookie_parser

from deste.encoding import encode
from deste.errors import DesteError
from deste.live.loading import no_such_table
from deste.room.room import Room
from deste.runtime import limits, metrics
from deste.store.engine import chunks
from deste.web import auth
from deste.web.cookies import token_in
from deste.web.errors import cross_site, describe, invalid_field, status_of
from deste.web.i18n import language_of
from deste.web.server.addresses import Addresses
from deste.web.server.proxy_advice import ProxyAdvice
from deste.web.socket.protocol import Outbox, WebSocket, is_handshake, refuse
from deste.web.socket.session import Session

PING_SECONDS = 15
_PATH = re.compile(r"/api/(?:me|tables/([^/?]+))/socket(?:\?(.*))?")


class Sockets:
    def __init__(self, room: Room, addresses: Addresses, proxy_advice: ProxyAdvice) -> None:
        self._proxy_advice = proxy_advice
        self._room = room
        self._addresses = addresses
        self._outbox = Outbox()
        self.sessions: set[Session] = set()
        room.heartbeat.on_player_changed.append(self._player_changed)
        room.settings.on_change.append(lambda _: self._settings_changed())
        room.tasks.repeat(PING_SECONDS, self._check_alive)
        metrics.SOCKETS.set_function(lambda: len(self.sessions))

    def accept(self, transport: asyncio.Transport, path: str, headers: Mapping[str, str]) -> None:
        """Take over a connection that has asked for a WebSocket."""
        peer = (transport.get_extra_info("peername") or ("",))[0]
        self._proxy_advice.look_at(peer, headers)
        cookies = cookie_parser(headers["cookie"]) if "cookie" in headers else {}
        language = language_of(headers, cookies)
        address = self._addresses.client(peer, [headers.get("x-forwarded-for", "")])
        token = auth.bearer(headers)
        try:
            self._room.limits.spend(limits.REQUESTS, address)
            if not (route := _PATH.fullmatch(self._addresses.without_prefix(path))):
                raise no_such_table()
            if not is_handshake(headers):
                raise invalid_field({"type": "missing"}, ["Sec-WebSocket-Key"])
            if not token and (token := token_in(cookies, self._room)) and not self._addresses.is_own_page(headers):
                raise cross_site()
            self._room.limits.open_socket(address, limits.SOCKETS_AT_ADDRESS)
        except DesteError as error:
            refuse(transport, status_of(error), encode({"error": describe(error, language)}))
            return
        social = bool(route[2]) and "social" in parse_qs(route[2])
        session = Session(self._room, WebSocket(transport, headers, self._outbox), token, language, social=social)
        self._room.tasks.spawn(self._serve(session, route[1], address))

    def close_all(self) -> None:
        for session in self.sessions:
            session.socket.shutdown()

    async def _serve(self, session: Session, table_id: str | None, address: str) -> None:
        rate_limits = self._room.limits
        self.sessions.add(session)
        with ExitStack() as at_the_end:
            at_the_end.callback(self.sessions.remove, session)
            at_the_end.callback(rate_limits.close_socket, address)
            try:
                await session.identify()
                if session.player_id:
                    rate_limits.open_socket(session.player_id, limits.SOCKETS_OF_PLAYER)
                    at_the_end.callback(rate_limits.close_socket, session.player_id)
                await (session.attend(table_id) if table_id else session.wait_for_news())
            except Exception as cause:
                session.turn_away(cause)

    def _player_changed(self, player_id: str) -> None:
        for session in self.sessions:
            if session.player_id == player_id:
                self._room.tasks.spawn(session.identify_again())

    def _settings_changed(self) -> None:
        for session in self.sessions:
            session.follow_settings()

    async def _check_alive(self) -> None:
        for some in chunks(list(self.sessions), 100):
            for session in some:
                session.socket.check_alive()
            await asyncio.sleep(0.005)
