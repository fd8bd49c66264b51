"""The expert's reviews of finished matches: queued behind live bots, a choice at a time, and kept."""

import asyncio
import time
from contextlib import suppress

from deste.bots import review
from deste.bots.compile_cache import check_has_expert
from deste.errors import Refusal
from deste.games.base import Json, check_seat
from deste.room.analysis import replays
from deste.room.context import Context
from deste.runtime.worker_pool import REVIEW, expert_busy
from deste.store import reviews
from deste.store.errors import Unavailable
from deste.store.players import Player
from deste.store.reviews import ReviewRow

MOST_QUEUED = 50
_AT_ONCE = 2
_PROGRESS_SECONDS = 0.5


class Reviews:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._mine: set[tuple[str, int]] = set()
        self._turn = asyncio.Semaphore(_AT_ONCE)

    async def status(self, viewer: Player | None, table_id: str, seat: int) -> Json:
        live = await replays.finished_table(self._context, viewer, table_id, "watch")
        check_seat(seat, len(live.table.seats))
        in_hand = (table_id, seat) in self._mine
        row = await self._context.database.read(reviews.find, table_id, seat)
        if row and row.review is not None:
            return {"status": "done", "done": row.total, "total": row.total, "review": row.review}
        heartbeat = self._context.heartbeat
        # One that a dead server had begun counts as not asked for.
        if row and (in_hand or row.server_id in heartbeat.live_servers - {heartbeat.server_id}):
            return {"status": "running" if row.done else "queued", "done": row.done, "total": row.total, "review": None}
        return {"status": "queued" if in_hand else "none", "done": 0, "total": 0, "review": None}

    async def request(self, viewer: Player | None, table_id: str, seat: int) -> Json:
        status = await self.status(viewer, table_id, seat)
        if status["status"] != "none":
            return status
        check_has_expert()
        if len(self._mine) >= MOST_QUEUED:
            raise expert_busy()
        if (table_id, seat) not in self._mine:
            self._mine.add((table_id, seat))
            self._context.tasks.spawn(self._review(table_id, seat))
        return status | {"status": "queued"}

    async def _review(self, table_id: str, seat: int) -> None:
        database, workers = self._context.database, self._context.workers
        try:
            choices = await asyncio.to_thread(review.choices, await replays.bare_record(self._context, table_id), seat)
            row = ReviewRow(table_id, seat, self._context.heartbeat.server_id, 0, len(choices))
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
