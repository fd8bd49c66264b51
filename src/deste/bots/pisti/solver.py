"""The end of a deal, without sampling: every hand that the others can hold, and every line of our own.

A line is the kinds of the cards played, four bits each. Lines that look the same from our seat are merged before we
choose between them, so no choice rests on a card that we would not have seen by then.
"""

import math

import numpy as np

from deste.bots.compiled import Ints, compiled, count, lowest
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import STYLES, Evaluator, Weights
from deste.bots.pisti.evidence import Evidence
from deste.bots.pisti.goal import Goal, worth
from deste.bots.pisti.possible_hands import Worlds
from deste.bots.pisti.styles import weigh_replies

#: Replies and styles less likely than this are left out.
NEGLIGIBLE = 0.02


def most_lines(evidence: Evidence, worlds: Worlds) -> float:
    return len(worlds.hands) * math.prod(map(math.factorial, evidence.hand_sizes)) if worlds.complete else math.inf


def solve(evidence: Evidence, worlds: Worlds, goal: Goal, evaluator: Evaluator) -> dict[int, float]:
    """What each kind of card in hand comes to, with the best play after it."""
    state = evidence.state
    room, depth = int(most_lines(evidence, worlds)), int(state[sim.IN_HANDS])
    lines, values = np.empty(room, np.int64), np.empty(room)
    stack = np.empty((4 * depth, sim.STATE_SIZE + 1), np.int64), np.empty((4 * depth, 5, STYLES))
    size = _walk(state, worlds.hands, worlds.weights, worlds.styles, lines, values, *stack, goal, evaluator)
    order = lines[:size].argsort(kind="stable")
    lines, values = lines[order], values[order]
    for ply in range(depth, 0, -1):
        # The first round adds up the worlds of a line. The others undo one card each, the last card first.
        starts = np.append(True, lines[1:] != lines[:-1]).nonzero()[0]
        our_choice = ply < depth and ply % state[sim.PLAYERS] == 0
        values = (np.maximum if our_choice else np.add).reduceat(values, starts)
        kinds, lines = lines[starts], lines[starts] >> 4
    return dict(zip(kinds.tolist(), values.tolist(), strict=True))


@compiled
def _walk(
    start: Ints,
    hands: Ints,
    weights: Weights,
    styles: Weights,
    lines: Ints,
    values: Weights,
    states: Ints,
    odds: Weights,
    goal: Goal,
    evaluator: Evaluator,
) -> int:
    """Write each world's lines, with their chance times their worth, and return how many there are.

    The stack's entries are a state with its line at the end, and `odds`: each seat's styles, then the line's chance.
    """
    me = start[sim.TURN]
    size = 0
    for world in range(len(hands)):
        sim.copy_state(start, states[0])
        states[0, sim.STATE_SIZE] = 0
        odds[0, 4, 0] = weights[world]
        for seat in range(start[sim.PLAYERS]):
            states[0, sim.HAND + seat] = hands[world, seat]
            for style in range(STYLES):
                odds[0, seat, style] = styles[world, seat, style]
        top = _push_every_kind(states, odds, 0)
        while top >= 0:
            state = states[top]
            if not state[sim.IN_HANDS]:
                lines[size], values[size] = state[sim.STATE_SIZE], odds[top, 4, 0] * worth(state, goal, evaluator)
                size += 1
                top -= 1
            elif state[sim.TURN] == me or count(state[sim.HAND + state[sim.TURN]]) == 1:
                top = _push_every_kind(states, odds, top)
            else:
                top = _push_replies(states, odds, top, evaluator)
    return size


@compiled
def _push_every_kind(states: Ints, odds: Weights, top: int) -> int:
    """Replace the top of the stack by its children, and return the new top."""
    hand = states[top, sim.HAND + states[top, sim.TURN]]
    last = top
    while True:
        card = lowest(hand)
        hand &= ~sim.KINDS[sim.kind_of(card)]
        if not hand:
            _descend(states, odds, top, top, card)
            return last
        last += 1
        _descend(states, odds, top, last, card)


@compiled
def _push_replies(states: Ints, odds: Weights, top: int, evaluator: Evaluator) -> int:
    """Likewise for another seat, each of whose cards has a chance and tells more about its style."""
    seat = states[top, sim.TURN]
    least = NEGLIGIBLE * _total(odds[top, seat])
    size, replies = weigh_replies(states[top], odds[top, seat], least, evaluator), evaluator.replies
    kept, first = 0.0, -1
    for at in range(size):
        if _total(replies[at]) >= least:
            kept += _total(replies[at])
            first = at if first < 0 else first
    last = top
    for at in range(size - 1, first - 1, -1):
        if _total(replies[at]) >= least:
            last += at != first
            child = top if at == first else last
            _descend(states, odds, top, child, evaluator.cards[at])
            odds[child, 4, 0] *= _total(replies[at]) / kept
            for style in range(STYLES):
                odds[child, seat, style] = replies[at, style]
    return last


@compiled
def _total(weights: Weights) -> float:
    total = 0.0
    for weight in weights:
        total += weight
    return total


@compiled
def _descend(states: Ints, odds: Weights, parent: int, child: int, card: int) -> None:
    if child != parent:
        sim.copy_state(states[parent], states[child])
        for row in range(5):
            for style in range(STYLES):
                odds[child, row, style] = odds[parent, row, style]
    states[child, sim.STATE_SIZE] = states[parent, sim.STATE_SIZE] << 4 | sim.kind_of(card)
    sim.play(states[child], card)
