"""What each side has taken in a hand, and the counters that everyone sees."""

from typing import NamedTuple

from deste.cards import Cards, mask_of
from deste.games.pisti.rules import PistiRules
from deste.games.pisti.scoring import Haul


class Captures(NamedTuple):
    """Each seat's haul, with the public counters worked out once a capture instead of once a view."""

    hauls: tuple[Haul, ...]
    last_capturer: int | None
    points: tuple[int, ...]
    sizes: tuple[int, ...]
    pistis: tuple[int, ...]
    scores: tuple[int, ...]

    @classmethod
    def of(
        cls, rules: PistiRules, totals: tuple[int, ...], hauls: tuple[Haul, ...], last_capturer: int | None
    ) -> "Captures":
        """`totals` are those of the finished hands."""
        points = tuple([haul.counter(rules) for haul in hauls])
        sizes = tuple([haul.cards.bit_count() for haul in hauls])
        pistis = tuple([haul.pistis for haul in hauls])
        return cls(hauls, last_capturer, points, sizes, pistis, tuple(map(int.__add__, totals, points)))

    def take(self, rules: PistiRules, seat: int, cards: Cards, shares: int = 0, believed: int = 0) -> "Captures":
        """`shares` is 0 unless it is a pişti. `believed` is the bit of a card that stays face down."""
        taken, pistis, earlier_shares, caught, caught_shares, hidden = self.hauls[seat]
        taken |= mask_of(cards)
        haul = Haul(taken, pistis + bool(shares), earlier_shares + shares, caught, caught_shares, hidden | believed)
        return self._with_haul(rules, seat, haul, seat)

    def catch_bluff(self, rules: PistiRules, seat: int, shares: int) -> "Captures":
        haul = self.hauls[seat]
        haul = haul._replace(caught=haul.caught + 1, caught_shares=haul.caught_shares + shares)
        return self._with_haul(rules, seat, haul, self.last_capturer)

    def _with_haul(self, rules: PistiRules, seat: int, new: Haul, last_capturer: int | None) -> "Captures":
        side = rules.side_of(seat)
        hauls = tuple([new if other in side else haul for other, haul in enumerate(self.hauls)])
        return Captures.of(rules, tuple(map(int.__sub__, self.scores, self.points)), hauls, last_capturer)
