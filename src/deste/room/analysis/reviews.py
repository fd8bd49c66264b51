"""The expert's reviews of finished matches: queued behind live bots, a choice at a time, and kept."""

import asyncio
import time
from contextlib import suppress

from deste.bots import review
from deste.games.base import Json, check_seat
from deste.live.registry import Registry
from deste.room.accounts.errors import Refusal
from deste.room.analysis.replays import Replays
from deste.room.context import Context
from deste.runtime.worker_pool import REVIEW, expert_busy
from deste.store import reviews
from deste.store.errors import Unavailable
from deste.store.reviews import ReviewRow
from deste.tables import commands

MOST_QUEUED = 50
_AT_ONCE = 2
_PROGRESS_SECONDS = 0.5


class Reviews:
    def __init__(self, context: Context, registry: Registry, replays: Replays) -> None:
        self._context = context
        self._registry = registry
        self._replays = replays
        self._mine: set[tuple[str, int]] = set()
        self._turn = asyncio.Semaphore(_AT_ONCE)

    async def status(self, table_id: str, seat: int) -> Json:
        table = (await self._registry.get(table_id)).table
        commands.check_over(table)
        check_seat(seat, len(table.seats))
        in_hand = (table_id, seat) in self._mine
        row = await self._context.database.read(reviews.find, table_id, seat)
        if row and row.review is not None:
            return {"status": "done", "done": row.total, "total": row.total, "review": row.review}
        pulse = self._context.pulse
        # One that a dead server had begun counts as not asked for.
        if row and (in_hand or row.server_id in pulse.live_servers - {pulse.server_id}):
            return {"status": "running" if row.done else "queued", "done": row.done, "total": row.total, "review": None}
        return {"status": "queued" if in_hand else "none", "done": 0, "total": 0, "review": None}

    async def request(self, table_id: str, seat: int) -> Json:
        status = await self.status(table_id, seat)
        if status["status"] != "none":
            return status
        if len(self._mine) >= MOST_QUEUED:
            raise expert_busy()
        if (table_id, seat) not in self._mine:
            self._mine.add((table_id, seat))
            self._context.tasks.spawn(self._review(table_id, seat))
        return status | {"status": "queued"}

    async def _review(self, table_id: str, seat: int) -> None:
        database, workers = self._context.database, self._context.workers
        try:
            choices = await asyncio.to_thread(review.choices, await self._replays.record(table_id), seat)
            row = ReviewRow(table_id, seat, self._context.pulse.server_id, 0, len(choices))
            await database.write(reviews.save, row)
            judgements, saved_at = [], 0.0
            async with self._turn:
                for choice in choices:
                    judgements.append(await workers.run(REVIEW, review.judge, choice))
                    if time.monotonic() - saved_at > _PROGRESS_SECONDS:
                        saved_at = time.monotonic()
                        await database.write(reviews.save, row._replace(done=len(judgements)))
            await database.write(reviews.save, row._replace(done=row.total, review=review.summarize(judgements)))
        except (Refusal, Unavailable):
            with suppress(Unavailable):
                await database.write(reviews.abandon, table_id, seat)
        finally:
            self._mine.discard((table_id, seat))
