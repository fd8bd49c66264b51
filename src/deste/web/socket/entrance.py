"""Seating new sockets at their tables, a batch at a time.

After a restart everyone is here at once. Each batch shares its queries, and those who are in play on between batches.
"""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

from deste.live.commit_loop import LiveTable
from deste.room.room import Room
from deste.store.batch import Batcher
from deste.web.socket.session import Session, identify

_AT_ONCE, _RUSH = 128, 12
#: In a rush, the longest that a batch waits for the connections that are still coming in.
_ACCEPT_SECONDS = 0.1


class Arrival(NamedTuple):
    session: Session
    table_id: str


class Entrance:
    def __init__(self, room: Room, identified: Callable[[Session], None]) -> None:
        """`identified` is told of each socket once its player is known, and may refuse it."""
        self._room = room
        self._identified = identified
        self._queue: Batcher[Arrival, LiveTable] = Batcher(self._find_tables, most=_AT_ONCE)
        self._arrivals = 0

    def add(self, session: Session, table_id: str) -> None:
        self._arrivals += 1
        self._queue.submit(Arrival(session, table_id), session.enter)

    async def _find_tables(self, arrivals: list[Arrival]) -> list[LiveTable | Exception]:
        if len(arrivals) == _AT_ONCE:
            self._room.rush.note()
        if len(arrivals) >= _RUSH:
            await self._let_more_in()
        await identify(self._room, [session for session, _ in arrivals])
        refusals: dict[Session, Exception] = {}
        for session, _ in arrivals:
            try:
                self._identified(session)
            except Exception as refusal:
                refusals[session] = refusal
        tables = await self._room.registry.get_all(
            table_id for session, table_id in arrivals if session not in refusals
        )
        return [refusals.get(session) or tables[table_id] for session, table_id in arrivals]

    async def _let_more_in(self) -> None:
        """The system queues only some thousands of connections. Any more must try again, a second or more later."""
        until, seen = time.monotonic() + _ACCEPT_SECONDS, 0
        while self._arrivals > seen and time.monotonic() < until:
            seen = self._arrivals
            await asyncio.sleep(0)
