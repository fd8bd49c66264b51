"""What the expert plays for: points, and on top of them the chance to win the match."""

import math
from typing import NamedTuple

from deste.bots.compiled import Ints, compiled
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import Evaluator, forecast, margin
from deste.games.pisti import PistiView

#: What winning is worth, in standard points. Points always count too, so a decided match is still played properly.
WIN_ONE_HAND, WIN_TO_A_TARGET = 20.0, 100.0
#: Roughly, in standard points: how much a hand's margin varies, and what all sides score in a hand together.
HAND_SPREAD, HAND_POINTS = 16.0, 36.0


class Goal(NamedTuple):
    side: int
    win: float
    target: int
    #: Each side's total of the finished hands.
    banked: tuple[int, int, int, int]


def goal_of(view: PistiView, to_win: bool) -> Goal:
    sides = len(view.rules.sides)
    first, second, third, fourth = (view.scores[side % sides] - view.hand_points[side % sides] for side in range(4))
    win = WIN_TO_A_TARGET if view.rules.target else WIN_ONE_HAND
    return Goal(view.to_act[0] % sides, win * to_win, view.rules.target, (first, second, third, fourth))


@compiled
def worth(state: Ints, goal: Goal, evaluator: Evaluator) -> float:
    """Of a deal that has been played out."""
    forecast(state, evaluator)
    mine = goal.banked[goal.side] + evaluator.forecast[goal.side]
    rival = -math.inf
    for side in range(state[sim.SIDES]):
        if side != goal.side:
            rival = max(rival, goal.banked[side] + evaluator.forecast[side])
    unit = sim.unit(state)
    hands_left = state[sim.STOCK] / 48
    shortfall = goal.target - max(mine, rival)
    if goal.target and shortfall > 0:
        hands_to_target = shortfall * state[sim.SIDES] / (HAND_POINTS * unit)
        hands_left += hands_to_target if state[sim.STOCK] else max(hands_to_target, 1.0)
    spread = HAND_SPREAD * unit * math.sqrt(hands_left) + 1e-6
    winning = 1 / (1 + math.exp(min(1.7 * (rival - mine) / spread, 50.0)))
    return margin(state, evaluator, goal.side) + goal.win * unit * winning
