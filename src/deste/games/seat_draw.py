"""The draw before a match at a table: who deals first, who picks a seat, and the random seats of a rated match."""

from typing import NamedTuple

from deste.cards import Cards
from deste.shuffle import SEAT_DRAW_DECK, Shuffle


class SeatDraw(NamedTuple):
    """One face-up card a seat."""

    cards: Cards

    @classmethod
    def deal(cls, shuffle: Shuffle, players: int) -> "SeatDraw":
        return cls(shuffle.deck(SEAT_DRAW_DECK)[:players])

    @property
    def chooser(self) -> int:
        return self.cards.index(max(self.cards, key=lambda card: card.number))

    def seating(self, chosen: int) -> list[int]:
        """For each seat, the seat that its player had before the chooser moved to `chosen`."""
        seats = list(range(len(self.cards)))
        seats[chosen], seats[self.chooser] = self.chooser, chosen
        return seats

    def dealer(self, chosen: int) -> int:
        """The deal goes with the person who drew the lowest card."""
        return self.seating(chosen).index(self.cards.index(min(self.cards, key=lambda card: card.number)))


def random_seating(shuffle: Shuffle, players: int) -> list[int]:
    """For each seat, the seat that its player had before: they are sorted by the cards after the draw's four."""
    cards = shuffle.deck(SEAT_DRAW_DECK)[4:]
    return sorted(range(players), key=lambda seat: cards[seat].number)
