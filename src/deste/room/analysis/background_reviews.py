"""Reviews that run by themselves, for players' progress and own puzzles, within a share of one core."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from deste.bots import puzzles
from deste.bots.compile_cache import has_expert
from deste.bots.games import GAME_BOTS
from deste.errors import Refusal
from deste.games.base import Json
from deste.live.loading import read_log
from deste.room import access
from deste.room.analysis import jobs
from deste.room.context import Context
from deste.room.lobby.listing import row_of
from deste.room.results.finish import FinishedMatch
from deste.runtime.ids import new_id
from deste.runtime.worker_pool import REVIEW
from deste.store import own_puzzles, players, progress
from deste.store.database import Connection
from deste.store.own_puzzles import OwnPuzzle
from deste.store.progress import ProgressRow

T = TypeVar("T")

LOOK_SECONDS = 2
#: A match that a server took up and did not finish, or whose decks are still in use, is tried again after this long.
RETRY_MS = 30 * 60_000
GIVE_UP_MS = 14 * 24 * 3600_000
#: The dearest mistakes of a match that are tried as puzzles.
MOST_TRIED = 6
_BEHIND_ALL_ELSE = REVIEW + 1


class BackgroundReviews:
    def __init__(self, context: Context, share: float) -> None:
        self._context = context
        self.share = share if has_expert() else 0
        self._served_lately: deque[str] = deque(maxlen=20)

    def start(self) -> None:
        if self.share:
            self._context.tasks.repeat(LOOK_SECONDS, self.catch_up)
        self._context.tasks.repeat(3600, self.give_up_on_old)

    def note_match(self, conn: Connection, finished: FinishedMatch) -> None:
        table = finished.table
        game = table.setup.game.name
        if self.share and game in GAME_BOTS:
            about = (game, GAME_BOTS[game].coaching.preset_like(table.lineup.rules), table.at, table.at)
            present = players.hold(conn, table.players)
            by_hand = [(number, seat.player) for number, seat in enumerate(table.seats) if not seat.program]
            people = [(number, player) for number, player in by_hand if player in present]
            progress.add(conn, [ProgressRow(player, table.setup.id, number, *about) for number, player in people])

    async def give_up_on_old(self) -> None:
        await self._context.database.write(progress.give_up_before, self._context.heartbeat.now() - GIVE_UP_MS)

    async def catch_up(self) -> None:
        database, now = self._context.database, self._context.heartbeat.now
        while row := await database.read(progress.next_due, now(), list(self._served_lately)):
            self._served_lately.append(row.player_id)
            if await database.write(progress.postpone, row, now() + RETRY_MS) and await self._is_open(row.table_id):
                with suppress(Refusal):  # The worker was lost, and has said so.
                    await self._review(row)

    async def _is_open(self, table_id: str) -> bool:
        """A puzzle can be shown to anyone, so it waits until the match's whole record could be."""
        row = row_of((await self._context.registry.get(table_id)).table)
        return not await access.refusal_to_see(self._context, None, row, "record")

    async def _review(self, row: ProgressRow) -> None:
        database = self._context.database
        lines = await read_log(database, row.table_id)
        choices = await self._paced(jobs.list_own_choices, row.table_id, lines, row.seat)
        judged = [(await self._paced(jobs.judge, choice), choice) for choice in choices]
        mistakes = [(judgement["loss"], choice) for judgement, choice in judged if judgement["mistake"]]
        dearest = [choice for loss, choice in sorted(mistakes, reverse=True)[:MOST_TRIED] if loss >= puzzles.LEAST_GAP]
        made = [await self._paced(jobs.make_puzzle, choice) for choice in dearest]
        await database.write(_save, row, [judgement for judgement, _ in judged], list(filter(None, made)))

    async def _paced(self, job: Callable[..., T], *args: object) -> T:
        answer: T
        answer, seconds = await self._context.workers.run(_BEHIND_ALL_ELSE, jobs.timed, job, *args)
        await asyncio.sleep(seconds * (1 / self.share - 1))
        return answer


def _save(conn: Connection, row: ProgressRow, judgements: list[Json], made: list[Json]) -> None:
    hands: defaultdict[int, float] = defaultdict(float)
    themes: defaultdict[str, float] = defaultdict(float)
    for judgement in judgements:
        hands[judgement["hand_number"]] += judgement["loss"]
        if judgement["reason"] and (theme := GAME_BOTS[row.game].coaching.theme_of(judgement["reason"]["code"])):
            themes[theme] += judgement["loss"]
    losses = [round(loss, 2) for loss in hands.values()]
    if progress.complete(conn, row, losses, {theme: round(loss, 2) for theme, loss in themes.items()}):
        own_puzzles.add(
            conn,
            [OwnPuzzle(new_id(), row.player_id, row.game, p["question"]["theme"], row.finished_at, p) for p in made],
        )
