"""When the rest of a hand of Hearts cannot change a score."""

from deste.cards import CARDS, JACK_OF_DIAMONDS, SUIT_MASKS, mask_of
from deste.games.hearts.tricks import POINT_CARDS
from deste.games.hearts.view import HeartsView

_ALL_CARDS = mask_of(CARDS)


def can_finish(view: HeartsView) -> bool:
    """By this seat's view, every scoring card is taken, or it leads and takes every trick in any order."""
    if view.phase != "play":
        return False
    out = _ALL_CARDS ^ mask_of(card for _, card in view.history[: len(view.history) - len(view.trick)])
    if not out & (POINT_CARDS | JACK_OF_DIAMONDS.bit * view.rules.jack_of_diamonds):
        return True
    if view.trick or not view.legal:
        return False
    unseen = out ^ mask_of(view.hand)
    # Within a suit, a higher card has a higher bit.
    return all(unseen & SUIT_MASKS[card.suit] < card.bit for card in view.hand)
