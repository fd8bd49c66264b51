"""The two networks: what each card in hand is worth, and what each side will still score after this deal."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deste.bots.compiled import Floats, Ints, compiled
from deste.bots.network import BLOCK, Layer, aligned, dense, pack
from deste.bots.pisti import features
from deste.bots.pisti import simulator as sim

Weights = NDArray[np.float64]

LAYERS = 3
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
    facts: Floats
    #: The hand that was last scored, lowest card first.
    cards: Ints
    #: For each of those, what it gains in standard points, give or take a constant.
    scores: Floats
    #: For each of those, how likely it is to be played.
    chances: Floats
    #: Each side's expected points at the end of the hand.
    forecast: Floats
    #: For each card and style, the odds of the style times the chance that it plays the card.
    replies: Weights


def new_evaluator(policy: list[Layer], value: list[Layer]) -> Evaluator:
    layers = (aligned(BLOCK) for _ in range(4))
    small = (np.zeros(4, np.float32) for _ in range(3))
    facts = np.zeros((4, features.FACTS), np.float32)
    return Evaluator._make(
        (pack(policy), pack(value), *layers, facts, np.zeros(4, np.int64), *small, np.zeros((4, STYLES)))
    )


@cache
def trained_evaluator() -> Evaluator:
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        policy, value = (
            [(arrays[f"{name}_weights_{layer}"], arrays[f"{name}_biases_{layer}"]) for layer in range(LAYERS)]
            for name in ("policy", "value")
        )
    return new_evaluator(policy, value)


@compiled
def _run(network: Floats, evaluator: Evaluator) -> None:
    at = dense(network, 0, evaluator.inputs, evaluator.hidden, True)
    at = dense(network, at, evaluator.hidden, evaluator.deeper, True)
    dense(network, at, evaluator.deeper, evaluator.outputs, False)


@compiled
def score_hand(state: Ints, evaluator: Evaluator) -> int:
    """Fill `evaluator.cards` and `evaluator.scores` for the seat whose turn it is, and return the size of its hand."""
    scale = 1 / sim.unit(state)
    features.describe_position(state, scale, evaluator.inputs)
    size = features.describe_hand(state, scale, evaluator.cards, evaluator.facts)
    for at in range(size):
        if at and sim.kind_of(evaluator.cards[at]) == sim.kind_of(evaluator.cards[at - 1]):
            evaluator.scores[at] = evaluator.scores[at - 1]
        else:
            features.describe_card(state, scale, evaluator.cards, evaluator.facts, size, at, evaluator.inputs)
            _run(evaluator.policy, evaluator)
            evaluator.scores[at] = evaluator.outputs[0]
    return size


@compiled
def forecast(state: Ints, evaluator: Evaluator) -> None:
    """Fill `evaluator.forecast`, once a deal has been played out."""
    for side in range(state[sim.SIDES]):
        evaluator.forecast[side] = state[sim.POINTS + side]
    if state[sim.STOCK]:
        unit = sim.unit(state)
        features.describe_break(state, 1 / unit, evaluator.inputs)
        _run(evaluator.value, evaluator)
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
