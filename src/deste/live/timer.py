"""A table's timer: bots' turns, clocks that run out, and the other things that fall due."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakMethod

from deste.live import bot_moves as brains
from deste.live.table import GRACE_MS, Stage
from deste.room.accounts.errors import Refusal
from deste.room.context import Context
from deste.tables import commands, timing
from deste.tables.state import Entry, Lineup, Table
from deste.tables.timing import Due

#: A bot thinks during its pause, so that the pause does not tell how hard its choice was.
THINK_AHEAD_MS = 600
#: The server that made the last entry moves the bots. Any other steps in after this long.
BACKSTOP_MS = 1500
_RETRY_MS = 500

Decide = Callable[[Table], Entry | None]
Run = Callable[[Decide], Awaitable[bool]]


class Autoplay:
    __slots__ = ("_clocks_only", "_context", "_stage", "_table_run", "_timer", "_timer_at", "_working", "leading")

    def __init__(self, context: Context, stage: Stage, run: WeakMethod[Run]) -> None:
        self._context = context
        self._stage = stage
        #: Weak, so that a table that is let go is freed at once, not by a full collection.
        self._table_run = run
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        #: A lineup of people alone, whose deadlines can only move later than the timer that is set.
        self._clocks_only: Lineup | None = None
        self._working = False
        self.leading = True

    def arm(self, not_before: int = 0) -> None:
        lineup = self._stage.table.lineup
        if self._working or (self._timer and lineup is self._clocks_only) or (due := self._due()) is None:
            return
        # A move made during a rest cuts it short, and so can bring the deadline nearer.
        resting = self._stage.table.since > self._context.pulse.now()
        self._clocks_only = None if resting or any(seat.level or seat.away for seat in lineup.seats) else lineup
        at = max(self._start_time(due), not_before)
        # A timer that rings early only sets itself again, which costs less than replacing it at every move.
        if self._timer is None or at < self._timer_at:
            self.stop()
            self._timer_at = at
            self._timer = asyncio.get_running_loop().call_later((at - self._context.pulse.now()) / 1000, self._ring)

    @property
    def busy(self) -> bool:
        return self._working

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    @property
    def owes_time(self) -> bool:
        """Whether a clock has run for long enough to matter, if nobody was there to see it."""
        table, pulse = self._stage.table, self._context.pulse
        idle_ms = pulse.now() - max(table.since, pulse.clocks_from)
        return idle_ms > min(GRACE_MS, table.setup.turn_seconds * 500) and bool(timing.clocks(table, 0))

    async def wake(self) -> None:
        """One of a dormant table's people is back. The time that nobody was there does not count against them."""
        await self._run(lambda _: {"t": "resume"} if self.owes_time else None)

    async def _run(self, decide: Decide) -> None:
        if run := self._table_run():
            await run(decide)

    def _due(self) -> Due | None:
        return timing.next_due(self._stage.table, self._context.pulse.clocks_from)

    def _start_time(self, due: Due) -> int:
        if due.kind != "bot":
            return due.at
        return due.at - THINK_AHEAD_MS if self.leading else due.at + BACKSTOP_MS

    def _ring(self) -> None:
        self._timer = None
        pulse, stage = self._context.pulse, self._stage
        if (due := self._due()) is None:
            return
        if self._start_time(due) > pulse.now():
            self.arm()
        elif stage.dormant:
            stage.redraw()
        elif not pulse.clocks_run:
            self.arm(pulse.now() + _RETRY_MS)
        else:
            self._working = True
            self._context.tasks.spawn(self._do(stage.table, due))

    async def _do(self, before: Table, due: Due) -> None:
        """`before` is the position in which it fell due. The table may have moved on by the time this runs."""
        pulse = self._context.pulse
        done = False

        def if_still_due(table: Table) -> Entry | None:
            same = self._due() == due and table.turns[due.seat] == before.turns[due.seat]
            return commands.when_due(table, due, action) if same and pulse.clocks_run else None

        try:
            action = await self._choose(before, due)
            if (early_ms := due.at - pulse.now()) > 0:
                await asyncio.sleep(early_ms / 1000)
            await self._run(if_still_due)
            done = True
        except Refusal:
            pass
        finally:
            self._working = False
            self.arm(0 if done else pulse.now() + _RETRY_MS)

    async def _choose(self, table: Table, due: Due) -> str | None:
        if table.match is None:
            return None
        level = table.seats[due.seat].level or brains.CLOCK_LEVEL
        return await brains.think(self._context.workers, level, table.match.view(due.seat))
