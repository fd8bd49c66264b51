"""Tries each card on sampled hands and plays the deal out, with the same hands and luck for every card."""

import numpy as np

from deste.bots.compiled import Ints, Stream, compiled, random_fraction
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.beliefs import Evidence, Weights, Worlds, draw_styles
from deste.bots.pisti.brain import Brain
from deste.bots.pisti.goal import Goal, worth
from deste.bots.pisti.styles import play_out_deal


def sample(
    evidence: Evidence, worlds: Worlds, cards: Ints, samples: int, goal: Goal, brain: Brain, stream: Stream
) -> Weights:
    """A row for each card, of what it came to in each sample."""
    # Evenly spaced picks cover the likely hands better than independent ones do.
    picks = (np.arange(samples) + random_fraction(stream)) / samples
    hands = worlds.hands[np.searchsorted(worlds.weights.cumsum()[:-1], picks, side="right")]
    results = np.empty((len(cards), samples))
    _play_out(evidence, hands, cards, results, evidence.state.copy(), np.empty(4, np.int64), goal, brain, stream)
    return results


@compiled
def _play_out(
    evidence: Evidence,
    hands: Ints,
    cards: Ints,
    results: Weights,
    state: Ints,
    styles: Ints,
    goal: Goal,
    brain: Brain,
    stream: Stream,
) -> None:
    for row in range(len(hands)):
        draw_styles(evidence, hands[row], styles, brain, stream)
        luck = stream[0]
        for option in range(len(cards)):
            stream[0] = luck
            sim.copy_state(evidence.state, state)
            for seat in range(4):
                state[sim.HAND + seat] = hands[row, seat]
            sim.play(state, cards[option])
            play_out_deal(state, styles, brain, stream)
            results[option, row] = worth(state, goal, brain)
