"""What a hand's points do to the match."""

import numpy as np
from numpy.typing import NDArray

from deste.bots.compiled import Doubles
from deste.bots.hearts.simulator import ALL_POINTS
from deste.games.hearts import HeartsView

# The leading score climbs about 9 points a hand, and each hand still to come blurs the standings by about 7.5.
CLIMB, BLUR = 9.0, 7.5
#: The points by which a seat's share as a rival is judged: about half of the queen.
SHIFT = 6.0
#: A change in the chance of winning that is too small to choose between rivals by.
NEGLIGIBLE = 1e-4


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
    lowest = totals == totals.min(-1, keepdims=True)
    settled = lowest[..., view.seat] / lowest.sum(-1)
    return np.where(_to_go(view, totals) > 0, _chance_in_open_match(view, totals), settled)


def rival_shares(view: HeartsView) -> Doubles:
    """For each seat, how much it helps in the match if that seat takes points instead of this one. They add up to 1.

    The lowest score gets the most. The highest gets more from a seat that is ahead, which wants the match over.
    """
    others = np.arange(4) != view.seat
    if view.rules.hands == 1 or not (view.rules.hands or view.rules.target):
        return np.asarray(others / 3)
    # Points that one seat has taken alone may still become a moon.
    taken = np.array(view.taken) * (sum(points > 0 for points in view.taken) > 1)
    expected = view.scores + taken + (ALL_POINTS - taken.sum()) / 4
    shifts = SHIFT * (np.eye(4) - ~others)
    gains = _chance_in_open_match(view, expected + shifts) - _chance_in_open_match(view, expected - shifts)
    shares = (np.maximum(gains, 0) + NEGLIGIBLE) * others
    return np.asarray(shares / shares.sum())


def _to_go(view: HeartsView, totals: Doubles) -> Doubles:
    """How far the highest score has still to climb after this hand."""
    if view.rules.hands:
        return np.full(totals.shape[:-1], (view.rules.hands - view.hand_number) * CLIMB)
    return np.asarray(view.rules.target - totals.max(-1))


def _chance_in_open_match(view: HeartsView, totals: Doubles) -> Doubles:
    hands_left = 0.5 + np.maximum(_to_go(view, totals), 0)[..., None] / CLIMB
    shares = np.exp((totals.min(-1, keepdims=True) - totals) / (BLUR * np.sqrt(hands_left)))
    return np.asarray(shares[..., view.seat] / shares.sum(-1))
