"""Computer players: a view goes in and an action comes out."""

import random

from deste.errors import InvalidInput, quote
from deste.games.base import View

LEVELS = ("random",)


class Bot:
    def __init__(self, seed: int | None) -> None:
        self._random = random.Random(seed)

    def choose(self, view: View) -> str:
        return " ".join(self._random.sample(view.legal, view.pick))


def bot(level: str, seed: int | None = None) -> Bot:
    if level not in LEVELS:
        raise InvalidInput("unknown_level", "There is no level {level}.", level=quote(level))
    return Bot(seed)
