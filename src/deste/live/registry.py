"""The tables that this server has in memory: loading them, keeping them current, and letting them go."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import orjson

from deste.live import loading as stored
from deste.live.bot_moves import SEARCHING_LEVEL
from deste.live.commit_loop import LiveTable
from deste.live.table import GRACE_MS
from deste.live.watchers import Watcher
from deste.room.accounts.errors import Refusal, no_such_table
from deste.room.context import Context
from deste.room.results import finish as projection
from deste.runtime import metrics
from deste.runtime.ids import is_id
from deste.store import cluster, players, tables
from deste.store.batch import Batcher
from deste.store.engine import chunks
from deste.store.log import Append
from deste.tables import commands
from deste.tables.fold import open_table
from deste.tables.state import Entry, Table

CLOSE_AFTER_MS = 7 * 24 * 3600_000
_AT_ONCE = 200
_LOADS_AT_ONCE = 128
#: A table this new needs no stamp to stay in the lobby.
_FRESH_MS = 60_000


class Registry:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.held: dict[str, LiveTable] = {}
        #: After a restart every table is asked for at once. Those that are back play on while the rest load.
        self._load: Batcher[str, LiveTable] = Batcher(self._load_all, most=_LOADS_AT_ONCE)
        #: Batches that are being got ready. However long that takes, none of their tables is let go.
        self._pinned: list[set[str]] = []
        #: Held with no socket open.
        self._unwatched: set[str] = set()
        #: Ours to run, but not loaded yet.
        self._adopted: set[str] = set()
        #: Where someone has come back since the last stamp.
        self._visited: set[str] = set()
        self._disturbed = False
        metrics.TABLES.set_function(lambda: len(self.held))

    def first_append(self, table_id: str, entry: Entry) -> Append:
        return self._first_append(open_table(table_id, entry), entry)

    async def open(self, table_id: str, entry: Entry) -> None:
        table = open_table(table_id, entry)
        await self._context.database.append(self._first_append(table, entry))
        # Its maker is about to ask for it.
        live = LiveTable(self._context, table)
        await live.prepare(live.table)
        self._hold(live).autoplay.arm()

    async def get(self, table_id: str) -> LiveTable:
        """The table, with all that any server has committed to it. It stays in memory for a while yet."""
        if live := self.held.get(table_id):
            await live.sync()
        elif not is_id(table_id):
            raise no_such_table()
        else:
            live = await self._load(table_id)
        live.used_at = self._context.pulse.now()
        return live

    async def get_all(self, table_ids: Iterable[str]) -> dict[str, LiveTable | Exception]:
        """Like `get`, with no task for a table that needs none."""
        found: dict[str, LiveTable | Exception] = {}
        awaited: dict[str, Awaitable[LiveTable]] = {}
        wanted = set(table_ids)
        for table_id in wanted:
            live = self.held.get(table_id)
            if live and not live.may_lag:
                found[table_id] = live
            elif not live and is_id(table_id):
                awaited[table_id] = self._load(table_id)
            else:
                awaited[table_id] = asyncio.create_task(self.get(table_id))
        with self._pinning(wanted):
            for table_id, loading in awaited.items():
                try:
                    found[table_id] = await loading
                except Exception as error:
                    found[table_id] = error
        self._note_use(found.values())
        return found

    async def entries(self, table_id: str) -> list[Entry]:
        lines = await self._context.database.tail((table_id, -1))
        if not lines:
            raise no_such_table()
        return stored.parse_entries(lines)

    def ready_for(self, live: LiveTable, player_id: str | None) -> bool:
        """False if the table needs `prepare_for` before they see it."""
        return not live.behind_settings and not self._wakes(live, player_id)

    async def prepare_for(self, live: LiveTable, player_id: str | None) -> None:
        """Bring a table up to date for someone who is about to see it."""
        # With the database away they can still look, and the clocks start again when it is back.
        with suppress(Refusal):
            await live.follow_settings()
            if self._wakes(live, player_id):
                await live.autoplay.wake()

    def admit(self, live: LiveTable, watcher: Watcher) -> None:
        table = live.table
        live.stage.admit(watcher)
        self._unwatched.discard(table.setup.id)
        live.autoplay.arm()
        if table.seat_of(watcher.player_id) is not None:
            if self._context.pulse.now() - table.setup.created_at > _FRESH_MS:
                self._visited.add(table.setup.id)
            for seat in table.lineup.seats:
                if seat.level == SEARCHING_LEVEL and table.status != "over":
                    self._context.workers.wake()

    def dismiss(self, live: LiveTable, watcher: Watcher) -> None:
        live.stage.dismiss(watcher)
        if not live.stage.audience.by_player:
            live.used_at = self._context.pulse.now()
            self._unwatched.add(live.table.setup.id)

    def adopt(self, table_ids: list[str]) -> None:
        self._adopted.update(table_ids)

    def note_disturbance(self) -> None:
        self._disturbed = True

    async def tend(self) -> None:
        """The frequent chores."""
        self._let_go()
        database, pulse = self._context.database, self._context.pulse
        if self._disturbed:
            self.adopt(await database.read(cluster.kept_by, pulse.server_id))
            self._disturbed = False
            try:
                await self._each(self.held.values(), self._refresh)
            except BaseException:
                self._disturbed = True
                raise
        for some in chunks(list(self._adopted), _AT_ONCE):
            await asyncio.gather(*map(self._take_over, some))

    async def stamp_visited(self) -> None:
        """A few each time, as after a restart there are thousands."""
        if visited := [self._visited.pop() for _ in range(min(len(self._visited), _AT_ONCE))]:
            await self._context.database.write(tables.touch, visited, self._context.pulse.now())

    async def poll(self) -> None:
        """The backstop for notices that were never sent, as when a server dies just after a commit."""
        for some in chunks(list(self.held.values()), _AT_ONCE):
            tails = await asyncio.gather(
                *(self._context.database.tail((live.table.setup.id, live.table.seq)) for live in some)
            )
            await self._each((live for live, tail in zip(some, tails, strict=True) if tail), LiveTable.sync)

    async def follow_settings(self) -> None:
        await self._each(self.held.values(), LiveTable.follow_settings)

    async def read_presence(self, live: LiveTable) -> None:
        if self._context.database.shared:
            live.stage.see_elsewhere(await self._context.peers.present_at(live.table.setup.id))
            live.autoplay.arm()

    async def take_snapshots(self) -> None:
        await stored.take_snapshots(self._context, self.held.values())

    async def forget_snapshots(self) -> None:
        await stored.forget_snapshots(self._context.database)

    async def stamp_attended(self) -> None:
        self._visited.update(table_id for table_id, live in self.held.items() if live.stage.attended)

    async def close_expired(self) -> None:
        database, cutoff = self._context.database, self._context.pulse.now() - CLOSE_AFTER_MS
        while idle := await database.read(tables.idle_since, cutoff, _AT_ONCE):
            await asyncio.gather(*(self._expire(table_id, cutoff) for table_id in idle))

    async def _expire(self, table_id: str, cutoff: int) -> None:
        live = await self.get(table_id)
        if live.table.at < cutoff and not live.stage.attended:
            await live.run(partial(commands.close, reason="expired"))
        else:
            await self._context.database.write(tables.touch, [table_id], self._context.pulse.now())

    def _wakes(self, live: LiveTable, player_id: str | None) -> bool:
        return live.autoplay.owes_time and live.table.seat_of(player_id) is not None and live.stage.dormant

    def _first_append(self, table: Table, entry: Entry) -> Append:
        pulse = self._context.pulse
        effect = projection.effect(None, table, pulse.server_id, pulse.settings.mars_weight)
        return Append(table.setup.id, 0, orjson.dumps(entry).decode(), effect)

    async def _load_all(self, table_ids: list[str]) -> list[LiveTable | Exception]:
        """An id may come twice, or be that of a table which the last batch loaded."""
        missing = [table_id for table_id in dict.fromkeys(table_ids) if table_id not in self.held]
        with self._pinning(set(table_ids)):
            failures = await self._bring_in(missing) if missing else {}
            answers = [failures.get(table_id) or self.held[table_id] for table_id in table_ids]
            if self._context.database.shared:
                # Notices that came while they were loading found no table to wake.
                await asyncio.gather(*(self._join_others(self.held[key]) for key in set(table_ids) - failures.keys()))
        self._note_use(answers)
        for live in answers:
            if isinstance(live, LiveTable) and (live.table.needs_nobody or live.table.status == "waiting"):
                live.autoplay.arm()
        return answers

    def _note_use(self, found: Iterable[LiveTable | Exception]) -> None:
        now = self._context.pulse.now()
        for live in found:
            if isinstance(live, LiveTable):
                live.used_at = now

    async def _bring_in(self, table_ids: list[str]) -> dict[str, Exception]:
        database, failures, loaded = self._context.database, dict[str, Exception](), list[LiveTable]()
        for table_id, found in zip(table_ids, await stored.read(database, table_ids), strict=True):
            if isinstance(found, Exception):
                failures[table_id] = found
            else:
                loaded.append(LiveTable(self._context, *found))
        groups = await database.look_up(players.groups, [live.table.players for live in loaded])
        for live, people in zip(loaded, groups, strict=True):
            live.stage.people = {person.id: person for person in people}
            if live.table.status == "over":
                await live.prepare(live.table)
            self._hold(live)
        return failures

    async def _join_others(self, live: LiveTable) -> None:
        await live.sync()
        await self.read_presence(live)

    def _hold(self, live: LiveTable) -> LiveTable:
        """A new table can be asked for before its maker gets here. Then the first copy stands."""
        table_id = live.table.setup.id
        if table_id not in self.held:
            self.held[table_id] = live
            self._unwatched.add(table_id)
        return self.held[table_id]

    @contextmanager
    def _pinning(self, table_ids: set[str]) -> Iterator[None]:
        self._pinned.append(table_ids)
        try:
            yield
        finally:
            self._pinned.remove(table_ids)

    async def _take_over(self, table_id: str) -> None:
        live = await self.get(table_id)
        self._adopted.discard(table_id)
        live.autoplay.leading = True
        live.autoplay.arm()

    async def _refresh(self, live: LiveTable) -> None:
        await live.sync()
        await self.read_presence(live)
        if live.stage.audience.by_player:
            live.stage.presence_changed()
            await live.follow_settings()
            if self._context.pulse.clocks_from > max(live.stage.shown_at, live.table.since):
                live.stage.show(live.table, [])

    async def _each(self, held: Iterable[LiveTable], work: Callable[[LiveTable], Awaitable[None]]) -> None:
        """A few at a time, so that moves are not kept waiting."""
        for some in chunks(list(held), _AT_ONCE):
            with suppress(Refusal):
                await asyncio.gather(*map(work, some))

    def _let_go(self) -> None:
        idle_since = self._context.pulse.now() - GRACE_MS
        for table_id in self._unwatched.difference(*self._pinned):
            live = self.held[table_id]
            if live.used_at < idle_since and not live.busy and not live.table.needs_nobody:
                live.autoplay.stop()
                self._unwatched.remove(table_id)
                del self.held[table_id]
