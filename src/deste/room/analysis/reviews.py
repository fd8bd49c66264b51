"""The reviews that people ask for: queued behind live bots, a choice at a time, and kept.

Each asker's reviews run one after another, and all askers' choices take turns, so nobody's long list holds up another.
"""

import asyncio
import hashlib
import time
from collections.abc import Hashable
from contextlib import suppress
from weakref import WeakValueDictionary

from deste.bots import review
from deste.bots.compile_cache import check_has_expert
from deste.bots.games import GAME_BOTS
from deste.errors import Refusal
from deste.games.base import Json, check_seat
from deste.live.loading import read_log
from deste.live.notices import REVIEW_CANCELLED
from deste.room.analysis import jobs, records
from deste.room.context import Context
from deste.runtime.worker_pool import REVIEW, expert_busy
from deste.store import reviews
from deste.store.errors import Unavailable
from deste.store.players import Player
from deste.store.reviews import ReviewRow

MOST_QUEUED, MOST_OF_ONE_ASKER = 200, 25
_PROGRESS_SECONDS = 0.5

#: Asker, table and seat. An asker is a player's id, or a stranger's address.
_Request = tuple[str, str, int]


class Reviews:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._asked: dict[_Request, asyncio.Task[None]] = {}
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        context.notices.handlers[REVIEW_CANCELLED] = self._cancelled_elsewhere

    async def status(self, viewer: Player | None, table_id: str, seat: int) -> Json:
        live = await records.finished_table(self._context, viewer, table_id, "watch")
        check_seat(seat, len(live.table.seats))
        in_hand = self._in_hand(table_id, seat)
        row = await self._context.database.read(reviews.find, table_id, seat)
        game = live.table.setup.game.name
        good_loss = GAME_BOTS[game].coaching.good_loss(live.table.lineup.rules) if game in GAME_BOTS else 0
        about = {"game": game, "good_loss": good_loss, "done": 0, "total": 0, "review": None}
        if row and row.review is not None:
            return about | {"status": "done", "done": row.total, "total": row.total, "review": row.review}
        heartbeat = self._context.heartbeat
        # One that a dead server had begun counts as not asked for.
        if row and (in_hand or row.server_id in heartbeat.live_servers - {heartbeat.server_id}):
            return about | {"status": "running" if row.done else "queued", "done": row.done, "total": row.total}
        return about | {"status": "queued" if in_hand else "none"}

    async def request(self, viewer: Player | None, address: str, table_id: str, seat: int) -> Json:
        status = await self.status(viewer, table_id, seat)
        key = (viewer.id if viewer else address, table_id, seat)
        elsewhere = status["status"] != "none" and not self._in_hand(table_id, seat)
        if status["status"] == "done" or elsewhere or key in self._asked:
            return status
        check_has_expert()
        if len(self._asked) >= MOST_QUEUED or sum(asker == key[0] for asker, *_ in self._asked) >= MOST_OF_ONE_ASKER:
            raise expert_busy()
        self._asked[key] = task = self._context.tasks.spawn(self._take_turn(*key))
        task.add_done_callback(lambda _: self._asked.pop(key))
        if status["status"] == "none":
            # Its turn may be long in coming, and its asker may poll another server meanwhile.
            await self._context.database.write(reviews.save, self._new_row(table_id, seat))
        return status | {"status": "queued"}

    async def cancel(self, viewer: Player | None, address: str, table_id: str, seat: int) -> Json:
        """Withdraws this asker's request, and nobody else's. One that another server took ends a moment later."""
        key = (viewer.id if viewer else address, table_id, seat)
        await self._withdraw(key)
        self._context.notices.tell(REVIEW_CANCELLED + _digest(key))
        return await self.status(viewer, table_id, seat)

    def _cancelled_elsewhere(self, digest: str) -> None:
        for key in self._asked:
            if _digest(key) == digest:
                self._context.tasks.spawn(self._withdraw(key))

    async def _withdraw(self, key: _Request) -> None:
        if task := self._asked.get(key):
            task.cancel()
            await asyncio.wait([task])
            if not self._in_hand(*key[1:]):
                await self._context.database.write(reviews.abandon, *key[1:])

    def _new_row(self, table_id: str, seat: int) -> ReviewRow:
        return ReviewRow(table_id, seat, self._context.heartbeat.server_id, 0, 0)

    def _in_hand(self, table_id: str, seat: int) -> bool:
        return any(key[1:] == (table_id, seat) for key in self._asked)

    async def _take_turn(self, asker: str, table_id: str, seat: int) -> None:
        database = self._context.database
        async with self._lock(asker), self._lock((table_id, seat)):
            try:
                row = await database.read(reviews.find, table_id, seat)
                if row is None or row.review is None:
                    await self._review(table_id, seat)
            except (Refusal, Unavailable):
                with suppress(Unavailable):
                    await database.write(reviews.abandon, table_id, seat)

    def _lock(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def _review(self, table_id: str, seat: int) -> None:
        database, workers = self._context.database, self._context.workers
        row = self._new_row(table_id, seat)
        await database.write(reviews.save, row)
        choices = await workers.run(REVIEW, jobs.list_choices, table_id, await read_log(database, table_id), seat)
        row, judgements, saved_at = row._replace(total=len(choices)), [], 0.0
        for choice in choices:
            judgements.append(await workers.run(REVIEW, jobs.judge, choice))
            if time.monotonic() - saved_at > _PROGRESS_SECONDS:
                saved_at = time.monotonic()
                await database.write(reviews.save, row._replace(done=len(judgements)))
        await database.write(reviews.save, row._replace(done=row.total, review=review.summarize(judgements)))


def _digest(key: _Request) -> str:
    """Short and without spaces, as a notice's topic must be."""
    return hashlib.blake2b(repr(key).encode(), digest_size=8).hexdigest()
