"""One table in memory: every change queues here, is committed, and only then is shown."""

from collections.abc import Callable
from functools import partial
from weakref import WeakMethod

import orjson

from deste.errors import DesteError
from deste.games.base import Events, Json
from deste.room import projection
from deste.room.errors import database_unavailable
from deste.room.live.autoplay import Autoplay, Decide
from deste.room.live.context import Context
from deste.room.live.peers import MOVES
from deste.room.live.stage import Stage
from deste.room.live.turnstile import Turnstile
from deste.room.table import commands
from deste.room.table.fold import Change, apply
from deste.room.table.state import Entry, Table
from deste.store import tables
from deste.store.database import Connection
from deste.store.errors import Unavailable
from deste.store.log import Append

#: Told whether a move was taken, or what kept it from being committed.
Done = Callable[[bool | Exception], object]


class LiveTable:
    __slots__ = ("__weakref__", "_context", "_queue", "_uncertain", "autoplay", "chat_shown", "snapshot_seq", "stage", "used_at")

    def __init__(self, context: Context, table: Table, snapshot_seq: int = 0) -> None:
        self.snapshot_seq = snapshot_seq
        self._context = context
        self._queue = Turnstile()
        #: The log may hold entries that this copy lacks.
        self._uncertain = False
        self.stage = Stage(context, table)
        self.autoplay = Autoplay(context, self.stage, WeakMethod(self.run))
        #: The ids of the latest chat lines that the sockets here have had.
        self.chat_shown: frozenset[int] = frozenset()
        self.used_at = context.pulse.now()

    @property
    def table(self) -> Table:
        """Always a committed position."""
        return self.stage.table

    @property
    def busy(self) -> bool:
        return self._queue.taken or self.autoplay.busy

    @property
    def may_lag(self) -> bool:
        return self._context.database.shared or self._uncertain

    @property
    def behind_settings(self) -> bool:
        return self._new_points(self.stage.table) is not None

    async def run(self, decide: Decide, also: projection.Effect | None = None) -> bool:
        """Append the entry that `decide` gives, with `also` in its transaction. False if it gave none."""
        pulse = self._context.pulse
        if not pulse.takes_moves:
            raise database_unavailable()
        async with self._queue:
            try:
                return await self._run(decide, also)
            except Unavailable as error:
                self._uncertain = True
                pulse.write_failed(error)
                raise database_unavailable() from error
            finally:
                self.used_at = pulse.now()

    def start_move(self, decide: Decide, done: Done) -> None:
        """Like `run` for the usual move, without its task and futures, which cost more than the move itself.

        `done` is told False if the move is unusual in any way. Then nothing has changed, and it is for `run`.
        """
        table, change = self.stage.table, None
        if not (self._queue.taken or self._uncertain or self._new_points(table)):
            try:
                if entry := decide(table):
                    change = apply(table, self._stamped(entry))
            except Exception:
                change = None
        if not change or not entry or change[0].lineup is not table.lineup:
            done(False)
            return
        append = Append(table.setup.id, table.seq + 1, orjson.dumps(entry).decode())
        self._queue.taken = True
        self._context.database.append.submit(append, partial(self._end_move, change, done))

    def _end_move(self, change: Change, done: Done, won: bool | Exception) -> None:
        try:
            if won is True:
                self._context.peers.tell(MOVES, change[0].setup.id)
                self._show(*change, mine=True)
            else:
                self._uncertain = True
                if isinstance(won, Unavailable):
                    self._context.pulse.write_failed(won)
        finally:
            self._queue.release()
            done(won)

    async def sync(self) -> None:
        """Take in what other servers appended, or what a commit of unknown outcome did."""
        if self.may_lag:
            async with self._queue:
                await self._catch_up()

    async def follow_settings(self) -> None:
        if self.behind_settings:
            await self.run(self._new_points)

    async def read_people(self) -> None:
        """Show a change of name."""
        async with self._queue:
            people = {person.id: person for person in await self._context.database.people(self.table.players)}
            if any(self.stage.people.get(player) != person for player, person in people.items()):
                self.stage.people.update(people)
                self.stage.redraw()

    async def prepare(self, table: Table) -> None:
        """Read what showing this position takes beyond the log."""
        database, stage = self._context.database, self.stage
        outcome: Json | None = None
        if table.status == "over" and stage.outcome is None:
            outcome = await database.look_up(tables.outcome, table.setup.id)
        rated = outcome and outcome["ratings"]
        if wanted := [player for player in table.players if rated or player not in stage.people]:
            stage.people.update((person.id, person) for person in await database.people(wanted))
        stage.outcome = stage.outcome or outcome

    async def _run(self, decide: Decide, also: projection.Effect | None) -> bool:
        if self._uncertain:
            await self._catch_up()
        while True:
            table = self.stage.table
            points = self._new_points(table)
            try:
                entry = points or decide(table)
                change = apply(table, self._stamped(entry)) if entry else None
            except DesteError:
                # The sender may have seen a later position, through another server.
                if self._context.database.shared and await self._catch_up():
                    continue
                raise
            if not entry or not change:
                if self._context.database.shared and await self._catch_up():
                    continue
                return False
            if not await self._commit(entry, change[0], None if points else also):
                await self._catch_up()
                continue
            if change[0].lineup is not table.lineup:
                await self.prepare(change[0])
            self._show(*change, mine=True)
            if not points:
                return True

    def _new_points(self, table: Table) -> Entry | None:
        settings = self._context.pulse.settings
        return commands.follow_points(table, settings.revision, settings.points)

    def _stamped(self, entry: Entry) -> Entry:
        pulse = self._context.pulse
        entry["at"] = pulse.now()
        if pulse.clocks_from > self.stage.table.at:
            entry["from"] = pulse.clocks_from
        return entry

    async def _commit(self, entry: Entry, table: Table, also: projection.Effect | None) -> bool:
        context = self._context
        effect = projection.effect(self.stage.table, table, context.pulse.server_id, context.pulse.settings.mars_weight)
        if also:
            effect = _both(effect, also)
        won = await context.database.append(Append(table.setup.id, table.seq, orjson.dumps(entry).decode(), effect))
        if won:
            context.peers.tell(MOVES, table.setup.id)
        return won

    async def _catch_up(self) -> bool:
        self._uncertain = True
        lines = await self._context.database.tail((self.table.setup.id, self.table.seq))
        for line in lines:
            table, events = apply(self.table, orjson.loads(line))
            await self.prepare(table)
            self._show(table, events, mine=False)
        self._uncertain = False
        return bool(lines)

    def _show(self, table: Table, events: Events, *, mine: bool) -> None:
        self.stage.show(table, events)
        self.autoplay.leading = mine or not self._context.database.shared
        self.autoplay.arm()


def _both(first: projection.Effect | None, second: projection.Effect) -> projection.Effect:
    def effect(conn: Connection) -> None:
        if first:
            first(conn)
        second(conn)

    return effect
