"""What a hand's points do to the match."""

import numpy as np
from numpy.typing import NDArray

from deste.bots.compiled import Doubles
from deste.bots.hearts.simulator import ALL_POINTS
from deste.games.hearts import HeartsView

# The leading score climbs about 9 points a hand, and each hand still to come blurs the standings by about 7.5.
CLIMB, BLUR = 9.0, 7.5


def may_end_match(view: HeartsView) -> bool:
    """Whether this hand can be the last of a longer match. A lone hand is played for its points."""
    if view.rules.hands:
        return view.hand_number == view.rules.hands > 1
    return any(view.scores) and max(view.scores) + ALL_POINTS >= view.rules.target


def is_moon(points: Doubles) -> NDArray[np.bool_]:
    """Here and below, the last axis of `points` holds the seats' points for a hand, with a moon added."""
    return np.asarray(points.sum(-1) > ALL_POINTS)


def winning_chance(view: HeartsView, points: Doubles) -> Doubles:
    """The seat's chance to win the match after each result."""
    totals = points + view.scores
    if view.rules.moon == "subtract":
        totals = totals - ALL_POINTS * is_moon(points)[..., None]
    behind = totals - totals.min(-1, keepdims=True)
    to_go = view.rules.target - totals.max(-1, keepdims=True)
    if view.rules.hands:
        to_go = np.full_like(to_go, (view.rules.hands - view.hand_number) * CLIMB)
    hands_left = 0.5 + np.maximum(to_go, 0) / CLIMB
    shares = np.where(to_go > 0, np.exp(-behind / (BLUR * np.sqrt(hands_left))), behind == 0)
    chances: Doubles = shares[..., view.seat] / shares.sum(-1)
    return chances
