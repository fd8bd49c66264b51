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
MOVES = 16  # the seat's moves, `MOVE_BITS` for each, with the latest lowest: see `_note_move`
# These a value a side:
POINTS = 20
CARDS = 24
# And these one value:
TURN = 28
LEADER = 29
UNSHOWN = 30  # the cards that have never been face up
PILE = 31
PILE_POINTS = 32  # of its face-up cards
FACE_DOWN_POINTS = 33  # until someone captures them
TOP = 34  # every card of the top card's rank
STOCK = 35
IN_HANDS = 36
CAPTURER = 37  # the side that captured last
PLAYERS = 38
SIDES = 39
JACK_PISTI = 40
LAST_CARD_PISTI = 41
ACE_VALUE = 42
JACK_VALUE = 43
TWO_VALUE = 44
TEN_VALUE = 45
PISTI_VALUE = 46
MOST_CARDS_VALUE = 47
CLAIM_VALUE = 48  # a pişti's value by the rules, where the expert raises PISTI_VALUE for what claims add to it
STATE_SIZE = 49

# A noted move is its card, these flags, and two counts at these shifts.
WAS_DROP, WAS_CAPTURE, HAD_POINTS = 1 << 6, 1 << 7, 1 << 8
PILE_SHIFT, UNSHOWN_SHIFT, MOVE_BITS = 9, 12, 14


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
    _note_move(state, card, taking)
    _lay(state, card)
    if taking:
        _take_pile(state, side_of(state, seat), bonus)
    if state[IN_HANDS] + state[STOCK] == 0:
        _end_hand(state)


@compiled
def _note_move(state: Ints, card: int, taking: bool) -> None:
    """Keep what the others can read a hand from: the card, the pile that it met, and how much of its rank was out."""
    move = card | (WAS_CAPTURE if taking else WAS_DROP) | HAD_POINTS * (state[PILE_POINTS] > 0)
    move |= min(state[PILE], 7) << PILE_SHIFT | count(state[UNSHOWN] & rank_of(card) & ~(1 << card)) << UNSHOWN_SHIFT
    state[MOVES + state[TURN]] = state[MOVES + state[TURN]] << MOVE_BITS | move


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
