"""The expert's opinion of a position, for people who write bots."""

import secrets
from typing import NamedTuple

from deste.bots.levels import Bot, choice_seed
from deste.bots.review import parsed, ranked_options
from deste.games.base import View


class Opinion(NamedTuple):
    #: A whole string for `match.act`.
    action: str
    #: The expected margin of this hand for the seat's side. Higher is better in every game.
    points: float
    #: The standard error of the difference between this action and the best one.
    error: float


def evaluate(view: View, seed: int | str | None = None) -> list[Opinion]:
    """One for each legal card or call, or for the likeliest passes, the best first."""
    seed = secrets.token_hex(16) if seed is None else seed
    # Asking a bot also checks the seed, the view, and that its seat is to act.
    usual = Bot("normal", seed).choose(view)
    options = ranked_options(view, choice_seed(seed, view), parsed(view, usual))
    return sorted(
        (Opinion(str(action), points, error) for action, points, error in options), key=lambda one: -one.points
    )
