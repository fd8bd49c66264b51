"""A beginner at Hearts: passes high cards, plays low ones and remembers nothing."""

from random import Random

from deste.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards
from deste.games.hearts import HeartsView


def choose(view: HeartsView, seed: int) -> Cards:
    prize = JACK_OF_DIAMONDS if view.rules.jack_of_diamonds else None
    cards = list(view.legal)
    Random(seed).shuffle(cards)

    def burden(card: Card) -> int:
        return 13 if card == QUEEN_OF_SPADES else -1 if card == prize else card.rank

    if view.phase == "pass":
        return tuple(sorted(cards, key=burden)[-view.pick :])
    if view.trick and cards[0].suit != view.trick[0][1].suit:
        return (max(cards, key=burden),)
    return (min(cards, key=lambda card: (card in (QUEEN_OF_SPADES, prize), card.rank)),)
