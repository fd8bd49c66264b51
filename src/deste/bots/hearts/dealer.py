"""Deals that fit all that the mover has seen.

One network gives each unseen card its odds of lying in each hand. Cards are then dealt one by one, from the top of
the spades down, and a second network adjusts each card's chances to the cards dealt so far. Without it the deals
would seldom give one player all the cards that a moon needs, and the search would see half of the danger.
"""

from typing import NamedTuple

import numpy as np

from deste.bots.compiled import (
    Doubles,
    Floats,
    Ints,
    Stream,
    compiled,
    count,
    highest,
    lowest,
    random_fraction,
    random_member,
)
from deste.bots.hearts.evidence import COMPANY_SIZE, GUESS_SIZE, describe_company, describe_guess, hand_size, may_hold
from deste.bots.hearts.features import BELOW_QUEEN, in_other_hands
from deste.bots.hearts.simulator import ALL_PICKS, DIRECTION, HAND, PASSED, PICKS, PLAYED, TURN, copy_state
from deste.bots.network import BLOCK, aligned, dense

MOST_SWAY = 8.0  # of one network on one card, in log odds


class Dealer(NamedTuple):
    """Working memory. The other hands are numbered 0 to 2, from the mover's left."""

    inputs: Floats  # [card, hand]: its guess, then its company
    odds: Doubles  # [card, hand]
    # [n, a, b]: the summed odds of all ways to deal the lowest n unseen cards, a - 1 to hand 0 and b - 1 to hand 1
    totals: Doubles
    chances: Doubles  # [hand], for the card being dealt
    hidden: Floats


def new_dealer() -> Dealer:
    inputs = aligned(64 * 3 * (GUESS_SIZE + COMPANY_SIZE)).reshape(64, 3, -1)
    return Dealer(inputs, np.zeros((64, 3)), np.zeros((40, 15, 15)), np.zeros(3), aligned(2 * BLOCK))


@compiled
def _sway(network: Floats, inputs: Floats, hidden: Floats) -> float:
    first, second = hidden[:BLOCK], hidden[BLOCK:]
    at = dense(network, 0, inputs, first, True)
    at = dense(network, at, first, second, True)
    dense(network, at, second, first, False)
    factor: float = np.exp(min(max(first[0], -MOST_SWAY), MOST_SWAY))
    return factor


@compiled
def weigh_places(belief: Floats, known: Ints, clues: Ints, dealer: Dealer) -> None:
    """Work out each unseen card's odds. While passing nothing is known, and they are even."""
    for hand in range(3):
        cards = may_hold(known, hand + 1)
        for card in range(64):
            dealer.odds[card, hand] = cards >> card & 1
            if cards >> card & 1 and known[PICKS] == ALL_PICKS:
                guess = dealer.inputs[card, hand, :GUESS_SIZE]
                describe_guess(known, clues, hand + 1, card, guess)
                dealer.odds[card, hand] = _sway(belief, guess, dealer.hidden)


@compiled
def count_deals(known: Ints, dealer: Dealer) -> None:
    """Sum the odds over whole deals, so that dealing card by card fills each hand exactly and never dead-ends."""
    cards, odds, totals = in_other_hands(known), dealer.odds, dealer.totals
    totals[0, 1, 1] = 1
    for dealt in range(count(cards)):
        card = lowest(cards)
        cards &= cards - 1
        for a in range(1, 15):
            for b in range(1, 15):
                totals[dealt + 1, a, b] = (
                    odds[card, 0] * totals[dealt, a - 1, b]
                    + odds[card, 1] * totals[dealt, a, b - 1]
                    + odds[card, 2] * totals[dealt, a, b]
                )


@compiled
def consider(known: Ints, world: Ints, card: int, dealer: Dealer) -> int:
    """Set the chances and the company of this card, given where `world` has the unseen cards above it.

    Returns how many hands could take it.
    """
    me, above = known[TURN], -(2 << card)
    left = count(in_other_hands(known) & ((1 << card) - 1))
    a = 1 + hand_size(known, 1) - count(world[HAND + ((me + 1) & 3)] & above)
    b = 1 + hand_size(known, 2) - count(world[HAND + ((me + 2) & 3)] & above)
    possible = 0
    for hand in range(3):
        ways = dealer.odds[card, hand] * dealer.totals[left, a - (hand == 0), b - (hand == 1)]
        dealer.chances[hand] = ways / dealer.totals[left + 1, a, b]
        if ways > 0:
            possible += 1
            company = dealer.inputs[card, hand, GUESS_SIZE:]
            describe_company(known, world[HAND + ((me + 1 + hand) & 3)] & above, card, company)
            company[COMPANY_SIZE - 1] = dealer.chances[hand]
    return possible


@compiled
def sample_deal(company: Floats, known: Ints, dealer: Dealer, stream: Stream, world: Ints) -> None:
    """Make `world` a copy of `known` with the three empty hands filled in."""
    copy_state(known, world)
    cards, chances, playing = in_other_hands(known), dealer.chances, known[PICKS] == ALL_PICKS
    while cards:
        card = highest(cards)
        cards ^= 1 << card
        if consider(known, world, card, dealer) > 1 and playing:
            for hand in range(3):
                if chances[hand] > 0:
                    chances[hand] *= _sway(company, dealer.inputs[card, hand], dealer.hidden)
        drawn = random_fraction(stream) * (chances[0] + chances[1] + chances[2])
        step = 1 + (drawn >= chances[0]) + (drawn >= chances[0] + chances[1])
        world[HAND + ((known[TURN] + step) & 3)] |= 1 << card
    if playing and world[DIRECTION]:
        for seat in range(4):
            _invent_pass(world, seat, stream)


@compiled
def _invent_pass(world: Ints, seat: int, stream: Stream) -> None:
    """The policy expects each seat to remember a pass, so those that the mover did not see are made up: high cards."""
    receiver = (seat + world[DIRECTION]) & 3
    while count(world[PASSED + seat]) < 3:
        held = (world[HAND + receiver] | world[PLAYED + receiver]) & ~world[PASSED + seat]
        if held & ~BELOW_QUEEN:
            held &= ~BELOW_QUEEN
        first, second = random_member(stream, held), random_member(stream, held)
        world[PASSED + seat] |= 1 << (first if first & 15 > second & 15 else second)
