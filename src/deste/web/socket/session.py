"""One person's socket at one table: their messages, in order, and the answers."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from itertools import count

import orjson

from deste.errors import DesteError
from deste.room import limits
from deste.room.chat import may_type
from deste.room.errors import database_unavailable, signed_out
from deste.room.live.table import LiveTable
from deste.room.room import Room
from deste.room.table import commands
from deste.store import players
from deste.store.errors import Unavailable
from deste.store.players import Player
from deste.web.assets import VERSION
from deste.web.errors import describe, invalid_json, server_error
from deste.web.socket.requests import Act, Ping, Say, as_move, parse
from deste.web.socket.wire import Wire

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
        "_player",
        "_room",
        "_token",
        "blocked",
        "ended",
        "on_end",
        "player_id",
        "send",
        "social",
        "wire",
    )

    def __init__(self, room: Room, wire: Wire, token: str | None, language: str, social: bool) -> None:
        self._room = room
        self._token = token
        self._number = next(_NUMBERS)
        self._language = language
        self._player: Player | None = None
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

    def start(self, table_id: str, identified: Callable[["Session"], None]) -> None:
        self._room.tasks.spawn(self._enter(table_id, identified))

    def received(self, data: bytes | None) -> None:
        self._inbox.append(data)
        if self._busy:
            if len(self._inbox) >= _MOST_WAITING and not self._paused:
                self._paused = True
                self.wire.transport.pause_reading()
            return
        self._busy, room = True, self._room
        if data and b'"act"' in data and room.pulse.takes_moves:
            # Played one after another, moves cost a third of what each does between two system calls.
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
        await self._identify()
        if self._player is None:
            self._inbox.clear()
            self.wire.close(4401, "signed out")
        else:
            self._greet()

    async def _identify(self) -> None:
        player = await self._room.accounts.authenticate(self._token) if self._token else None
        self._player = None if player is None or player.banned else player
        if self._player and self.social:
            self.blocked = frozenset(await self._room.database.look_up(players.blocked_by, self._player.id))

    async def _enter(self, table_id: str, identified: Callable[["Session"], None]) -> None:
        registry = self._room.registry
        try:
            await self._identify()
            self.player_id = self._player.id if self._player else None
            if not self.ended:
                identified(self)
            live = await registry.get(table_id)
            await registry.prepare_for(live, self.player_id)
            self._live = live
            if not self.ended:
                registry.admit(live, self)
                if self.social:
                    self._greet()
                    await self._room.chat.send_history(live, self)
        except Exception as cause:
            code = self._refuse(cause)
            self.wire.close(_CLOSE_CODES.get(code, 1011), code)
        else:
            await self._answer_all()

    def _greet(self) -> None:
        if self.social and self._live:
            player = self._player
            person = player and {"id": player.id, "name": player.name, "guest": player.guest}
            free_text = bool(player and may_type(player, self._live.table))
            self.send(orjson.dumps({"type": "hello", "version": VERSION, "player": person, "free_text": free_text}))

    def _start_move(self) -> None:
        move = self._inbox and self._inbox[0] and as_move(self._inbox[0])
        if move and self._player and self._live:
            self._live.start_move(partial(move.decide, self._player.id), self._end_move)
        else:
            self._end_move(False)

    def _end_move(self, taken: bool | Exception) -> None:
        if taken is not False:
            del self._inbox[:1]
        if isinstance(taken, Exception):
            self._refuse(taken)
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
        room, live, player = self._room, self._live, self._player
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
