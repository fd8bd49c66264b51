"""From the library's view of one seat to the compiled state, which holds no more than the view does."""

from typing import NamedTuple

from deste.bots.compiled import Ints
from deste.bots.hearts import simulator
from deste.bots.hearts.evidence import new_clues, note_clues
from deste.cards import CARDS, Card, Cards
from deste.games.hearts import HeartsView
from deste.games.hearts.rules import PASS_OFFSETS


class Knowledge(NamedTuple):
    #: The other three hands are empty.
    state: Ints
    clues: Ints


def index_of(card: Card) -> int:
    return 16 * card.suit + card.rank


def to_mask(cards: Cards) -> int:
    return sum(1 << index_of(card) for card in cards)


def from_mask(mask: int) -> Cards:
    return tuple(card for card in CARDS if mask >> index_of(card) & 1)


def knowledge_of(view: HeartsView) -> Knowledge:
    """What the seat knows. It must be its turn."""
    if view.seat is None or not view.legal:
        raise ValueError("This view has nothing to choose: its seat is not to act.")
    state, clues, direction = simulator.new_state(), new_clues(), PASS_OFFSETS[view.direction]
    simulator.reset(state, direction, view.rules.jack_of_diamonds, view.rules.queen_breaks_hearts)
    if view.phase != "pass":
        state[simulator.PICKS] = simulator.ALL_PICKS
        state[simulator.PASSED + view.seat] = to_mask(view.passed)
        state[simulator.PASSED + (view.seat - direction) % 4] = to_mask(view.received)
    for seat, card in view.history:
        state[simulator.TURN] = seat
        note_clues(state, index_of(card), clues)
        simulator.act(state, index_of(card))
    state[simulator.TURN] = view.seat
    state[simulator.HAND + view.seat] = to_mask(view.hand)
    return Knowledge(state, clues)
