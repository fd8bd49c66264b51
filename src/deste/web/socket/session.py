"""One person's socket, at one table or on another page: their messages, in order, and the answers."""

import asyncio
import logging
from contextlib import nullcontext

from deste.encoding import encode
from deste.errors import DesteError, Refusal
from deste.live.bot_moves import SEARCHING_LEVEL
from deste.live.heartbeat import database_unavailable
from deste.live.table import LiveTable
from deste.room import access
from deste.room.accounts.errors import signed_out
from deste.room.accounts.standing import in_good_standing, refusal_to_enter
from deste.room.chat.chat import may_type, send_lines
from deste.room.room import Room
from deste.runtime import limits
from deste.store import players
from deste.store.errors import Unavailable
from deste.store.players import Player
from deste.tables.commands import Act, Back
from deste.web.errors import describe, server_error
from deste.web.pages.assets import VERSION
from deste.web.room_notices import notices_for
from deste.web.socket.messages import ClientMessage, Ping, Say, parse
from deste.web.socket.protocol import WebSocket

logger = logging.getLogger(__name__)

_CLOSE_CODES = {"table_not_found": 4404, "too_many_sockets": 1013, "database_unavailable": 1013}
_CLOSE_CODES |= dict.fromkeys(("unauthorized", "banned", "members_only"), 4401) | {"event_in_progress": 4403}


class Session:
    def __init__(self, room: Room, socket: WebSocket, token: str | None, language: str, *, social: bool) -> None:
        self._room = room
        self._token = token
        self._language = language
        self._live: LiveTable | None = None
        self._identified = False
        self.socket = socket
        self.send = socket.send
        self.social = social
        self.player: Player | None = None
        self.player_id: str | None = None
        self.blocked: frozenset[str] = frozenset()

    async def identify(self) -> None:
        """Find whose socket this is. With no token it is a spectator's, but a token must be good."""
        room = self._room
        player = in_good_standing(await room.accounts.authenticate(self._token)) if self._token else None
        if refusal := refusal_to_enter(room.settings.current, player):
            raise refusal
        self.player, self._identified = player, True
        if player:
            self.player_id = player.id
            if self.social:
                self.blocked = await room.database.look_up(players.unheard_by, player.id)

    async def identify_again(self) -> None:
        """The player was renamed, muted, banned or signed out, here or on another server."""
        try:
            await self.identify()
        except Refusal as refusal:
            self.player = None
            self.turn_away(refusal)
        else:
            self._greet()

    def follow_settings(self) -> None:
        """The room may now be for members only, or have a new announcement."""
        if self._identified and (refusal := refusal_to_enter(self._room.settings.current, self.player)):
            self.turn_away(refusal)
        else:
            self._greet()

    async def attend(self, table_id: str) -> None:
        """Show the table and answer messages until the socket closes. What arrived before that is still played."""
        room = self._room
        live = self._live = await access.table_for(room, self.player, table_id, "watch")
        await room.registry.watch(live, self)
        try:
            if live.table.seat_of(self.player_id) is not None:
                room.upkeep.note_visit(live)
                if live.table.status != "over" and any(seat.level == SEARCHING_LEVEL for seat in live.table.seats):
                    room.workers.wake()
            if self.social:
                self._greet()
                send_lines(self, live.table, await room.chat.history(live.id))
            with room.visitors.page(self.player_id, self.send) if self.social and self.player_id else nullcontext():
                await self._answer_all(live)
        finally:
            room.registry.unwatch(live, self)

    async def wait_for_news(self) -> None:
        """For a page that is not a table. Its socket says that the player is here, and only listens."""
        if self.player_id is None:
            raise signed_out()
        self.socket.flush()
        with self._room.visitors.page(self.player_id, self.send):
            async for _ in self.socket:
                self.socket.close(1008, "this socket takes no messages")

    def turn_away(self, cause: Exception) -> None:
        code = self._refuse(cause)
        self.socket.close(_CLOSE_CODES.get(code, 1011), code)

    async def _answer_all(self, live: LiveTable) -> None:
        rate_limits, key = self._room.limits, object()
        async for data in self.socket:
            message = None
            try:
                try:
                    message = parse(data)
                finally:
                    # After parsing, so that a refusal says which kind of message it is about.
                    rate_limits.spend(limits.MESSAGES, key)
                await self._answer(live, message)
                if isinstance(message, Act):
                    rate_limits.refund(limits.MESSAGES, key)
            except Exception as cause:
                self._refuse(cause, message.type if message else None)
                # Refusals need no waiting, so a flood of them would otherwise keep the event loop.
                await asyncio.sleep(0)

    async def _answer(self, live: LiveTable, message: ClientMessage) -> None:
        room, player_id = self._room, self.player and self.player.id
        match message:
            case Act():
                try:
                    await room.commits.submit(live, message, player_id)
                except DesteError as error:
                    # An away seat is played at a bot's pace, so its owner's tap is often late. They are back anyway.
                    if error.code in ("stale_turn", "not_your_turn"):
                        await room.commits.submit(live, Back(), player_id)
                    raise
            case Ping():
                self.send(b'{"type":"pong"}')
            case Say():
                if self.player is None:
                    raise signed_out()
                await room.chat.say(live, self.player, message.text, message.phrase)
            case _:
                await room.commits.submit(live, message, player_id)

    def _greet(self) -> None:
        if self.social and self._live:
            player = self.player
            person = player and {"id": player.id, "name": player.name, "guest": player.guest}
            free_text = bool(player and may_type(player, self._live.table))
            hello = {"type": "hello", "version": VERSION, "player": person, "free_text": free_text}
            self.send(encode(hello | {"notices": notices_for(player, self._room.settings.current, self._language)}))

    def _refuse(self, cause: Exception, about: str | None = None) -> str:
        if isinstance(cause, DesteError):
            error = cause
        elif isinstance(cause, Unavailable):
            error = database_unavailable()
        else:
            logger.error("socket_fault", exc_info=cause)
            error = server_error()
        self.send(encode({"type": "error", "about": about, **describe(error, self._language)}))
        return error.code
