"""The policy, which scores the mover's cards, and the critic, which foresees a hand's result from all four hands."""

from typing import NamedTuple

import numpy as np

from deste.bots.compiled import Doubles, Floats, Ints, Stream, compiled, count, lowest, random_fraction
from deste.bots.hearts.features import (
    CARD_SIZE,
    DEAL_SIZE,
    POSITION_SIZE,
    describe_card,
    describe_deal,
    describe_position,
)
from deste.bots.hearts.simulator import TURN, decided, margin
from deste.bots.network import BLOCK, aligned, dense

WIDE, NARROW, HEAD = 320, 192, 128
CRITIC_SCALE = 8.0  # points for each unit of the critic's output


class Scratch(NamedTuple):
    """Working memory, since compiled functions allocate none."""

    position: Floats
    cards: Floats  # a row for each card scored, from the lowest
    deal: Floats
    hidden: Floats
    scores: Floats  # by card


def new_scratch() -> Scratch:
    cards = aligned(13 * CARD_SIZE).reshape(13, CARD_SIZE)
    return Scratch(aligned(POSITION_SIZE), cards, aligned(DEAL_SIZE), aligned(WIDE + NARROW + 3 * HEAD), aligned(64))


@compiled
def score_described(policy: Floats, state: Ints, cards: int, scratch: Scratch) -> int:
    """Fill `scratch.scores` with the logits of these cards in `scratch.position`, and return the best card.

    The trunk reads the position once. A light head then reads each card beside the trunk's summary.
    """
    wide, narrow, heads = scratch.hidden[:WIDE], scratch.hidden[WIDE : WIDE + NARROW], scratch.hidden[WIDE + NARROW :]
    summary, first, second = heads[:HEAD], heads[HEAD : 2 * HEAD], heads[2 * HEAD : 2 * HEAD + BLOCK]
    at = dense(policy, 0, scratch.position, wide, True)
    at = dense(policy, at, wide, narrow, True)
    head = dense(policy, at, narrow, summary, False)
    best: int = lowest(cards)
    for place in range(count(cards)):
        card = lowest(cards)
        cards &= cards - 1
        describe_card(state, card, scratch.cards[place])
        at = dense(policy, head, scratch.cards[place], first, False)
        for index in range(HEAD):
            first[index] = max(first[index] + summary[index], np.float32(0))
        at = dense(policy, at, first, second, True)
        dense(policy, at, second, first[:BLOCK], False)
        scratch.scores[card] = first[0]
        if first[0] > scratch.scores[best]:
            best = card
    return best


@compiled
def score_cards(policy: Floats, state: Ints, cards: int, scratch: Scratch) -> int:
    describe_position(state, scratch.position)
    return score_described(policy, state, cards, scratch)


@compiled
def draw_card(scores: Floats, cards: int, best: int, stream: Stream) -> int:
    """One of the scored cards, as likely as the policy holds it to be."""
    chosen, total = best, 0.0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        weight = np.exp(scores[card] - scores[best])
        total += weight
        if random_fraction(stream) * total < weight:
            chosen = card
    return chosen


@compiled
def foresee(critic: Floats, state: Ints, stakes: Doubles, scratch: Scratch) -> float:
    """The seats' expected margins at the end of the hand, each times its stake, added up."""
    total = 0.0
    for seat in range(4):
        total += stakes[seat] * margin(state, seat)
    if decided(state):
        return total
    wide, narrow, heads = scratch.hidden[:WIDE], scratch.hidden[WIDE : WIDE + NARROW], scratch.hidden[WIDE + NARROW :]
    describe_deal(state, scratch.deal)
    at = dense(critic, 0, scratch.deal, wide, True)
    at = dense(critic, at, wide, narrow, True)
    at = dense(critic, at, narrow, heads[:BLOCK], True)
    dense(critic, at, heads[:BLOCK], wide[:BLOCK], False)
    for seat in range(4):
        total += stakes[seat] * CRITIC_SCALE * wide[(seat - state[TURN]) & 3]
    return total
