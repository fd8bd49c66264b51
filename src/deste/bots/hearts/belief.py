"""Where the unseen cards may be. Voids and the pass rule places out, and a small network weighs the rest."""

import numpy as np
from numpy.typing import NDArray

from deste.bots.compiled import Floats, Ints, Stream, compiled, count, highest, lowest, random_fraction, random_member
from deste.bots.hearts.features import ABOVE_QUEEN, BELOW_QUEEN, in_other_hands, received_cards, sole_taker
from deste.bots.hearts.policy import Scratch
from deste.bots.hearts.simulator import (
    ALL_PICKS,
    BEST,
    BONUS,
    DIRECTION,
    DISCARDED,
    HAND,
    HEARTS,
    LACKS,
    LED,
    PASSED,
    PENALTIES,
    PICKS,
    PLAYED,
    PLAYS,
    QUEEN,
    SPADES,
    TRICK,
    TURN,
    gone,
    suit_of,
)
from deste.bots.network import BLOCK, dense

Doubles = NDArray[np.float64]
GUESS_SIZE = 64
# Clues are cards that a seat would probably have played if it had them: a row for each kind, a column for each seat.
HIGHER_DUCK, ANY_DUCK, FREE_WIN, HIGHER_DISCARD, LOWER_LEAD = range(5)
# People are less regular than the players that the network learnt from, so it is not believed in full.
TRUST = 0.85


def new_clues() -> Ints:
    return np.zeros((5, 4), np.int64)


@compiled
def note_clues(state: Ints, card: int, clues: Ints) -> None:
    """Call this before each card is played."""
    seat, cards = state[TURN], suit_of(card)
    higher, ducks = cards & -(2 << card), cards & ((1 << state[BEST]) - 1)
    if state[TRICK] == 0:
        clues[LOWER_LEAD, seat] |= cards & ((1 << card) - 1)
    elif cards != suit_of(state[BEST]):
        clues[HIGHER_DISCARD, seat] |= higher | (QUEEN if state[PLAYS] >= 4 else 0)
    elif state[PLAYS] < 4 or (state[PLAYS] & 3 == 3 and state[TRICK] & PENALTIES == 0):
        clues[FREE_WIN, seat] |= higher
        clues[HIGHER_DUCK, seat] |= ducks & QUEEN
    elif card < state[BEST]:
        clues[HIGHER_DUCK, seat] |= higher & ducks
    else:
        clues[ANY_DUCK, seat] |= ducks


@compiled
def may_hold(state: Ints, step: int) -> int:
    """The cards that the seat `step` places after the mover could be holding."""
    me = state[TURN]
    cards: int = in_other_hands(state) & ~state[LACKS + ((me + step) & 3)]
    return cards if step == state[DIRECTION] else cards & ~state[PASSED + me]


@compiled
def hand_size(state: Ints, step: int) -> int:
    size: int = 13 - count(state[PLAYED + ((state[TURN] + step) & 3)])
    return size


@compiled
def describe_guess(state: Ints, clues: Ints, step: int, card: int, out: Floats) -> None:
    """What speaks for and against that seat holding this card."""
    for index in range(GUESS_SIZE):
        out[index] = 0
    me, bit, cards = state[TURN], 1 << card, suit_of(card)
    seat, theirs = (me + step) & 3, in_other_hands(state) & cards
    given = state[PASSED + me] if step == state[DIRECTION] else 0
    out[card >> 4] = 1
    out[3 + step] = 1
    out[7] = (card & 15) / 12
    out[8] = bit == QUEEN
    out[9] = (bit & ABOVE_QUEEN) != 0
    out[10] = (bit & BELOW_QUEEN) != 0
    out[11] = bit == state[BONUS]
    out[12] = (state[BONUS] & cards & ~gone(state)) != 0
    out[13] = (QUEEN & gone(state)) != 0
    out[14] = count(theirs & (bit - 1)) / 6
    out[15] = count(theirs >> card) / 6
    out[16] = state[PLAYS] / 52
    free_places = hand_size(state, step) - count(given & may_hold(state, step))
    out[17] = np.log((free_places + 0.1) / (count(may_hold(state, step) & ~given) + 0.1))
    out[18] = free_places / 13
    for kind in range(len(clues)):
        out[19 + kind] = (clues[kind, seat] & bit) != 0
    received = received_cards(state)
    if state[DIRECTION] == 0:
        out[24] = 1
    elif step + state[DIRECTION] == 4:
        out[25] = 1
        out[26] = (received & QUEEN) != 0
        out[27] = count(received & ABOVE_QUEEN)
        out[28] = count(received & 0x007F007F007F007F) / 2  # eights and lower
        _describe_against(received & cards, theirs, card, out[29:34])
    if given:
        out[34] = 1
        out[35] = count(given & cards) / 2
        out[36] = count(given & theirs) / 2
    shown = state[PLAYED + seat] & ~given
    _describe_against(shown & cards, theirs, card, out[37:42])
    _describe_against(state[DISCARDED + seat] & cards, theirs, card, out[42:47])
    _describe_against(state[LED + seat] & cards, theirs, card, out[47:52])
    elsewhere = state[DISCARDED + seat] & ~cards
    out[52] = count(elsewhere) / 3
    out[53] = count(elsewhere & ((1 << (card & 15)) - 1) * 0x0001000100010001) / 2  # of a lower rank
    out[54] = count(state[LED + seat] & ~cards) / 3
    out[55] = count(state[LED + seat] & SPADES) / 2
    out[56] = count(state[LED + seat] & HEARTS) / 2
    out[57] = (shown & QUEEN) != 0
    out[58] = count(shown & ABOVE_QUEEN)
    out[59] = sole_taker(state) == seat
    out[60] = (sole_taker(state) == seat) * count(gone(state) & PENALTIES) / 6
    out[61] = (clues[HIGHER_DISCARD, seat] & QUEEN) != 0
    out[62] = count(state[LED + seat] & 0x1E001E001E001E00) / 2  # jacks and higher
    out[63] = (state[PLAYED + seat] & state[TRICK] & cards) != 0


@compiled
def _describe_against(shown: int, unseen: int, card: int, out: Floats) -> None:
    """How the card stands to others of its suit that the seat has shown."""
    if shown:
        out[0] = count(shown) / 2
        out[1] = card > highest(shown)
        out[2] = card < lowest(shown)
        out[3] = count(unseen >> highest(shown)) / count(unseen)
        out[4] = count(unseen >> lowest(shown)) / count(unseen)


@compiled
def weigh_places(belief: Floats, state: Ints, clues: Ints, scratch: Scratch, odds: Doubles) -> None:
    """Fill `odds[card, step - 1]`: how well the card fits each of the other three hands."""
    guess, first, second = scratch.cards[0], scratch.hidden[:BLOCK], scratch.hidden[BLOCK : 2 * BLOCK]
    for step in range(1, 4):
        cards = may_hold(state, step)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            odds[card, step - 1] = 1
            if state[PICKS] == ALL_PICKS:
                describe_guess(state, clues, step, card, guess)
                at = dense(belief, 0, guess, first, True)
                at = dense(belief, at, first, second, True)
                dense(belief, at, second, first, False)
                odds[card, step - 1] = np.exp(TRUST * min(max(first[0], -8), 8))


@compiled
def count_deals(state: Ints, odds: Doubles, totals: Doubles) -> None:
    """Fill `totals[n, a, b]`: the summed odds of all ways to give the lowest n unseen cards to the three hands, with
    a - 1 of them in the first and b - 1 in the second. From these `sample_deal` draws exactly, and never dead-ends.
    """
    cards = in_other_hands(state)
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
def sample_deal(world: Ints, odds: Doubles, totals: Doubles, stream: Stream) -> None:
    """Fill in the three empty hands of a state that holds only what its mover knows."""
    me, cards = world[TURN], in_other_hands(world)
    a, b = hand_size(world, 1) + 1, hand_size(world, 2) + 1
    for left in range(count(cards) - 1, -1, -1):
        card = highest(cards)
        cards ^= 1 << card
        first = odds[card, 0] * totals[left, a - 1, b]
        second = first + odds[card, 1] * totals[left, a, b - 1]
        drawn = random_fraction(stream) * (second + odds[card, 2] * totals[left, a, b])
        step = 1 + (drawn >= first) + (drawn >= second)
        a -= step == 1
        b -= step == 2
        world[HAND + ((me + step) & 3)] |= 1 << card
    if world[PICKS] == ALL_PICKS and world[DIRECTION]:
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
