"""One person's socket at one table: their messages, in order, and the answers."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

import orjson

from deste.errors import DesteError
from deste.games.base import Json
from deste.live.commit_loop import LiveTable
from deste.room.accounts.errors import database_unavailable, signed_out
from deste.room.chat.chat import may_type, send_lines
from deste.room.room import Room
from deste.runtime import limits
from deste.store import players
from deste.store.errors import Unavailable
from deste.store.players import Player
from deste.tables import commands
from deste.web.errors import describe, invalid_json, server_error
from deste.web.pages.assets import VERSION
from deste.web.socket.messages import Act, Ping, Say, as_move, parse
from deste.web.socket.protocol import Wire

logger = logging.getLogger(__name__)

#: Reading stops while this many messages wait their turn.
_MOST_WAITING = 32
_NUMBERS = count()
_CLOSE_CODES = {"table_not_found": 4404, "too_many_sockets": 1013, "database_unavailable": 1013}


class Session:
    __slots__ = (
        "_busy",
        "_inbox",
        "_language",
        "_live",
        "_number",
        "_paused",
        "_room",
        "blocked",
        "ended",
        "on_end",
        "player",
        "player_id",
        "send",
        "social",
        "token",
        "wire",
    )

    def __init__(self, room: Room, wire: Wire, token: str | None, language: str, social: bool) -> None:
        self._room = room
        self.token = token
        self._number = next(_NUMBERS)
        self._language = language
        self.player: Player | None = None
        self._live: LiveTable | None = None
        self._inbox: list[bytes | None] = []
        #: Whether the socket is entering or a message is being answered. Later ones wait in the inbox.
        self._busy = True
        self._paused = False
        self.wire = wire
        self.send = wire.send
        self.player_id: str | None = None
        self.social = social
        self.blocked: frozenset[str] = frozenset()
        self.ended = False
        self.on_end: Callable[[Session], None] | None = None

    def enter(self, live: LiveTable | Exception) -> None:
        try:
            if isinstance(live, Exception):
                self._turn_away(live)
            elif self._room.registry.ready_for(live, self.player_id):
                self._sit_down(live)
            else:
                self._room.tasks.spawn(self._enter_later(live))
        except Exception as cause:
            self._turn_away(cause)

    def received(self, data: bytes | None) -> None:
        self._inbox.append(data)
        if self._busy:
            if len(self._inbox) >= _MOST_WAITING and not self._paused:
                self._paused = True
                self.wire.transport.pause_reading()
            return
        self._busy, room = True, self._room
        if data and b'"act"' in data and room.pulse.takes_moves:
            # Played one after another, moves find their code in the processor's caches.
            room.database.append.just_before(self._start_move)
        else:
            room.tasks.spawn(self._answer_all())

    def disconnected(self) -> None:
        self.ended = True
        if self._live:
            self._room.registry.dismiss(self._live, self)
        if self.on_end:
            self.on_end(self)

    async def identify_again(self) -> None:
        """The player was renamed, muted, banned or signed out, here or on another server."""
        await identify(self._room, [self])
        if self.player is None:
            self._inbox.clear()
            self.wire.close(4401, "signed out")
        else:
            self._greet()

    async def _enter_later(self, live: LiveTable) -> None:
        try:
            await self._room.registry.prepare_for(live, self.player_id)
            self._sit_down(live)
        except Exception as cause:
            self._turn_away(cause)

    def _sit_down(self, live: LiveTable) -> None:
        self._live = live
        if not self.ended:
            self._room.registry.admit(live, self)
            if self.social:
                self._greet()
                self._room.chat.history.submit(live.table.setup.id, self._show_history)
                return
        self._carry_on()

    def _show_history(self, lines: list[Json] | Exception) -> None:
        assert self._live
        if isinstance(lines, Exception):
            self._turn_away(lines)
        else:
            send_lines(self, self._live.table, lines)
            self._carry_on()

    def _turn_away(self, cause: Exception) -> None:
        code = self._refuse(cause)
        self.wire.close(_CLOSE_CODES.get(code, 1011), code)

    def _greet(self) -> None:
        if self.social and self._live:
            player = self.player
            person = player and {"id": player.id, "name": player.name, "guest": player.guest}
            free_text = bool(player and may_type(player, self._live.table))
            self.send(orjson.dumps({"type": "hello", "version": VERSION, "player": person, "free_text": free_text}))

    def _start_move(self) -> None:
        move = self._inbox and self._inbox[0] and as_move(self._inbox[0])
        if move and self.player and self._live:
            self._live.start_move(partial(move.decide, self.player.id), self._end_move)
        else:
            self._end_move(False)

    def _end_move(self, taken: bool | Exception) -> None:
        if taken is not False:
            del self._inbox[:1]
        if isinstance(taken, Exception):
            self._refuse(taken)
        self._carry_on()

    def _carry_on(self) -> None:
        if self._inbox or self._paused:
            self._room.tasks.spawn(self._answer_all())
        else:
            self._busy = False

    async def _answer_all(self) -> None:
        """What arrived before a disconnection is still played."""
        while self._inbox:
            try:
                await self._answer(self._inbox.pop(0))
            except Exception as cause:
                self._refuse(cause)
                # Refusals need no waiting, so a flood of them would otherwise keep the event loop.
                await asyncio.sleep(0)
        self._busy = False
        if self._paused and not self.ended:
            self._paused = False
            self.wire.transport.resume_reading()

    async def _answer(self, data: bytes | None) -> None:
        room, live, player = self._room, self._live, self.player
        assert live
        room.limits.spend(limits.MESSAGES, self._number)
        if data is None:
            raise invalid_json()
        message = parse(data)
        if type(message) is Act and player:
            try:
                await live.run(partial(message.decide, player.id))
            except DesteError as error:
                # An away seat is played at a bot's pace, so its owner's click is often too late. They are back anyway.
                if error.code in ("stale_turn", "not_your_turn"):
                    await live.run(partial(commands.back, player=player.id))
                raise
            room.limits.refund(limits.MESSAGES, self._number)
        elif isinstance(message, Ping):
            self.send(b'{"type":"pong"}')
        elif isinstance(message, Say):
            if player is None:
                raise signed_out()
            await room.chat.say(live, player, message.text, message.phrase)
        else:
            await live.run(partial(message.decide, player.id if player else None))

    def _refuse(self, cause: Exception) -> str:
        if isinstance(cause, DesteError):
            error = cause
        elif isinstance(cause, Unavailable):
            error = database_unavailable()
        else:
            logger.error("socket_fault", exc_info=cause)
            error = server_error()
        self.send(orjson.dumps({"type": "error", **describe(error, self._language)}))
        return error.code


async def identify(room: Room, sessions: Sequence[Session]) -> None:
    """Find whose sockets these are. Someone banned is nobody."""
    known = [session for session in sessions if session.token]
    found = await room.accounts.authenticate_all([session.token for session in known if session.token])
    for session, player in zip(known, found, strict=True):
        session.player = None if player is None or player.banned else player
    if readers := [(session, session.player.id) for session in known if session.social and session.player]:
        blocked = await room.database.look_up(players.blocked_by_each, [player_id for _, player_id in readers])
        for session, player_id in readers:
            session.blocked = frozenset(blocked.get(player_id, ()))
