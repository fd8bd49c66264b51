"""A solo event's par: the margin that the expert makes from seat 0, against the same bots and decks."""

import asyncio
from contextlib import suppress

from deste.bots.compile_cache import has_expert
from deste.errors import Refusal
from deste.live.bot_moves import SEARCHING_LEVEL, choose
from deste.match import Match
from deste.room.context import Context
from deste.room.events.results import solo_margin
from deste.room.events.tables import round_shuffle
from deste.runtime.worker_pool import REVIEW
from deste.store import events
from deste.store.events import Event
from deste.tables.arranged import bot_seed
from deste.tables.timing import MOST_HANDS_UNSCORED

_MOST_QUEUED = 50


class Par:
    """Worked out when someone first wants it, so that an idle room never starts the expert."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._queued: set[str] = set()
        self._turn = asyncio.Semaphore(2)

    def want(self, event: Event) -> None:
        unknown = event.format == "solo" and event.par is None and has_expert()
        if unknown and event.id not in self._queued and len(self._queued) < _MOST_QUEUED:
            self._queued.add(event.id)
            self._context.tasks.spawn(self._work_out(event))

    async def _work_out(self, event: Event) -> None:
        """If it fails, the next to want it starts again. Two servers that both do it get the same answer."""
        try:
            with suppress(Refusal):
                async with self._turn:
                    par = solo_margin(event, await self._play(event))
                await self._context.database.write(events.change, event.id, par=par)
        finally:
            self._queued.discard(event.id)

    async def _play(self, event: Event) -> list[int]:
        shuffle = round_shuffle(event, 1)
        match, seed = Match(event.game, event.rules, shuffle=shuffle), bot_seed(shuffle.secret)
        # With some point values nobody ever scores, and so nobody reaches a target.
        while not match.over and (any(match.scores) or match.view(None).hand_number <= MOST_HANDS_UNSCORED):
            seat = match.to_act[0]
            level = event.bots if seat else SEARCHING_LEVEL
            # A move at a time, so that the bots of live tables go first.
            match.act(seat, await self._context.workers.run(REVIEW, choose, level, seed, match.view(seat)))
        return match.scores
