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


class Brain(NamedTuple):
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


def new_brain(policy: list[Layer], value: list[Layer]) -> Brain:
    layers = (aligned(BLOCK) for _ in range(4))
    small = (np.zeros(4, np.float32) for _ in range(3))
    facts = np.zeros((4, features.FACTS), np.float32)
    return Brain._make(
        (pack(policy), pack(value), *layers, facts, np.zeros(4, np.int64), *small, np.zeros((4, STYLES)))
    )


@cache
def trained_brain() -> Brain:
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        policy, value = (
            [(arrays[f"{name}_weights_{layer}"], arrays[f"{name}_biases_{layer}"]) for layer in range(LAYERS)]
            for name in ("policy", "value")
        )
    return new_brain(policy, value)


@compiled
def _run(network: Floats, brain: Brain) -> None:
    at = dense(network, 0, brain.inputs, brain.hidden, True)
    at = dense(network, at, brain.hidden, brain.deeper, True)
    dense(network, at, brain.deeper, brain.outputs, False)


@compiled
def score_hand(state: Ints, brain: Brain) -> int:
    """Fill `brain.cards` and `brain.scores` for the seat whose turn it is, and return the size of its hand."""
    scale = 1 / sim.unit(state)
    features.describe_position(state, scale, brain.inputs)
    size = features.describe_hand(state, scale, brain.cards, brain.facts)
    for at in range(size):
        if at and sim.kind_of(brain.cards[at]) == sim.kind_of(brain.cards[at - 1]):
            brain.scores[at] = brain.scores[at - 1]
        else:
            features.describe_card(state, scale, brain.cards, brain.facts, size, at, brain.inputs)
            _run(brain.policy, brain)
            brain.scores[at] = brain.outputs[0]
    return size


@compiled
def forecast(state: Ints, brain: Brain) -> None:
    """Fill `brain.forecast`, once a deal has been played out."""
    for side in range(state[sim.SIDES]):
        brain.forecast[side] = state[sim.POINTS + side]
    if state[sim.STOCK]:
        unit = sim.unit(state)
        features.describe_break(state, 1 / unit, brain.inputs)
        _run(brain.value, brain)
        seat = state[sim.LEADER]
        for place in range(state[sim.SIDES]):
            brain.forecast[sim.side_of(state, seat)] += brain.outputs[place] * unit
            seat = sim.seat_after(state, seat)


@compiled
def margin(state: Ints, brain: Brain, side: int) -> float:
    """By how much the last forecast puts this side ahead of the mean of the others."""
    others = 0.0
    for other in range(state[sim.SIDES]):
        if other != side:
            others += brain.forecast[other]
    return float(brain.forecast[side] - others / (state[sim.SIDES] - 1))
