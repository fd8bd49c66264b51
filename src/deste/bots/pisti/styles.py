"""Ways of playing Pişti. The expert works out which of them fits each player, and expects more of the same."""

import math

import numpy as np

from deste.bots.compiled import Floats, Ints, Stream, compiled, count, lowest, random_fraction
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import STYLES, Evaluator, Weights, score_hand
from deste.games.pisti.scoring import JACKS

#: `SHARP` and `LOOSE` follow the network, closely or roughly. Styles 1 to 6 are habits: see `_follow_habit`.
SHARP, AIMLESS, LOOSE = 0, 7, 8
#: How common each style is thought to be.
PRIOR = np.array([0.25, 0.08, 0.08, 0.08, 0.08, 0.08, 0.08, 0.02, 0.25])
#: The expert's own later cards: the network's best, always.
BEST = -1
#: A card that costs this many points is e times less likely to be played.
SHARP_SLACK, LOOSE_SLACK = 0.15, 0.6


@compiled
def _weigh_cards(state: Ints, style: int, evaluator: Evaluator) -> int:
    """Fill `cards` and `chances`, and return the hand's size. The network's styles need it scored first."""
    hand = state[sim.HAND + state[sim.TURN]]
    size: int = count(hand)
    if size > 1 and style in (BEST, SHARP, LOOSE):
        best = evaluator.scores[0]
        for at in range(1, size):
            best = max(best, evaluator.scores[at])
        for at in range(size):
            loss, slack = best - evaluator.scores[at], SHARP_SLACK if style == SHARP else LOOSE_SLACK
            evaluator.chances[at] = loss == 0 if style == BEST else math.exp(-loss / slack)
    else:
        for at in range(size):
            evaluator.cards[at] = lowest(hand)
            evaluator.chances[at] = 1
            hand &= hand - 1
        if size > 1 and style != AIMLESS:
            _follow_habit(state, (style - 1) >> 1, style & 1 == 0, size, evaluator)
    total = 0.0
    for at in range(size):
        total += evaluator.chances[at]
    for at in range(size):
        evaluator.chances[at] /= total
    return size


@compiled
def weigh_replies(state: Ints, odds: Weights, least: float, evaluator: Evaluator) -> int:
    """Fill `evaluator.replies` for the styles whose odds are above `least`, and return the size of the hand."""
    size: int = count(state[sim.HAND + state[sim.TURN]])
    if size > 1 and max(odds[SHARP], odds[LOOSE]) > least:
        score_hand(state, evaluator)
    for style in range(STYLES):
        if odds[style] > least:
            _weigh_cards(state, style, evaluator)
        for at in range(size):
            evaluator.replies[at, style] = odds[style] * evaluator.chances[at] if odds[style] > least else 0
    return size


@compiled
def _follow_habit(state: Ints, patience: int, counts_cards: bool, size: int, evaluator: Evaluator) -> None:
    """Capture by rank; else with a jack, once the pile is worth it; else drop any card, or a safe one."""
    hand = state[sim.HAND + state[sim.TURN]]
    worth_a_jack = state[sim.PILE] >= 2 * patience or state[sim.PILE_POINTS] > 0 or size <= 2
    taking = hand & state[sim.TOP] or (hand & JACKS if state[sim.PILE] and worth_a_jack else 0)
    wanted = taking or hand & ~JACKS or hand
    for at in range(size):
        card = evaluator.cards[at]
        if not wanted >> card & 1:
            evaluator.chances[at] = 0
        elif counts_cards and not taking:
            unseen = count(state[sim.UNSHOWN] & ~hand & sim.rank_of(card))
            evaluator.chances[at] = (0.3 if sim.points_of(state, 1 << card) else 1.0) / (1 << 4 * unseen)


@compiled
def draw_index(chances: Floats | Weights, stream: Stream) -> int:
    left = random_fraction(stream)
    at = 0
    while at < len(chances) - 1 and left >= chances[at]:
        left -= chances[at]
        at += 1
    return at


@compiled
def draw_card(state: Ints, style: int, evaluator: Evaluator, stream: Stream) -> int:
    if style in (BEST, SHARP, LOOSE) and count(state[sim.HAND + state[sim.TURN]]) > 1:
        score_hand(state, evaluator)
    size = _weigh_cards(state, style, evaluator)
    card: int = evaluator.cards[draw_index(evaluator.chances[:size], stream)]
    return card
