"""The tables that this server has in memory: taking them up, adding their watchers, and letting them go."""

import asyncio
from contextlib import suppress

from deste.encoding import to_json
from deste.errors import Refusal
from deste.live import loading
from deste.live.commit_loop import CommitLoop
from deste.live.heartbeat import Heartbeat
from deste.live.notices import MOVES, Notices
from deste.live.presence import Presence
from deste.live.table import LiveTable
from deste.live.timers import Timers
from deste.live.watchers import Watcher
from deste.runtime import metrics
from deste.runtime.ids import is_id, new_id
from deste.runtime.tasks import Tasks
from deste.store import log
from deste.store.batch import Batcher
from deste.store.database import Connection, Database
from deste.store.errors import Unavailable
from deste.store.log import Append, Effect
from deste.tables import timing
from deste.tables.commands import Resume
from deste.tables.decide import new_points
from deste.tables.entries import Opened
from deste.tables.fold import open_table
from deste.tables.state import Table

_LOADS_AT_ONCE = 128


class Registry:
    def __init__(
        self,
        database: Database,
        heartbeat: Heartbeat,
        commits: CommitLoop,
        timers: Timers,
        notices: Notices,
        tasks: Tasks,
    ) -> None:
        self._database = database
        self._heartbeat = heartbeat
        self._commits = commits
        self._timers = timers
        self._notices = notices
        self.held: dict[str, LiveTable] = {}
        self.presence = Presence(database, heartbeat, notices, timers, self.held)
        #: After a restart every table is asked for at once. Those that are back play on while the rest load.
        self._load: Batcher[str, LiveTable] = Batcher(self._load_all, most=_LOADS_AT_ONCE)
        self._open: Batcher[tuple[Opened, Effect | None], LiveTable] = Batcher(self._open_all)
        self._unwatched: set[LiveTable] = set()
        commits.on_shown.append(self._shown)
        notices.handlers[MOVES] = lambda table_id: tasks.spawn(self._follow_moves(table_id))
        metrics.TABLES.set_function(lambda: len(self.held))

    async def open(self, entry: Opened, also: Effect | None = None) -> LiveTable:
        """Commit a new table, with `also` in its transaction, and hold it for its maker, who is about to ask for it."""
        return await self._open((entry, also))

    def open_within(self, conn: Connection, table_id: str, entry: Opened) -> Table:
        """Add a new table in the caller's transaction. It is loaded when someone asks for it."""
        table, _ = open_table(table_id, entry)
        log.append(conn, [self._first_append(table, entry)])
        return table

    async def get(self, table_id: str) -> LiveTable:
        """The table, with all that any server has committed to it. It stays in memory for a while yet."""
        if live := self.held.get(table_id):
            live.used_at = self._heartbeat.now()
            if live.behind or self._database.shared:
                await self._commits.catch_up(live)
            return live
        if not is_id(table_id):
            raise loading.no_such_table()
        return await self._load(table_id)

    async def watch(self, live: LiveTable, watcher: Watcher) -> None:
        """Send the table's state, now and after each change."""
        self._unwatched.discard(live)
        # With the database away they can still look, and the clocks start again when it is back.
        with suppress(Refusal, Unavailable):
            await self.follow_points(live)
            returning = live.table.seat_of(watcher.player_id) is not None and live.dormant
            if returning and timing.owes_time(live.table, self._heartbeat.time()):
                await self._commits.submit(live, Resume())
        self._unwatched.discard(live)
        live.add_watcher(watcher)
        self.presence.changed(live)
        self._timers.set(live)

    def unwatch(self, live: LiveTable, watcher: Watcher) -> None:
        live.remove_watcher(watcher)
        self.presence.changed(live)
        if not live.watchers.by_player:
            live.used_at = self._heartbeat.now()
            self._unwatched.add(live)

    async def follow_points(self, live: LiveTable) -> None:
        if new_points(live.table, self._commits.points):
            await self._commits.submit(live, self._commits.points)

    async def show_new_names(self, live: LiveTable) -> None:
        # After the round in progress, which may be reading the old name.
        await self._commits.catch_up(live)
        before = dict(live.people)
        await loading.read_details(self._database, [(live, live.table)])
        if live.people != before:
            live.show_again()

    async def let_go_of_idle(self) -> None:
        idle_since = self._heartbeat.now() - timing.GRACE_MS
        for live in [live for live in self._unwatched if live.used_at < idle_since]:
            if not (live.requests or live in self._timers.working or live.table.needs_nobody):
                self._timers.cancel(live)
                self._unwatched.remove(live)
                del self.held[live.id]
                self.presence.changed(live)

    async def _follow_moves(self, table_id: str) -> None:
        """Another server's moves are no use of the table, or this one would hold it for the whole match."""
        if live := self.held.get(table_id):
            await self._commits.catch_up(live)

    def _shown(self, live: LiveTable, before: Table, mine: bool) -> None:
        if self.held.get(live.id) is not live:
            # It was let go while it caught up.
            return
        live.leading = mine or not self._database.shared
        self._timers.set(live)
        if mine:
            self._notices.tell_holders(MOVES, live)
        if live.table.lineup is not before.lineup and live.table.seats != before.seats:
            self.presence.changed(live)

    def _first_append(self, table: Table, entry: Opened, also: Effect | None = None) -> Append:
        effects = (also, self._commits.effect_of(None, table))
        return Append(table.setup.id, 0, to_json(entry), [effect for effect in effects if effect])

    async def _open_all(self, asks: list[tuple[Opened, Effect | None]]) -> list[LiveTable | Exception]:
        made = [LiveTable(self._heartbeat, open_table(new_id(), entry)[0]) for entry, _ in asks]
        appends = [self._first_append(live.table, *ask) for live, ask in zip(made, asks, strict=True)]
        answers = list(zip(made, await self._database.append(appends), strict=True))
        await loading.read_details(self._database, [(live, live.table) for live, won in answers if won is True])
        return [answer if isinstance(answer, Exception) else self._hold(live) for live, answer in answers]

    async def _load_all(self, table_ids: list[str]) -> list[LiveTable | Exception]:
        """An id may come twice, or be that of a table which the last batch loaded."""
        found: dict[str, LiveTable | Exception] = {key: self.held[key] for key in table_ids if key in self.held}
        missing = list(set(table_ids) - found.keys())
        found.update(zip(missing, await loading.load(self._database, self._heartbeat, missing), strict=True))
        loaded = {key: self._hold(live) for key, live in found.items() if isinstance(live, LiveTable)}
        if self._database.shared:
            await self.presence.exchange()
            # Until now no other server had a reason to send notices of these tables.
            await asyncio.gather(*map(self._commits.catch_up, loaded.values()))
        found.update(loaded)
        return [found[table_id] for table_id in table_ids]

    def _hold(self, live: LiveTable) -> LiveTable:
        """A new table can be loaded before its maker gets here. Then the first copy stands."""
        if live.id not in self.held:
            self.held[live.id] = live
            self._unwatched.add(live)
            self.presence.changed(live)
            if live.table.needs_nobody or live.table.status == "waiting":
                self._timers.set(live)
        self.held[live.id].used_at = self._heartbeat.now()
        return self.held[live.id]
