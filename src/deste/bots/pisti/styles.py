"""Ways of playing Pişti. The expert works out which of them fits each player, and expects more of the same."""

import math

import numpy as np

from deste.bots.compiled import Ints, Stream, compiled, count, lowest, random_fraction
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.brain import Brain, score_hand
from deste.games.pisti.scoring import JACKS

#: `SHARP` follows the network, loosely. Between the two lie the habits: see `_follow_habit`.
SHARP, AIMLESS = 0, 7
STYLES = 8
#: How common each style is thought to be.
PRIOR = np.array([0.44, 0.09, 0.09, 0.09, 0.09, 0.09, 0.09, 0.02])
#: The expert's own later cards: the network's best, always.
BEST = -1
#: A sharp player is e times less likely to play a card that costs this many points.
LOOSENESS = 0.2


@compiled
def weigh_cards(state: Ints, style: int, brain: Brain) -> int:
    """Fill `brain.cards` and `brain.chances` for the seat whose turn it is, and return the size of its hand."""
    hand = state[sim.HAND + state[sim.TURN]]
    size: int = count(hand)
    if size > 1 and style <= SHARP:
        score_hand(state, brain)
        best = brain.scores[0]
        for at in range(1, size):
            best = max(best, brain.scores[at])
        for at in range(size):
            loss = best - brain.scores[at]
            brain.chances[at] = loss == 0 if style == BEST else math.exp(-loss / LOOSENESS)
    else:
        for at in range(size):
            brain.cards[at] = lowest(hand)
            brain.chances[at] = 1
            hand &= hand - 1
        if size > 1 and style != AIMLESS:
            _follow_habit(state, (style - 1) >> 1, style & 1 == 0, size, brain)
    total = 0.0
    for at in range(size):
        total += brain.chances[at]
    for at in range(size):
        brain.chances[at] /= total
    return size


@compiled
def _follow_habit(state: Ints, patience: int, counts_cards: bool, size: int, brain: Brain) -> None:
    """Capture by rank; else with a jack, once the pile is worth it; else drop any card, or a safe one."""
    hand = state[sim.HAND + state[sim.TURN]]
    worth_a_jack = state[sim.PILE] >= 2 * patience or state[sim.PILE_POINTS] > 0 or size <= 2
    taking = hand & state[sim.TOP] or (hand & JACKS if state[sim.PILE] and worth_a_jack else 0)
    wanted = taking or hand & ~JACKS or hand
    for at in range(size):
        card = brain.cards[at]
        if not wanted >> card & 1:
            brain.chances[at] = 0
        elif counts_cards and not taking:
            unseen = count(state[sim.UNSHOWN] & ~hand & sim.rank_of(card))
            brain.chances[at] = (0.3 if sim.points_of(state, 1 << card) else 1.0) / (1 << 4 * unseen)


@compiled
def draw_card(state: Ints, style: int, brain: Brain, stream: Stream) -> int:
    size = weigh_cards(state, style, brain)
    left = random_fraction(stream)
    at = 0
    while at < size - 1 and left >= brain.chances[at]:
        left -= brain.chances[at]
        at += 1
    card: int = brain.cards[at]
    return card


@compiled
def play_out_deal(state: Ints, styles: Ints, brain: Brain, stream: Stream) -> None:
    while state[sim.IN_HANDS]:
        sim.play(state, draw_card(state, styles[state[sim.TURN]], brain, stream))
