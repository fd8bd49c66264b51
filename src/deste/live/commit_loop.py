"""The one way in which a table changes, whoever asks:

    command → the table's deque → decide (pure) → append (committed) → one view a seat → sockets

One loop serves all tables, in rounds. Nothing else moves a table on, so nothing needs a lock.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from itertools import islice

from msgspec import Struct

from deste.encoding import to_json
from deste.games.base import Events
from deste.live.heartbeat import Heartbeat, database_unavailable
from deste.live.loading import read_details
from deste.live.table import LiveTable, Request
from deste.runtime import metrics
from deste.store import log
from deste.store.batch import settle
from deste.store.database import Database
from deste.store.errors import Unavailable
from deste.store.log import Append, Effect
from deste.tables.commands import Command, FollowPoints
from deste.tables.decide import decide, new_points
from deste.tables.entries import read_entry
from deste.tables.fold import apply
from deste.tables.state import Table

logger = logging.getLogger(__name__)

#: A commit costs as much as many moves, so while several tables are moving, rounds start this far apart.
ROUND_SECONDS = 0.008
_TABLES_A_ROUND = 500

#: What else must be written when a table is opened, or its lineup changes from the first position to the second.
EffectOf = Callable[[Table | None, Table], Effect | None]


class _Change(Struct, frozen=True):
    live: LiveTable
    table: Table
    events: Events
    #: `None` for new point values, and for another server's entry.
    request: Request | None = None


class CommitLoop:
    def __init__(self, database: Database, heartbeat: Heartbeat, effect_of: EffectOf) -> None:
        self._database = database
        self._heartbeat = heartbeat
        self.effect_of = effect_of
        #: The room's point values, which a table takes before any other command.
        self.points = FollowPoints(-1, {})
        #: Told of each position that was shown, with the one before it and whether this server made the entry.
        self.on_shown: list[Callable[[LiveTable, Table, bool], object]] = []
        #: The tables with work for the next round, each with those who wait for it to catch up.
        self._next: dict[LiveTable, list[asyncio.Future[bool]]] = {}
        self._work = asyncio.Event()
        self._new_future: Callable[[], asyncio.Future[bool]] = asyncio.get_running_loop().create_future

    def submit(
        self, live: LiveTable, command: Command, player: str | None = None, also: Effect | None = None
    ) -> asyncio.Future[bool]:
        """Resolves once the entry is committed, with `also` in its transaction, and shown. False if it needed none."""
        if not self._heartbeat.takes_moves:
            raise database_unavailable()
        done = self._new_future()
        live.requests.append(Request(command, player, also, done))
        self._schedule(live)
        return done

    def catch_up(self, live: LiveTable) -> asyncio.Future[bool]:
        """Resolves once the table has all that any server has committed to it."""
        done = self._new_future()
        self._schedule(live).append(done)
        return done

    async def run(self) -> None:
        while await self._work.wait():
            started = time.monotonic()
            tables = {live: self._next.pop(live) for live in list(islice(self._next, _TABLES_A_ROUND))}
            try:
                await self._round(tables)
            except Exception as error:
                for live, waiters in tables.items():
                    self._fail(live, waiters, error)
            for live in tables:
                if live.requests:
                    self._schedule(live)
            if not self._next:
                self._work.clear()
            await asyncio.sleep(started + ROUND_SECONDS - time.monotonic() if 1 < len(tables) < _TABLES_A_ROUND else 0)

    def _schedule(self, live: LiveTable) -> list[asyncio.Future[bool]]:
        if not self._next:
            self._work.set()
        return self._next.setdefault(live, [])

    async def _round(self, tables: dict[LiveTable, list[asyncio.Future[bool]]]) -> None:
        """Decide the first command of each table, commit them together, then show them."""
        read = {live: waiters for live, waiters in tables.items() if waiters or live.behind}
        if read:
            await self._read_logs(read)
        decided = [found for live in tables if live.requests and (found := self._decide(live, live in read))]
        if not decided:
            return
        started = time.perf_counter()
        answers = await self._database.append([append for append, _ in decided])
        metrics.count_commit(time.perf_counter() - started, answers.count(True), answers.count(False))
        committed = []
        for (_, change), won in zip(decided, answers, strict=True):
            if isinstance(won, Unavailable):
                self._fail(change.live, [], won)
            elif isinstance(won, Exception):
                # Nothing was written, and the cause may be this sender's alone, such as a ban.
                settle(change.live.requests.popleft().done, won)
            elif won:
                committed.append(change)
            else:
                # Another server took that place in the log. The command is decided again after its entry.
                change.live.behind = True
        await self._show(committed, mine=True)

    def _decide(self, live: LiveTable, just_read: bool) -> tuple[Append, _Change] | None:
        """The entry for the table's first request, or for new point values. A request that needs none is answered."""
        table, request = live.table, None if new_points(live.table, self.points) else live.requests[0]
        command, player, also = (
            (request.command, request.player, request.also) if request else (self.points, None, None)
        )
        answer: bool | Exception = False
        try:
            if entry := decide(table, command, player, self._heartbeat.time(), live.gone):
                after, events = apply(table, entry)
                effects = [also] if also else []
                if after.lineup is not table.lineup and (effect := self.effect_of(table, after)):
                    effects.append(effect)
                return Append(live.id, after.seq, to_json(entry), effects), _Change(live, after, events, request)
        except Exception as error:
            answer = error
        if self._database.shared and not just_read:
            # The sender may have seen a later position, through another server.
            live.behind = True
        else:
            settle(live.requests.popleft().done, answer)
        return None

    async def _read_logs(self, tables: dict[LiveTable, list[asyncio.Future[bool]]]) -> None:
        """Take in what other servers appended, or what a commit of unknown outcome did."""
        tails = await self._database.look_up(log.tails, [(live.id, live.table.seq) for live in tables])
        changes = []
        for live, lines in zip(tables, tails, strict=True):
            table, live.behind = live.table, False
            try:
                for line in lines:
                    table, events = apply(table, read_entry(line))
                    changes.append(_Change(live, table, events))
            except Exception as error:
                self._fail(live, tables[live], error)
        await self._show(changes, mine=False)
        for waiters in tables.values():
            for waiter in waiters:
                settle(waiter, True)

    async def _show(self, changes: Sequence[_Change], *, mine: bool) -> None:
        unread = [(change.live, change.table) for change in changes if change.live.lacks_details(change.table)]
        await read_details(self._database, unread)
        for change in changes:
            live, before = change.live, change.live.table
            try:
                live.show(change.table, change.events)
            except Exception:
                # The entry is committed, and the other tables of the round must still be shown theirs.
                logger.exception("table_fault", extra={"table": live.id})
            for listener in self.on_shown:
                listener(live, before, mine)
            if change.request:
                settle(live.requests.popleft().done, True)

    def _fail(self, live: LiveTable, waiters: list[asyncio.Future[bool]], error: Exception) -> None:
        """A write that failed may have been committed all the same, so the log is read before the table goes on."""
        live.behind = True
        if isinstance(error, Unavailable) and live.requests:
            self._heartbeat.write_failed(error)
        for waiter in waiters:
            settle(waiter, error)
        while live.requests:
            settle(live.requests.popleft().done, error)
