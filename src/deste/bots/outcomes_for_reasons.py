"""What the expert's playouts show about two choices, for when no rule of thumb tells them apart."""

import math
from collections.abc import Sequence
from importlib import import_module
from statistics import fmean
from typing import NamedTuple, Protocol, cast

from deste.bots.reasons import Coaching
from deste.games.actions import Action
from deste.games.base import Json, View

#: A difference is told only if it is this many standard errors, and large enough for a player to care.
CLEAR, LEAST_PERCENT, LEAST_AVERAGE = 1.5, 2, 0.1


class Measure(NamedTuple):
    """Something that a player would notice, in each likely deal, after each of the two choices."""

    code: str
    #: Roughly the points that one more of it gains. Negative for what a player avoids.
    worth: float
    #: Booleans are told as a share of the deals, and numbers as an average.
    after_played: Sequence[int]
    after_better: Sequence[int]
    #: Whether it can outweigh all that a rule of thumb looks at, as a moon does.
    overrules: bool = False


class Outcomes(Protocol):
    def measure(self, view: View, seed: int, played: Action, better: Action) -> list[Measure]: ...

    def unseen(self, view: View, seed: int) -> dict[str, list[int]]:
        """For each unseen card, or rank where suits do not matter, the percent chance that each seat holds it."""


def outcomes_of(coaching: Coaching) -> Outcomes:
    return cast(Outcomes, import_module(coaching.outcomes))


def weightiest(measures: list[Measure], least_points: float = 0) -> Json | None:
    """The code and figures of the clear difference that accounts for the most points."""
    found: list[tuple[float, Json]] = []
    for code, worth, after_played, after_better, _ in measures:
        played, better = fmean(after_played), fmean(after_better)
        square = fmean((one - other) ** 2 for one, other in zip(after_played, after_better, strict=True))
        error = math.sqrt(max(square - (better - played) ** 2, 0) / len(after_played))
        if isinstance(after_played[0], bool):
            figures: Json = {"played_percent": round(100 * played), "card_percent": round(100 * better)}
            least = LEAST_PERCENT / 100
        else:
            figures, least = {"played_average": round(played, 1), "card_average": round(better, 1)}, LEAST_AVERAGE
        if worth * (better - played) > least_points and abs(better - played) >= max(CLEAR * error, least):
            found.append((worth * (better - played), {"code": code, **figures}))
    return max(found, key=lambda each: each[0])[1] if found else None
