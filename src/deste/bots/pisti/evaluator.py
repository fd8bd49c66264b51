"""The two networks: what each card in hand is worth, and what each side will still score after this deal."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deste.bots import weights
from deste.bots.compiled import Floats, Ints, compiled
from deste.bots.network import BLOCK, aligned, dense
from deste.bots.pisti import features
from deste.bots.pisti import simulator as sim

Weights = NDArray[np.float64]

WEIGHTS = Path(__file__).with_name("weights.npz")
#: The policy's hidden layers. Those of the value network are one block each.
WIDE, NARROW = 192, 128
#: How many ways of playing `styles` tells apart.
STYLES = 9


class Evaluator(NamedTuple):
    """The weights, and room to work in."""

    policy: Floats
    value: Floats
    inputs: Floats
    hidden: Floats
    deeper: Floats
    outputs: Floats
    #: The hand that was last scored, lowest card first.
    cards: Ints
    #: For each of those, which of the policy's outputs is its own.
    slots: Ints
    #: For each of those, what it gains in standard points, give or take a constant.
    scores: Floats
    #: For each of those, how likely it is to be played.
    chances: Floats
    #: Each side's expected points at the end of the hand.
    forecast: Floats
    #: For each card and style, the odds of the style times the chance that it plays the card.
    replies: Weights


def new_evaluator(policy: Floats, value: Floats) -> Evaluator:
    layers = (aligned(size) for size in (features.INPUTS, WIDE, NARROW, BLOCK))
    by_card = (np.zeros(4, kind) for kind in (np.int64, np.int64, np.float32, np.float32))
    return Evaluator._make((policy, value, *layers, *by_card, np.zeros(4, np.float32), np.zeros((4, STYLES))))


@cache
def trained_evaluator() -> Evaluator:
    return new_evaluator(**weights.load(WEIGHTS))


@compiled
def _run(network: Floats, inputs: Floats, hidden: Floats, deeper: Floats, outputs: Floats) -> None:
    at = dense(network, 0, inputs, hidden, True)
    at = dense(network, at, hidden, deeper, True)
    dense(network, at, deeper, outputs, False)


@compiled
def score_hand(state: Ints, evaluator: Evaluator) -> int:
    """Fill `evaluator.cards` and `evaluator.scores` for the seat whose turn it is, and return the size of its hand."""
    cards, scores = evaluator.cards, evaluator.scores
    size = features.describe_choice(state, cards, evaluator.slots, evaluator.inputs)
    _run(evaluator.policy, evaluator.inputs, evaluator.hidden, evaluator.deeper, evaluator.outputs)
    for at in range(size):
        scores[at] = evaluator.outputs[evaluator.slots[at]]
        for lower in range(at):
            if sim.kind_of(cards[lower]) == sim.kind_of(cards[at]):
                scores[at] = scores[lower]
    return size


@compiled
def forecast(state: Ints, evaluator: Evaluator) -> None:
    """Fill `evaluator.forecast`, once a deal has been played out."""
    for side in range(state[sim.SIDES]):
        evaluator.forecast[side] = state[sim.POINTS + side]
    if state[sim.STOCK]:
        unit = sim.unit(state)
        features.describe_break(state, 1 / unit, evaluator.inputs)
        inputs = evaluator.inputs[: features.BREAK_INPUTS]
        _run(evaluator.value, inputs, evaluator.hidden[:BLOCK], evaluator.deeper[:BLOCK], evaluator.outputs)
        seat = state[sim.LEADER]
        for place in range(state[sim.SIDES]):
            evaluator.forecast[sim.side_of(state, seat)] += evaluator.outputs[place] * unit
            seat = sim.seat_after(state, seat)


@compiled
def margin(state: Ints, evaluator: Evaluator, side: int) -> float:
    """By how much the last forecast puts this side ahead of the mean of the others."""
    others = 0.0
    for other in range(state[sim.SIDES]):
        if other != side:
            others += evaluator.forecast[other]
    return float(evaluator.forecast[side] - others / (state[sim.SIDES] - 1))
