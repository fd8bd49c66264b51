"""One hand of Pişti on bit masks, compiled. A property test holds it equal to the library's rules.

A card is its `Card.number`. A state is an array of integers, cheap to copy, that carries its rules with it.
"""

import numpy as np

from deste import cards
from deste.bots.compiled import Ints, compiled, count
from deste.games.pisti import PistiRules
from deste.games.pisti.scoring import ACES, JACKS

DECK = cards.ALL_MASK
TWO_OF_CLUBS, TEN_OF_DIAMONDS = cards.TWO_OF_CLUBS.bit, cards.TEN_OF_DIAMONDS.bit
#: The cards of each kind: see `kind_of`.
KINDS = np.array(
    [*(rank & ~(TWO_OF_CLUBS | TEN_OF_DIAMONDS) for rank in cards.RANK_MASKS), TWO_OF_CLUBS, TEN_OF_DIAMONDS]
)
NOBODY = -1
#: A move is a card, plus one of these if it was laid face down: believed, or challenged and true, or false.
BELIEVED, PROVED, CAUGHT = 64, 128, 192
#: The bits of a move that are its card, and the card of another seat's claim that was believed.
CARD_BITS, HIDDEN_CARD = 63, 56

# The fields of a state. These hold a value a seat, as in `state[HAND + seat]`; all but the first last for one deal:
HAND = 0
DECLINED = 4  # every card of the ranks that the seat left on top of the pile
DROPPED = 8  # every card of the ranks that the seat played without capturing
TEMPTED = 12  # how rich the best pile was that the seat left, from 0 to 12
# These a value a side:
POINTS = 16
CARDS = 20
# And these one value:
TURN = 24
LEADER = 25
UNSHOWN = 26  # the cards that have never been face up
PILE = 27
PILE_POINTS = 28  # of its face-up cards
FACE_DOWN_POINTS = 29  # until someone captures them
TOP = 30  # every card of the top card's rank
STOCK = 31
IN_HANDS = 32
CAPTURER = 33  # the side that captured last
PLAYERS = 34
SIDES = 35
JACK_PISTI = 36
LAST_CARD_PISTI = 37
ACE_VALUE = 38
JACK_VALUE = 39
TWO_VALUE = 40
TEN_VALUE = 41
PISTI_VALUE = 42
MOST_CARDS_VALUE = 43
CLAIM_VALUE = 44  # a pişti's value by the rules, where the expert raises PISTI_VALUE for what claims add to it
STATE_SIZE = 45


def new_state(rules: PistiRules, leader: int) -> Ints:
    state = np.zeros(STATE_SIZE, np.int64)
    state[LEADER] = leader
    state[PLAYERS:] = (
        rules.players,
        len(rules.sides),
        rules.jack_pisti,
        rules.last_card_pisti,
        rules.ace,
        rules.jack,
        rules.two_of_clubs,
        rules.ten_of_diamonds,
        rules.pisti,
        rules.most_cards,
        rules.pisti,
    )
    return state


@compiled
def copy_state(source: Ints, target: Ints) -> None:
    for field in range(STATE_SIZE):
        target[field] = source[field]


@compiled
def rank_of(card: int) -> int:
    """All four cards of this card's rank."""
    return 15 << (card & 60)


@compiled
def kind_of(card: int) -> int:
    """Cards of one kind play and score alike: 13 ranks, then the two of clubs and the ten of diamonds."""
    bit = 1 << card
    return 13 if bit == TWO_OF_CLUBS else 14 if bit == TEN_OF_DIAMONDS else card >> 2


@compiled
def unknown_cards(number: int) -> int:
    """A hand of which only the size is known. Its bits lie beyond the deck."""
    return (1 << number) - 1 << 52


@compiled
def seat_after(state: Ints, seat: int) -> int:
    return seat + 1 if seat + 1 < state[PLAYERS] else 0


@compiled
def side_of(state: Ints, seat: int) -> int:
    sides: int = state[SIDES]
    return seat if seat < sides else seat - sides


@compiled
def points_of(state: Ints, mask: int) -> int:
    points = count(mask & ACES) * state[ACE_VALUE] + count(mask & JACKS) * state[JACK_VALUE]
    points += count(mask & TWO_OF_CLUBS) * state[TWO_VALUE] + count(mask & TEN_OF_DIAMONDS) * state[TEN_VALUE]
    return int(points)


@compiled
def unit(state: Ints) -> float:
    """What a point of the standard values amounts to in these, so that one network serves any values."""
    at_stake: float = points_of(state, DECK) + state[MOST_CARDS_VALUE] + 1.5 * state[PISTI_VALUE]
    return max(at_stake, 1.0) / 31


@compiled
def begin(state: Ints, shown: int, top: int, face_down_points: int) -> None:
    """Lay the first pile. `shown` is its top card and the jacks that went under it."""
    for field in range(TURN):
        state[field] = 0
    state[TURN] = state[LEADER]
    state[UNSHOWN] = DECK & ~shown
    state[PILE] = 4
    state[PILE_POINTS] = points_of(state, shown)
    state[FACE_DOWN_POINTS] = face_down_points
    state[TOP] = rank_of(top)
    state[STOCK] = 48
    state[IN_HANDS] = 0
    state[CAPTURER] = NOBODY


@compiled
def begin_deal(state: Ints) -> None:
    """Take a deal's cards off the stock. The caller fills the hands."""
    for field in range(POINTS):
        state[field] = 0
    state[IN_HANDS] = 4 * state[PLAYERS]
    state[STOCK] -= state[IN_HANDS]


@compiled
def captures(state: Ints, card: int) -> bool:
    return bool(state[PILE] > 0 and (1 << card) & (state[TOP] | JACKS) != 0)


@compiled
def pisti_points(state: Ints, card: int) -> int:
    """What this card would score for a pişti, if it made one."""
    if state[PILE] != 1 or not (1 << card) & state[TOP]:
        return 0
    if state[IN_HANDS] + state[STOCK] == 1 and not state[LAST_CARD_PISTI]:
        return 0
    value: int = state[PISTI_VALUE] * (2 * state[JACK_PISTI] if state[TOP] == JACKS else 1)
    return value


@compiled
def play(state: Ints, card: int) -> None:
    seat = state[TURN]
    taking, bonus = captures(state, card), pisti_points(state, card)
    if not taking:
        state[DECLINED + seat] |= state[TOP]
        state[DROPPED + seat] |= rank_of(card)
        state[TEMPTED + seat] = max(state[TEMPTED + seat], min(state[PILE], 6) + 6 * (state[PILE_POINTS] > 0))
    _lay(state, card)
    if taking:
        _take_pile(state, side_of(state, seat), bonus)
    if state[IN_HANDS] + state[STOCK] == 0:
        _end_hand(state)


@compiled
def make_move(state: Ints, move: int) -> None:
    """Play a card, or make a claim and its answer. A believed card's own points count at once, if it is known."""
    if move < BELIEVED:
        play(state, move)
        return
    seat, outcome = state[TURN], move & ~CARD_BITS
    stake = state[CLAIM_VALUE] * (2 if state[TOP] == JACKS else 1) * (1 if outcome == BELIEVED else 2)
    if outcome == CAUGHT:
        state[DECLINED + seat] |= state[TOP]
    _lay(state, move & CARD_BITS)
    if outcome == CAUGHT:
        state[POINTS + side_of(state, state[TURN])] += stake
    else:
        _take_pile(state, side_of(state, seat), stake)
    if state[IN_HANDS] + state[STOCK] == 0:
        _end_hand(state)


@compiled
def _lay(state: Ints, card: int) -> None:
    bit = 1 << card
    state[HAND + state[TURN]] &= ~bit
    state[UNSHOWN] &= ~bit
    state[IN_HANDS] -= 1
    state[PILE] += 1
    state[PILE_POINTS] += points_of(state, bit)
    state[TOP] = rank_of(card)
    state[TURN] = seat_after(state, state[TURN])


@compiled
def card_lead(state: Ints, side: int) -> int:
    """How many more cards this side has taken than the best of the others."""
    best = 0
    for other in range(state[SIDES]):
        if other != side:
            best = max(best, state[CARDS + other])
    lead: int = state[CARDS + side] - best
    return lead


@compiled
def _take_pile(state: Ints, side: int, bonus: int) -> None:
    state[POINTS + side] += state[PILE_POINTS] + state[FACE_DOWN_POINTS] + bonus
    state[CARDS + side] += state[PILE]
    state[CAPTURER] = side
    state[PILE] = state[PILE_POINTS] = state[FACE_DOWN_POINTS] = state[TOP] = 0


@compiled
def _end_hand(state: Ints) -> None:
    if state[CAPTURER] != NOBODY:
        _take_pile(state, state[CAPTURER], 0)
    for side in range(state[SIDES]):
        if card_lead(state, side) > 0:
            state[POINTS + side] += state[MOST_CARDS_VALUE]
