"""The regular work that keeps tables current: taking over from dead servers, snapshots, and closing the forgotten."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from deste.errors import Refusal
from deste.live.commit_loop import CommitLoop
from deste.live.heartbeat import Heartbeat
from deste.live.presence import EXCHANGE_SECONDS
from deste.live.registry import Registry
from deste.live.table import LiveTable
from deste.live.timers import Timers
from deste.runtime.tasks import Tasks
from deste.store import cluster, snapshots, tables
from deste.store.database import Database
from deste.store.engine import chunks
from deste.store.snapshots import Snapshot
from deste.tables import snapshot
from deste.tables.commands import Close

T = TypeVar("T")

CLOSE_AFTER_MS = 7 * 24 * 3600_000
SNAPSHOT_SECONDS = 10
#: A table this new needs no stamp to stay in the lobby.
_FRESH_MS = 60_000
_AT_ONCE = 200
#: Taking a snapshot costs about as much as folding this many entries.
_WORTH_A_SNAPSHOT = 2
_SNAPSHOTS_AT_ONCE, _REST_SECONDS = 50, 0.05


class Upkeep:
    def __init__(
        self, database: Database, heartbeat: Heartbeat, commits: CommitLoop, timers: Timers, registry: Registry
    ) -> None:
        self._database = database
        self._heartbeat = heartbeat
        self._commits = commits
        self._timers = timers
        self._registry = registry
        #: Ours to run, but not loaded yet.
        self._adopted: set[str] = set()
        #: Where someone has been since the last stamp.
        self._visited: set[str] = set()
        self._disturbed = False
        heartbeat.on_adopted.append(self.adopt)
        heartbeat.on_disturbance.append(lambda: setattr(self, "_disturbed", True))

    def start(self, tasks: Tasks) -> None:
        tasks.repeat(0.25, self._recover)
        tasks.repeat(0.25, self._stamp_visited)
        tasks.repeat(1, self._registry.let_go_of_idle)
        tasks.repeat(SNAPSHOT_SECONDS, self.take_snapshots)
        tasks.repeat(180, self._note_attended)
        tasks.repeat(600, self.forget_snapshots)
        if self._database.shared:
            tasks.repeat(EXCHANGE_SECONDS, self._registry.presence.exchange)
            tasks.repeat(3, self._poll)

    def adopt(self, table_ids: Iterable[str]) -> None:
        """Load these soon, and keep them going with nobody there."""
        self._adopted.update(table_ids)

    def note_visit(self, live: LiveTable) -> None:
        if self._heartbeat.now() - live.table.setup.created_at > _FRESH_MS:
            self._visited.add(live.id)

    async def follow_points(self) -> None:
        await _each(self._registry.held.values(), self._registry.follow_points)

    async def take_snapshots(self) -> None:
        """Of the tables in play that have moved on since their last one."""
        for some in chunks(list(self._registry.held.values()), _SNAPSHOTS_AT_ONCE):
            moved = {
                live: Snapshot(live.id, live.table.seq, snapshot.VERSION, snapshot.dump(live.table))
                for live in some
                if live.leading
                and live.table.status == "playing"
                and live.table.seq >= live.snapshot_seq + _WORTH_A_SNAPSHOT
            }
            if moved:
                await self._database.write(snapshots.save, list(moved.values()))
                for live, taken in moved.items():
                    live.snapshot_seq = taken.seq
                await asyncio.sleep(_REST_SECONDS)

    async def forget_snapshots(self) -> None:
        after: str | None = ""
        while after is not None:
            after = await self._database.write(snapshots.forget_finished, after, _AT_ONCE)
            await asyncio.sleep(_REST_SECONDS)

    async def close_expired(self) -> None:
        cutoff = self._heartbeat.now() - CLOSE_AFTER_MS

        async def expire(table_id: str) -> None:
            live = await self._registry.get(table_id)
            if live.table.at < cutoff and not live.attended:
                await self._commits.submit(live, Close("expired"))
            else:
                await self._database.write(tables.touch, [table_id], self._heartbeat.now())

        while idle := await self._database.read(tables.idle_since, cutoff, _AT_ONCE):
            await asyncio.gather(*map(expire, idle))

    async def _recover(self) -> None:
        """After an outage, or when a server has come or gone, anything may have been missed."""
        if self._disturbed:
            self._disturbed = False
            try:
                self.adopt(await self._database.read(cluster.kept_by, self._heartbeat.server_id))
                await _each(self._registry.held.values(), self._refresh)
            except BaseException:
                self._disturbed = True
                raise
        await _each(self._adopted, self._take_over)

    async def _refresh(self, live: LiveTable) -> None:
        self._registry.presence.changed(live)
        await self._commits.catch_up(live)
        if live.watchers.by_player:
            await self._registry.follow_points(live)
            if self._heartbeat.clocks_from > max(live.shown_at, live.table.since):
                live.show_again()

    async def _take_over(self, table_id: str) -> None:
        live = await self._registry.get(table_id)
        self._adopted.discard(table_id)
        live.leading = True
        self._timers.set(live)

    async def _poll(self) -> None:
        """The backstop for notices that were never sent, as when a server dies just after a commit."""
        shared = (live for live in self._registry.held.values() if live.watchers.elsewhere is not None)
        await _each(shared, self._commits.catch_up)

    async def _note_attended(self) -> None:
        self._visited.update(table_id for table_id, live in self._registry.held.items() if live.attended)

    async def _stamp_visited(self) -> None:
        """A few each time, as after a restart there are thousands."""
        if visited := [self._visited.pop() for _ in range(min(len(self._visited), _AT_ONCE))]:
            await self._database.write(tables.touch, visited, self._heartbeat.now())


async def _each(items: Iterable[T], work: Callable[[T], Awaitable[object]]) -> None:
    """A few at a time, so that moves are not kept waiting."""
    for some in chunks(list(items), _AT_ONCE):
        with suppress(Refusal):
            await asyncio.gather(*map(work, some))
