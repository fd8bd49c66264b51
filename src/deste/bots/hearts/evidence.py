"""The evidence about where unseen cards lie: what voids and the pass rule out, and the belief networks' inputs."""

import numpy as np

from deste.bots.compiled import Floats, Ints, compiled, count, highest, lowest
from deste.bots.hearts.features import ABOVE_QUEEN, BELOW_QUEEN, in_other_hands, received_cards, sole_taker
from deste.bots.hearts.simulator import (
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
    PLAYED,
    PLAYS,
    QUEEN,
    RANKS,
    SPADES,
    TRICK,
    TURN,
    gone,
    suit_of,
)

GUESS_SIZE, COMPANY_SIZE = 64, 64
# Clues are cards that a seat would probably have played if it had them: a row for each kind, a column for each seat.
HIGHER_DUCK, ANY_DUCK, FREE_WIN, HIGHER_DISCARD, LOWER_LEAD = range(5)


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
def describe_company(known: Ints, held: int, card: int, out: Floats) -> None:
    """How the card would sit in a hand that, of the unseen cards dealt before it, got `held`."""
    for index in range(COMPANY_SIZE):
        out[index] = 0
    cards, live = suit_of(card), in_other_hands(known) | known[HAND + known[TURN]]
    before = in_other_hands(known) & -(2 << card)
    out[min(count(held & cards), 4)] = 1
    out[5] = count(before & cards & ~held) / 4
    out[6] = (before & -before & cards & held) != 0  # it has the next card up
    out[7] = (live & cards & ~held) >> card == 1  # nobody could beat this card
    out[8] = count((live & cards & ~held) >> card) / 4
    out[9] = (held & QUEEN) != 0
    out[10] = (before & ~held & QUEEN) != 0
    out[11] = count(held & ABOVE_QUEEN)
    out[12] = count(held & 0x1E001E001E001E00) / 3  # jacks and higher
    out[13] = count(before & ~held & 0x1E001E001E001E00) / 6
    out[14] = count(held & 0x001F001F001F001F) / 3  # sixes and lower
    out[15] = count(before & ~held & 0x001F001F001F001F) / 6
    for suit in range(card >> 4, 4):
        ours, theirs = held & RANKS << 16 * suit, live & ~held & RANKS << 16 * suit
        sure = count(ours >> (highest(theirs) + 1))
        out[16] += sure / 3
        out[17] += (count(ours) - sure) / 5
        if suit > card >> 4:
            at = 12 + 8 * suit
            out[at + min(count(ours), 2)] = 1
            out[at + 3] = count(ours) / 4
            out[at + 4] = sure / 2
            if ours:
                out[at + 5] = count(theirs & ((ours & -ours) - 1)) / 4
                out[at + 6] = count(theirs >> lowest(ours)) / 4
                out[at + 7] = count(theirs >> highest(ours)) / 4
