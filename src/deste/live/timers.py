"""Each table's timer. Bots' turns, clocks that run out and whatever else falls due become commands."""

import asyncio
from contextlib import suppress

from deste.errors import Refusal
from deste.live.bot_moves import BotMoves
from deste.live.commit_loop import CommitLoop
from deste.live.heartbeat import Heartbeat
from deste.live.table import LiveTable
from deste.runtime.tasks import Tasks
from deste.runtime.worker_pool import Workers
from deste.tables import timing
from deste.tables.state import Table
from deste.tables.timing import Due

#: A bot thinks during its pause, so that the pause does not tell how hard its choice was.
THINK_AHEAD_MS = 600
#: The server that made the last entry moves the bots. Any other steps in after this long.
BACKSTOP_MS = 1500
_RETRY_MS = 500


class Timers:
    def __init__(self, commits: CommitLoop, heartbeat: Heartbeat, tasks: Tasks, workers: Workers) -> None:
        self._commits = commits
        self._heartbeat = heartbeat
        self._tasks = tasks
        self._bots = BotMoves(workers)
        #: When each rings.
        self._set: dict[LiveTable, tuple[int, asyncio.TimerHandle]] = {}
        #: The tables for which something that fell due is being done.
        self.working: set[LiveTable] = set()

    def set(self, live: LiveTable, not_before: int = 0) -> None:
        if live in self.working or (due := timing.next_due(live.table, self._heartbeat.clocks_from)) is None:
            return
        at, current = max(_start_time(live, due), not_before), self._set.get(live)
        # A timer that rings early only sets itself again, which costs less than replacing it at every move.
        if current is None or at < current[0]:
            self.cancel(live)
            seconds = (at - self._heartbeat.now()) / 1000
            self._set[live] = at, asyncio.get_running_loop().call_later(seconds, self._ring, live)

    def cancel(self, live: LiveTable) -> None:
        if current := self._set.pop(live, None):
            current[1].cancel()

    def _ring(self, live: LiveTable) -> None:
        del self._set[live]
        time = self._heartbeat.time()
        if (due := timing.next_due(live.table, time.clocks_from)) is None:
            return
        if _start_time(live, due) > time.now:
            self.set(live)
        elif live.dormant:
            live.show_again()
        elif not time.clocks_run:
            self.set(live, time.now + _RETRY_MS)
        else:
            self.working.add(live)
            self._tasks.spawn(self._do(live, live.table, due))

    async def _do(self, live: LiveTable, table: Table, due: Due) -> None:
        """`table` is the position in which it fell due, from which `live` may move on meanwhile."""
        retry_ms = _RETRY_MS
        try:
            with suppress(Refusal):
                command = await self._bots.command_for(table, due)
                if (early_ms := due.at - self._heartbeat.now()) > 0:
                    await asyncio.sleep(early_ms / 1000)
                await self._commits.submit(live, command)
                retry_ms = 0
        finally:
            self.working.remove(live)
            self.set(live, self._heartbeat.now() + retry_ms)


def _start_time(live: LiveTable, due: Due) -> int:
    if due.kind not in ("bot", "finish"):
        return due.at
    return due.at - THINK_AHEAD_MS if live.leading else due.at + BACKSTOP_MS
