"""One table in memory: every change queues here, is committed, and only then is shown."""

from collections.abc import Callable
from functools import partial
from weakref import WeakMethod

import orjson

from deste.errors import DesteError
from deste.games.base import Events, Json
from deste.live.other_servers import MOVES
from deste.live.table import Stage
from deste.live.timer import Autoplay, Decide
from deste.live.turnstile import Turnstile
from deste.room.accounts.errors import database_unavailable
from deste.room.context import Context
from deste.room.results import finish as projection
from deste.store import tables
from deste.store.database import Connection
from deste.store.errors import Unavailable
from deste.store.log import Append
from deste.tables import commands
from deste.tables.fold import Change, apply
from deste.tables.state import Entry, Table

#: Told whether a move was taken, or what kept it from being committed.
Done = Callable[[bool | Exception], object]


class LiveTable:
    __slots__ = (
        "__weakref__",
        "_context",
        "_queue",
        "_uncertain",
        "autoplay",
        "chat_shown",
        "snapshot_seq",
        "stage",
        "used_at",
    )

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
        """Like `run` for a move that meets no trouble, without the task and futures that cost more than it does.

        `done` is told False if the move must wait, is refused or loses a race. Then it was not made, and is for `run`.
        """
        table, append = self.stage.table, None
        try:
            if not (self._queue.taken or self._uncertain or self._new_points(table)) and (entry := decide(table)):
                change = apply(table, self._stamped(entry))
                append = self._append_for(entry, change[0], None)
        except Exception:
            append = None
        if append is None:
            done(False)
        else:
            self._queue.taken = True
            self._context.database.append.submit(append, partial(self._committed, change, done))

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
            if not await self._context.database.append(self._append_for(entry, change[0], None if points else also)):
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

    def _append_for(self, entry: Entry, table: Table, also: projection.Effect | None) -> Append:
        old, pulse, effect = self.stage.table, self._context.pulse, None
        if table.lineup is not old.lineup:
            effect = projection.effect(old, table, pulse.server_id, pulse.settings.mars_weight)
        return Append(table.setup.id, table.seq, orjson.dumps(entry).decode(), _both(effect, also) if also else effect)

    def _committed(self, change: Change, done: Done, won: bool | Exception) -> None:
        if won is True and change[0].lineup is not self.stage.table.lineup:
            self._context.tasks.spawn(self._prepare_move(change, done))
        else:
            self._end_move(change, done, won)

    async def _prepare_move(self, change: Change, done: Done) -> None:
        try:
            await self.prepare(change[0])
        except Exception as error:
            self._end_move(change, done, error)
        else:
            self._end_move(change, done, True)

    def _end_move(self, change: Change, done: Done, won: bool | Exception) -> None:
        try:
            if won is True:
                self._show(change[0], change[1], mine=True)
            else:
                self._uncertain = True
                if isinstance(won, Unavailable):
                    self._context.pulse.write_failed(won)
        finally:
            self._queue.release()
            done(won)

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
        if self._context.database.shared:
            self.autoplay.leading = mine
            if mine:
                self._context.peers.tell(MOVES, table.setup.id)
        self.autoplay.arm()


def _both(first: projection.Effect | None, second: projection.Effect) -> projection.Effect:
    def effect(conn: Connection) -> None:
        if first:
            first(conn)
        second(conn)

    return effect
