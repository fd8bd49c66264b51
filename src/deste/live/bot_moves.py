"""Choosing actions for bots and for the clock. Each is given a view and nothing else."""

import asyncio
import secrets
from contextlib import suppress

from deste.bots import bot
from deste.errors import Refusal
from deste.games.base import View
from deste.runtime import metrics
from deste.runtime.worker_pool import LIVE, Workers
from deste.tables.state import Table

CLOCK_LEVEL = "easy"
#: The level that thinks in a worker, and the one that moves if it is late.
SEARCHING_LEVEL, FALLBACK_LEVEL = "expert", "normal"
LATE_SECONDS = 2


async def choose_for(workers: Workers, table: Table, seat: int) -> str:
    assert table.match
    level, view = table.seats[seat].level or CLOCK_LEVEL, table.match.view(seat)
    if level != SEARCHING_LEVEL:
        return _choose(level, view)
    workers.wake()
    if workers.warm:
        with suppress(TimeoutError, Refusal):
            return await asyncio.wait_for(workers.run(LIVE, _choose, level, view), LATE_SECONDS)
    metrics.BOT_FALLBACKS.inc()
    return _choose(FALLBACK_LEVEL, view)


def _choose(level: str, view: View) -> str:
    return bot(level, secrets.randbits(63)).choose(view)
