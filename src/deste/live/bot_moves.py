"""Choosing cards for bots, for the clock and for hints. Each is given a view and nothing else."""

import asyncio
import secrets

from deste.bots import bot
from deste.games.base import View
from deste.room.accounts.errors import Refusal
from deste.runtime import metrics
from deste.runtime.worker_pool import HINT, LIVE, Workers, expert_busy

CLOCK_LEVEL = "easy"
#: The level that thinks in a worker, and the one that moves if it is late.
SEARCHING_LEVEL, FALLBACK_LEVEL = "expert", "normal"
LATE_SECONDS = 2
_HINT_SECONDS = 60


def choose(level: str, view: View) -> str:
    return bot(level, secrets.randbits(63)).choose(view)


async def think(workers: Workers, level: str, view: View) -> str:
    if level != SEARCHING_LEVEL:
        return choose(level, view)
    workers.wake()
    if len(view.legal) == view.pick:
        return " ".join(view.legal)
    if workers.warm:
        try:
            return await asyncio.wait_for(workers.run(LIVE, choose, level, view), LATE_SECONDS)
        except (TimeoutError, Refusal):
            pass
    metrics.BOT_FALLBACKS.inc()
    return choose(FALLBACK_LEVEL, view)


def _advise(view: View) -> str:
    # A fixed seed, so that asking twice gives one answer.
    return bot(SEARCHING_LEVEL, 0).choose(view)


async def hint(workers: Workers, view: View) -> str:
    try:
        return await asyncio.wait_for(workers.run(HINT, _advise, view), _HINT_SECONDS)
    except TimeoutError as error:
        raise expert_busy() from error
