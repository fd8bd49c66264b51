"""Choosing actions for bots and for the clock. Each is given a view and nothing else."""

import asyncio
import secrets
import time
from contextlib import suppress

from deste.bots import bot
from deste.errors import Refusal
from deste.games.base import View
from deste.runtime import metrics
from deste.runtime.worker_pool import LIVE, UNWATCHED, Workers
from deste.tables.arranged import bot_seed
from deste.tables.commands import DoDue
from deste.tables.state import Table
from deste.tables.timing import Due

CLOCK_LEVEL = "easy"
#: The level that thinks in a worker, and the one that moves if it is late.
SEARCHING_LEVEL, FALLBACK_LEVEL = "expert", "normal"
LATE_SECONDS = 2
#: Tables that play themselves share a hundred moves a second, and rest three times as long as they think.
_LEAST_REST_SECONDS, _RESTS_A_THOUGHT, _LONGEST_REST_SECONDS = 0.01, 3, 1


class BotMoves:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        #: Tables of bots alone have a share of their own, so that they never hold up an event's round.
        self._bots_alone, self._deserted = asyncio.Lock(), asyncio.Lock()

    async def command_for(self, table: Table, due: Due) -> DoDue:
        if table.match is None or due.kind not in ("bot", "clock", "finish"):
            return DoDue(due, None)
        view = table.match.view(due.seat)
        seed = bot_seed(table.setup.secret) if table.shares_decks else secrets.token_hex(16)
        if not table.plays_itself:
            return await self._think(table, due, seed, view)
        async with self._bots_alone if table.bots_alone else self._deserted:
            started = time.monotonic()
            command = await self._think(table, due, seed, view)
            rest = _RESTS_A_THOUGHT * (time.monotonic() - started)
            await asyncio.sleep(min(max(rest, _LEAST_REST_SECONDS), _LONGEST_REST_SECONDS))
        return command

    async def _think(self, table: Table, due: Due, seed: str, view: View) -> DoDue:
        if due.kind != "bot":
            return DoDue(due, table.setup.game.clock_action(view, choose(CLOCK_LEVEL, seed, view)))
        level, workers = table.seats[due.seat].level, self._workers
        assert level
        if level != SEARCHING_LEVEL:
            return DoDue(due, choose(level, seed, view))
        workers.wake()
        priority = UNWATCHED if table.plays_itself else LIVE
        if table.shares_decks:
            # The same position must get the same move at every table, however long it takes.
            return DoDue(due, await workers.run(priority, choose, level, seed, view))
        if workers.warm:
            with suppress(TimeoutError, Refusal):
                job = workers.run(priority, choose, level, seed, view)
                return DoDue(due, await asyncio.wait_for(job, LATE_SECONDS))
        metrics.BOT_FALLBACKS.inc()
        return DoDue(due, choose(FALLBACK_LEVEL, seed, view), stand_in=FALLBACK_LEVEL)


def choose(level: str, seed: str, view: View) -> str:
    return bot(level, seed).choose(view)
