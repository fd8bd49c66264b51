"""Tries each move on sampled hands and plays the deal out, with the same hands and luck for every move."""

from typing import NamedTuple

import numpy as np

from deste.bots.compiled import Ints, Stream, compiled, random_fraction
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import Evaluator, Weights
from deste.bots.pisti.evidence import Evidence
from deste.bots.pisti.goal import Goal, worth
from deste.bots.pisti.possible_hands import Worlds
from deste.bots.pisti.styles import BEST, draw_card, draw_index
from deste.games.pisti import PistiView


class Search(NamedTuple):
    """All that one choice is worked out from."""

    view: PistiView
    evidence: Evidence
    worlds: Worlds
    goal: Goal
    evaluator: Evaluator
    stream: Stream

    def play_out(self, moves: Ints, samples: int) -> Weights:
        """A row for each move, of what it came to in each sample. A move that differs by world is itself a row."""
        _, evidence, worlds, goal, evaluator, stream = self
        # Evenly spaced picks cover the likely hands better than independent ones do.
        picks = (np.arange(samples) + random_fraction(stream)) / samples
        rows = np.searchsorted(worlds.weights.cumsum()[:-1], picks, side="right")
        moves = moves.take(rows, axis=1) if moves.ndim > 1 else moves[:, None].repeat(samples, axis=1)
        results, state = np.empty((len(moves), samples)), evidence.state
        hands, odds, styles = worlds.hands[rows], worlds.styles[rows], np.empty(4, np.int64)
        _play_out(state, evidence.seat, hands, odds, moves, results, state.copy(), styles, goal, evaluator, stream)
        return results


@compiled
def _play_out(
    start: Ints,
    me: int,
    hands: Ints,
    odds: Weights,
    moves: Ints,
    results: Weights,
    state: Ints,
    styles: Ints,
    goal: Goal,
    evaluator: Evaluator,
    stream: Stream,
) -> None:
    for row in range(len(hands)):
        for seat in range(start[sim.PLAYERS]):
            styles[seat] = BEST if seat == me else draw_index(odds[row, seat], stream)
        luck = stream[0]
        for option in range(len(moves)):
            stream[0] = luck
            sim.copy_state(start, state)
            for seat in range(4):
                state[sim.HAND + seat] = hands[row, seat]
            sim.make_move(state, moves[option, row])
            while state[sim.IN_HANDS]:
                sim.play(state, draw_card(state, styles[state[sim.TURN]], evaluator, stream))
            results[option, row] = worth(state, goal, evaluator)
