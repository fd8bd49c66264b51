"""The machine-made puzzles in each game's `puzzles.jsonl`, which scripts/make_puzzles.py writes from bots' play."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deste.bots.puzzles import Solution, to_json
from deste.games.base import Json, View
from deste.match import Match


class StockPuzzle(NamedTuple):
    """One line of the file, as a JSON list."""

    theme: str
    difficulty: int
    rules: Json
    seed: int
    #: What the first seat to act did each time, with commas between.
    actions: str
    answers: list[str]
    losses: dict[str, float]
    tempting: str
    reason: Json

    def view(self, game: str) -> View:
        match = Match(game, self.rules, self.seed)
        for action in filter(None, self.actions.split(",")):
            match.act(match.to_act[0], action)
        return match.view(match.to_act[0])

    def to_json(self, game: str) -> Json:
        return to_json(
            self.view(game), Solution(self.answers, self.losses, self.tempting, self.difficulty), self.reason
        )


def stock_file(game: str) -> Path:
    return Path(__file__).parent / game / "puzzles.jsonl"


@cache
def stock(game: str) -> tuple[StockPuzzle, ...]:
    """Sorted by theme, then by difficulty."""
    return tuple(StockPuzzle(*json.loads(line)) for line in stock_file(game).read_text(encoding="utf-8").splitlines())
