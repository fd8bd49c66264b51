"""The tables that this server has in memory: loading them, keeping them current, and letting them go."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

import orjson

from deste.room import metrics, projection
from deste.room.brains import SEARCHING_LEVEL
from deste.room.errors import Refusal, no_such_table
from deste.room.ids import is_id
from deste.room.live.audience import Watcher
from deste.room.live.context import Context
from deste.room.live.stage import GRACE_MS
from deste.room.live.table import LiveTable
from deste.room.table import commands
from deste.room.table.fold import fold, open_table
from deste.room.table.state import Entry
from deste.store import cluster, tables
from deste.store.engine import chunks
from deste.store.log import Append

CLOSE_AFTER_MS = 7 * 24 * 3600_000
_AT_ONCE = 200
_LOADS_AT_ONCE = 64
#: A table this new needs no stamp to stay in the lobby.
_FRESH_MS = 60_000


class Registry:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.held: dict[str, LiveTable] = {}
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        #: After a restart every table is asked for at once. Those that are back play on while the rest load.
        self._load_turn = asyncio.Semaphore(_LOADS_AT_ONCE)
        #: Held with no socket open.
        self._unwatched: set[str] = set()
        #: Ours to run, but not loaded yet.
        self._adopted: set[str] = set()
        #: Where someone has come back since the last stamp.
        self._visited: set[str] = set()
        self._disturbed = False
        metrics.TABLES.set_function(lambda: len(self.held))

    def first_append(self, table_id: str, entry: Entry) -> Append:
        pulse, table = self._context.pulse, open_table(table_id, entry)
        effect = projection.effect(None, table, pulse.server_id, pulse.settings.mars_weight)
        return Append(table_id, 0, orjson.dumps(entry).decode(), effect)

    async def open(self, table_id: str, entry: Entry) -> None:
        await self._context.database.append(self.first_append(table_id, entry))
        # Its maker is about to ask for it.
        live = LiveTable(self._context, open_table(table_id, entry))
        await live.prepare(live.table)
        if table_id not in self.held and table_id not in self._loading:
            self._hold(live)
            live.autoplay.arm()

    async def get(self, table_id: str) -> LiveTable:
        """The table, with all that any server has committed to it. It stays in memory for a while yet."""
        if live := self.held.get(table_id):
            await live.sync()
        elif not is_id(table_id):
            raise no_such_table()
        else:
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            live = await asyncio.shield(self._loading[table_id])
        live.used_at = self._context.pulse.now()
        return live

    async def entries(self, table_id: str) -> list[Entry]:
        lines = await self._context.database.tail((table_id, -1))
        if not lines:
            raise no_such_table()
        entries: list[Entry] = orjson.loads(f"[{','.join(lines)}]")
        return entries

    async def prepare_for(self, live: LiveTable, player_id: str | None) -> None:
        """Bring a table up to date for someone who is about to see it."""
        # With the database away they can still look, and the clocks start again when it is back.
        with suppress(Refusal):
            await live.follow_settings()
            if live.table.seat_of(player_id) is not None:
                if self._context.pulse.now() - live.table.setup.created_at > _FRESH_MS:
                    self._visited.add(live.table.setup.id)
                if live.stage.dormant:
                    await live.autoplay.wake()
                if any(seat.level == SEARCHING_LEVEL for seat in live.table.seats) and live.table.status != "over":
                    self._context.workers.wake()

    def admit(self, live: LiveTable, watcher: Watcher) -> None:
        live.stage.admit(watcher)
        self._unwatched.discard(live.table.setup.id)
        live.autoplay.arm()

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
        if self._visited:
            visited, self._visited = self._visited, set()
            for some in chunks(list(visited), _AT_ONCE):
                await database.write(tables.touch, some, pulse.now())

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

    async def _load(self, table_id: str) -> LiveTable:
        try:
            async with self._load_turn:
                live = LiveTable(self._context, fold(table_id, await self.entries(table_id)))
            await live.prepare(live.table)
            self._hold(live)
            # Notices that came while it was loading found no table to wake.
            await live.sync()
            await self.read_presence(live)
        finally:
            del self._loading[table_id]
        if live.table.needs_nobody or live.table.status == "waiting":
            live.autoplay.arm()
        return live

    def _hold(self, live: LiveTable) -> None:
        self.held[live.table.setup.id] = live
        self._unwatched.add(live.table.setup.id)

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
        for table_id in self._unwatched - self._loading.keys():
            live = self.held[table_id]
            if live.used_at < idle_since and not live.busy and not live.table.needs_nobody:
                live.autoplay.stop()
                self._unwatched.remove(table_id)
                del self.held[table_id]
