"""Tries each card on sampled hands and plays the deal out, with the same hands and luck for every card."""

import numpy as np

from deste.bots.compiled import Ints, Stream, compiled, random_fraction
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import Evaluator, Weights
from deste.bots.pisti.goal import Goal, worth
from deste.bots.pisti.possible_hands import Evidence, Worlds
from deste.bots.pisti.styles import BEST, draw_card, draw_index


def sample(
    evidence: Evidence, worlds: Worlds, cards: Ints, samples: int, goal: Goal, evaluator: Evaluator, stream: Stream
) -> Weights:
    """A row for each card, of what it came to in each sample."""
    # Evenly spaced picks cover the likely hands better than independent ones do.
    picks = (np.arange(samples) + random_fraction(stream)) / samples
    rows = np.searchsorted(worlds.weights.cumsum()[:-1], picks, side="right")
    results, state = np.empty((len(cards), samples)), evidence.state
    hands, odds, styles = worlds.hands[rows], worlds.styles[rows], np.empty(4, np.int64)
    _play_out(state, hands, odds, cards, results, state.copy(), styles, goal, evaluator, stream)
    return results


@compiled
def _play_out(
    start: Ints,
    hands: Ints,
    odds: Weights,
    cards: Ints,
    results: Weights,
    state: Ints,
    styles: Ints,
    goal: Goal,
    evaluator: Evaluator,
    stream: Stream,
) -> None:
    for row in range(len(hands)):
        for seat in range(start[sim.PLAYERS]):
            styles[seat] = BEST if seat == start[sim.TURN] else draw_index(odds[row, seat], stream)
        luck = stream[0]
        for option in range(len(cards)):
            stream[0] = luck
            sim.copy_state(start, state)
            for seat in range(4):
                state[sim.HAND + seat] = hands[row, seat]
            sim.play(state, cards[option])
            while state[sim.IN_HANDS]:
                sim.play(state, draw_card(state, styles[state[sim.TURN]], evaluator, stream))
            results[option, row] = worth(state, goal, evaluator)
