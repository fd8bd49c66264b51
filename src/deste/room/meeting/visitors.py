"""The players who have a page open on this server. Only comings and goings are written, so staying costs nothing."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice

from deste.room.context import Context
from deste.store import challenges, visits

Send = Callable[[bytes], object]

#: Someone is still here between two pages, and a program between two polls.
STAY_MS, POLLING_STAY_MS = 15_000, 60_000
_TICK_SECONDS = 0.5
#: A server that is only cut off for a while comes back with its people, so their rows are kept this long.
_SILENT_MS = 24 * 3600_000
_FORGET_SECONDS = 600
_AT_ONCE = 200
_REST_SECONDS = 0.02
_NEWS = b'{"type":"challenges"}'


class Visitors:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._pages: dict[str, list[Send]] = {}
        #: Until when those with no page open still count as here.
        self._staying: dict[str, int] = {}
        #: Those who came or went since the last write.
        self._unsaved: set[str] = set()
        self._challenges: set[tuple[str, str, str, str]] = set()
        self._with_challenges: set[str] = set()
        context.heartbeat.on_player_changed.append(self._save_again)

    def start(self) -> None:
        self._context.tasks.repeat(_TICK_SECONDS, self.save)
        self._context.tasks.repeat(_TICK_SECONDS, self.tell_of_challenges)
        self._context.tasks.repeat(_FORGET_SECONDS, self.forget_dead_servers)

    @contextmanager
    def page(self, player_id: str, send: Send) -> Iterator[None]:
        """While it is open the player is here, and it is told whenever their challenges have changed."""
        self.note_poll(player_id, 0)
        self._pages.setdefault(player_id, []).append(send)
        if player_id in self._with_challenges:
            send(_NEWS)
        try:
            yield
        finally:
            self.note_poll(player_id, STAY_MS)
            self._pages[player_id].remove(send)
            if not self._pages[player_id]:
                del self._pages[player_id]

    def note_poll(self, player_id: str, stay_ms: int = POLLING_STAY_MS) -> None:
        if not self._is_here(player_id):
            self._unsaved.add(player_id)
        self._staying[player_id] = max(self._staying.get(player_id, 0), self._context.heartbeat.now() + stay_ms)

    async def save(self) -> None:
        heartbeat = self._context.heartbeat
        now = heartbeat.now()
        for player_id in [player_id for player_id, until in self._staying.items() if until <= now]:
            del self._staying[player_id]
            if player_id not in self._pages:
                self._unsaved.add(player_id)
        while some := list(islice(self._unsaved, _AT_ONCE)):
            self._unsaved.difference_update(some)
            came, went = list(filter(self._is_here, some)), [each for each in some if not self._is_here(each)]
            try:
                await self._context.database.write(visits.note, heartbeat.server_id, came, went, heartbeat.now())
            except Exception:
                self._unsaved.update(some)
                raise
            await asyncio.sleep(_REST_SECONDS)

    async def tell_of_challenges(self) -> None:
        """One small query finds what any server has changed, and what has expired, for everyone who is here."""
        if self._pages:
            found = await self._context.database.look_up(challenges.current, self._context.heartbeat.now())
            if changed := found ^ self._challenges:
                self._challenges, self._with_challenges = found, _players_of(found)
                for player_id in _players_of(changed):
                    for send in self._pages.get(player_id, ()):
                        send(_NEWS)

    async def forget_dead_servers(self) -> None:
        silent_since = self._context.heartbeat.now() - _SILENT_MS
        while await self._context.database.write(visits.forget_servers, silent_since, _AT_ONCE):  # noqa: ASYNC110
            await asyncio.sleep(_REST_SECONDS)

    def _is_here(self, player_id: str) -> bool:
        return player_id in self._pages or player_id in self._staying

    def _save_again(self, player_id: str) -> None:
        """They may have stopped hiding, through this server or another."""
        if self._is_here(player_id):
            self._unsaved.add(player_id)


def _players_of(found: set[tuple[str, str, str, str]]) -> set[str]:
    return {player_id for challenge in found for player_id in challenge[2:]}
