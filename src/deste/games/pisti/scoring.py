"""What captured cards and piştis are worth."""

from typing import NamedTuple

from deste.cards import ACE, JACK, RANK_MASKS, TEN_OF_DIAMONDS, TWO_OF_CLUBS
from deste.games.base import Json
from deste.games.pisti.rules import PistiRules

ACES, JACKS = RANK_MASKS[ACE], RANK_MASKS[JACK]


class Haul(NamedTuple):
    """What one side has taken in a hand."""

    cards: int = 0
    pistis: int = 0
    #: How many times the value of a pişti they score together. A jack and a challenge each double one.
    pisti_shares: int = 0
    #: The false claims that the side challenged, and how many times the value of a pişti they score.
    caught: int = 0
    caught_shares: int = 0
    #: Those of `cards` that were laid face down and believed.
    believed: int = 0

    def counter(self, rules: PistiRules) -> int:
        """The points that everyone is shown during the hand. Those of a believed card would give it away."""
        return card_points(self.cards ^ self.believed, rules) + (self.pisti_shares + self.caught_shares) * rules.pisti


class Line(NamedTuple):
    """One row of a hand's breakdown, a number a seat."""

    key: str
    counts: tuple[int, ...]
    points: tuple[int, ...]


class HandScore(NamedTuple):
    """A finished hand, in the values that it was scored with. Partners both show their side's numbers."""

    scores: tuple[int, ...]
    lines: tuple[Line, ...]

    def to_dict(self) -> Json:
        lines = [{"key": key, "counts": list(counts), "points": list(points)} for key, counts, points in self.lines]
        return {"scores": list(self.scores), "lines": lines}


def card_points(cards: int, rules: PistiRules) -> int:
    return (
        (cards & ACES).bit_count() * rules.ace
        + (cards & JACKS).bit_count() * rules.jack
        + (rules.two_of_clubs if cards & TWO_OF_CLUBS.bit else 0)
        + (rules.ten_of_diamonds if cards & TEN_OF_DIAMONDS.bit else 0)
    )


def score_hand(hauls: tuple[Haul, ...], rules: PistiRules) -> HandScore:
    """`hauls` has one entry a seat, the same for partners."""
    lines = []
    for key, mask in (
        ("ace", ACES),
        ("jack", JACKS),
        ("two_of_clubs", TWO_OF_CLUBS.bit),
        ("ten_of_diamonds", TEN_OF_DIAMONDS.bit),
    ):
        counts = tuple((haul.cards & mask).bit_count() for haul in hauls)
        lines.append(Line(key, counts, tuple(count * getattr(rules, key) for count in counts)))
    pisti_points = tuple(haul.pisti_shares * rules.pisti for haul in hauls)
    lines.append(Line("pisti", tuple(haul.pistis for haul in hauls), pisti_points))
    if rules.bluff:
        caught_points = tuple(haul.caught_shares * rules.pisti for haul in hauls)
        lines.append(Line("caught_bluff", tuple(haul.caught for haul in hauls), caught_points))
    sizes = tuple(haul.cards.bit_count() for haul in hauls)
    ahead = lead(sizes, rules) > 0
    lines.append(Line("most_cards", sizes, tuple(rules.most_cards * (ahead and n == max(sizes)) for n in sizes)))
    return HandScore(tuple(map(sum, zip(*(line.points for line in lines), strict=True))), tuple(lines))


def lead(by_seat: tuple[int, ...], rules: PistiRules) -> int:
    """How far the best side is ahead of the second best."""
    *_, second, best = sorted(by_seat[side[0]] for side in rules.sides)
    return best - second
