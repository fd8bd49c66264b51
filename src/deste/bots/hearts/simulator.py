"""One hand of Hearts on bit masks, compiled. A property test holds it equal to the library's rules.

A card is `suit * 16 + rank`, so that a suit is one run of bits. A state is an array of integers, cheap to copy.
A pass is three single picks a seat, one seat after another; nobody receives a card until all twelve are made.
"""

import numpy as np

from deste.bots.compiled import Ints, Stream, compiled, count, lowest, random_member

RANKS = 0x1FFF
CLUBS, DIAMONDS, HEARTS, SPADES = (RANKS << 16 * suit for suit in range(4))
DECK = CLUBS | DIAMONDS | HEARTS | SPADES
TWO_OF_CLUBS = 1
JACK = 1 << 16 + 9
QUEEN = 1 << 48 + 10
PENALTIES = HEARTS | QUEEN
ALL_POINTS = 26
ALL_PICKS = 12

# The fields of a state. These hold one set of cards a seat, as in `state[HAND + seat]`:
HAND = 0
PASSED = 4
PLAYED = 8
TAKEN = 12
DISCARDED = 16  # played without following suit
LED = 20
LACKS = 24  # what the seat's plays prove that it does not hold
# And these one value:
TURN = 28
PICKS = 29  # cards chosen for the pass so far
PLAYS = 30
TRICK = 31  # the cards on the table
BEST = 32  # the card that is winning the trick
WINNER = 33  # the seat that played it
BROKEN = 34
DIRECTION = 35  # how many seats to the left the pass goes; 0 is no pass
BONUS = 36  # JACK under the jack of diamonds rule, or else no card
BREAKERS = 37  # the cards that open hearts
STATE_SIZE = 38


def new_state() -> Ints:
    return np.zeros(STATE_SIZE, np.int64)


@compiled
def suit_of(card: int) -> int:
    """All the cards of this card's suit."""
    return RANKS << (card & 48)


@compiled
def copy_state(source: Ints, target: Ints) -> None:
    for field in range(STATE_SIZE):
        target[field] = source[field]


@compiled
def reset(state: Ints, direction: int, jack_of_diamonds: bool, queen_breaks_hearts: bool) -> None:
    """An empty table under these rules. Fill the hands, then call `begin`."""
    for field in range(STATE_SIZE):
        state[field] = 0
    state[DIRECTION] = direction
    state[BONUS] = JACK if jack_of_diamonds else 0
    state[BREAKERS] = PENALTIES if queen_breaks_hearts else HEARTS


@compiled
def begin(state: Ints) -> None:
    if state[DIRECTION] == 0:
        _exchange(state)


@compiled
def deal(state: Ints, stream: Stream) -> None:
    """Deal at random to an empty table, and begin."""
    cards = DECK
    for seat in range(3):
        before = cards
        for _ in range(13):
            cards ^= 1 << random_member(stream, cards)
        state[HAND + seat] = before ^ cards
    state[HAND + 3] = cards
    begin(state)


@compiled
def _exchange(state: Ints) -> None:
    state[PICKS] = ALL_PICKS
    for seat in range(4):
        state[HAND + seat] |= state[PASSED + ((seat - state[DIRECTION]) & 3)]
        if state[HAND + seat] & TWO_OF_CLUBS:
            state[TURN] = seat


@compiled
def legal(state: Ints) -> int:
    hand: int = state[HAND + state[TURN]]
    if state[PICKS] < ALL_PICKS:
        return hand
    if state[PLAYS] == 0:
        return TWO_OF_CLUBS
    if state[TRICK] == 0:
        allowed = hand if state[BROKEN] else hand & ~HEARTS
    else:
        allowed = hand & suit_of(state[BEST])
        if state[PLAYS] < 4 and allowed == 0:
            allowed = hand & ~PENALTIES
    return allowed if allowed else hand


@compiled
def act(state: Ints, card: int) -> None:
    """Pick a card for the pass, or play it. The card must be legal."""
    seat = state[TURN]
    bit = 1 << card
    state[HAND + seat] &= ~bit
    if state[PICKS] < ALL_PICKS:
        state[PASSED + seat] |= bit
        state[PICKS] += 1
        if state[PICKS] == ALL_PICKS:
            _exchange(state)
        elif state[PICKS] % 3 == 0:
            state[TURN] = (seat + 1) & 3
        return

    if state[TRICK] == 0:
        state[LED + seat] |= bit
        state[BEST], state[WINNER] = card, seat
        if not state[BROKEN] and bit & HEARTS:
            state[LACKS + seat] |= DECK & ~HEARTS
    else:
        # Arithmetic in place of branches, which the processor could not predict here.
        led = suit_of(state[BEST])
        off_suit = -((bit & led) == 0)
        state[DISCARDED + seat] |= bit & off_suit
        state[LACKS + seat] |= led & off_suit
        beats = -(card > state[BEST]) & ~off_suit
        state[BEST] += (card - state[BEST]) & beats
        state[WINNER] += (seat - state[WINNER]) & beats
        if state[PLAYS] < 4 and bit & PENALTIES:
            state[LACKS + seat] |= DECK & ~PENALTIES
    state[PLAYED + seat] |= bit
    state[TRICK] |= bit
    state[BROKEN] |= (bit & state[BREAKERS]) != 0
    state[PLAYS] += 1
    state[TURN] = (seat + 1) & 3
    if state[PLAYS] & 3 == 0:
        state[TAKEN + state[WINNER]] |= state[TRICK]
        state[TRICK] = 0
        state[TURN] = state[WINNER]


@compiled
def gone(state: Ints) -> int:
    """The cards of the finished tricks."""
    cards: int = state[TAKEN] | state[TAKEN + 1] | state[TAKEN + 2] | state[TAKEN + 3]
    return cards


@compiled
def decided(state: Ints) -> bool:
    """Whether every card that counts has been taken."""
    return bool((PENALTIES | state[BONUS]) & ~gone(state) == 0)


@compiled
def penalty(cards: int) -> int:
    total: int = count(cards & HEARTS) + 13 * count(cards & QUEEN)
    return total


@compiled
def shooter(state: Ints) -> int:
    """The seat that has shot the moon, or -1."""
    for seat in range(4):
        if state[TAKEN + seat] & PENALTIES == PENALTIES:
            return seat
    return -1


@compiled
def points(state: Ints, seat: int) -> int:
    """The seat's points so far, with a moon added to the others. Subtracting it takes 26 from all four."""
    moon = shooter(state)
    taken = penalty(state[TAKEN + seat]) if moon < 0 else ALL_POINTS * (seat != moon)
    return taken - 10 if state[TAKEN + seat] & state[BONUS] else taken


@compiled
def margin(state: Ints, seat: int) -> float:
    """The others' mean points minus the seat's own: what the expert plays for."""
    total = 0
    for other in range(4):
        total += points(state, other)
    return (total - 4 * points(state, seat)) / 3


@compiled
def equals(state: Ints, card: int) -> int:
    """The card, and those below it in the mover's hand that would do just the same."""
    special = QUEEN | state[BONUS]
    run = 1 << card
    if run & special:
        return run
    below = suit_of(card) & (run - 1) & ~gone(state)
    barriers = below & (~state[HAND + state[TURN]] | special)
    for shift in (1, 2, 4, 8):
        barriers |= barriers >> shift
    same: int = run | (below & ~barriers)
    return same


@compiled
def distinct(state: Ints) -> int:
    """The legal cards, with only the highest of each run of equals."""
    cards = rest = legal(state)
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        cards &= ~equals(state, card) | 1 << card
    return cards


@compiled
def play_random_hands(state: Ints, stream: Stream, hands: int) -> int:
    """Deal, pass and play whole hands at random. Returns the sum of all points."""
    total = 0
    for hand in range(hands):
        reset(state, hand & 3, False, False)
        deal(state, stream)
        while state[PLAYS] < 52:
            act(state, random_member(stream, legal(state)))
        for seat in range(4):
            total += points(state, seat)
    return total
