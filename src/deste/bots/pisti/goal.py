"""What the expert plays for: points, and on top of them the chance to win the match."""

import math
from typing import NamedTuple

from deste.bots.compiled import Ints, compiled
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import Evaluator, forecast, margin
from deste.games.pisti import PistiView

#: What winning is worth, in standard points. Points always count too, so a decided match is still played properly.
WIN_ONE_HAND, WIN_LONG_MATCH = 20.0, 100.0
#: Roughly, in standard points: how much a hand's margin varies, and what all sides score in a hand together.
HAND_SPREAD, HAND_POINTS = 16.0, 36.0
#: The same spread where there is bluffing.
BLUFFING_SPREAD = 23.0


class Goal(NamedTuple):
    side: int
    win: float
    target: int
    #: How many hands follow this one, in a match of a set length.
    later_hands: int
    spread: float
    #: Each side's total of the finished hands.
    banked: tuple[int, int, int, int]


def goal_of(view: PistiView, to_win: bool) -> Goal:
    rules, sides = view.rules, len(view.rules.sides)
    first, second, third, fourth = (view.scores[side % sides] - view.hand_points[side % sides] for side in range(4))
    target, later_hands = (0, rules.hands - view.hand_number) if rules.hands else (rules.target, 0)
    win = WIN_LONG_MATCH if target or rules.hands > 1 else WIN_ONE_HAND
    spread = BLUFFING_SPREAD if rules.bluff else HAND_SPREAD
    return Goal(view.to_act[0] % sides, win * to_win, target, later_hands, spread, (first, second, third, fourth))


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
    hands_left = state[sim.STOCK] / 48 + goal.later_hands
    shortfall = goal.target - max(mine, rival)
    if goal.target and shortfall > 0:
        hands_to_target = shortfall * state[sim.SIDES] / (HAND_POINTS * unit)
        hands_left += hands_to_target if state[sim.STOCK] else max(hands_to_target, 1.0)
    spread = goal.spread * unit * math.sqrt(hands_left) + 1e-6
    winning = 1 / (1 + math.exp(min(1.7 * (rival - mine) / spread, 50.0)))
    return margin(state, evaluator, goal.side) + goal.win * unit * winning
