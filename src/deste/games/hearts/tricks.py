"""Which cards may be played to a trick, and what taken cards cost."""

from typing import NamedTuple

from deste.cards import HEARTS, JACK_OF_DIAMONDS, QUEEN_OF_SPADES, SUIT_MASKS, TWO_OF_CLUBS, Card
from deste.errors import IllegalAction
from deste.games.base import Json
from deste.games.hearts.rules import HeartsRules

HEART_CARDS = SUIT_MASKS[HEARTS]
POINT_CARDS = HEART_CARDS | QUEEN_OF_SPADES.bit
MOON = 26

Plays = tuple[tuple[int, Card], ...]


class HandScore(NamedTuple):
    """A finished hand. `queen`, `jack` and `moon` are seats; `jack` is `None` where J♦ does not count."""

    scores: tuple[int, ...]
    hearts: tuple[int, ...]
    queen: int
    jack: int | None
    moon: int | None

    def to_dict(self) -> Json:
        return self._asdict() | {"scores": list(self.scores), "hearts": list(self.hearts)}


def legal_mask(hand: int, trick: Plays, first_trick: bool, hearts_broken: bool) -> int:
    if trick:
        return hand & SUIT_MASKS[trick[0][1].suit] or (first_trick and hand & ~POINT_CARDS) or hand
    if first_trick:
        return TWO_OF_CLUBS.bit
    return hand if hearts_broken else hand & ~HEART_CARDS or hand


def broken_rule(hand: int, trick: Plays, first_trick: bool) -> IllegalAction:
    """Why the held cards outside `legal_mask` cannot be played."""
    if not trick:
        if first_trick:
            return IllegalAction("must_lead_two_of_clubs", "The first trick starts with the two of clubs.")
        return IllegalAction("hearts_not_broken", "You cannot lead a heart until hearts are broken.")
    if hand & SUIT_MASKS[trick[0][1].suit]:
        return IllegalAction("must_follow_suit", "You must follow suit.")
    return IllegalAction("no_points_on_first_trick", "No heart and no queen of spades on the first trick.")


def trick_winner(trick: Plays) -> int:
    winner, best = trick[0]
    for seat, card in trick:
        if card.suit == best.suit and card.rank > best.rank:
            winner, best = seat, card
    return winner


def card_points(cards: int, rules: HeartsRules) -> int:
    points = (cards & HEART_CARDS).bit_count() + (13 if cards & QUEEN_OF_SPADES.bit else 0)
    return points - 10 if rules.jack_of_diamonds and cards & JACK_OF_DIAMONDS.bit else points


def score_hand(won: tuple[int, ...], rules: HeartsRules) -> HandScore:
    def holder(card: Card) -> int:
        return next(seat for seat in range(4) if won[seat] & card.bit)

    scores = [card_points(cards, rules) for cards in won]
    queen = holder(QUEEN_OF_SPADES)
    moon = queen if won[queen] & POINT_CARDS == POINT_CARDS else None
    if moon is not None:
        scores[moon] -= 2 * MOON
        if rules.moon == "add":
            scores = [score + MOON for score in scores]
    hearts = tuple((cards & HEART_CARDS).bit_count() for cards in won)
    return HandScore(tuple(scores), hearts, queen, holder(JACK_OF_DIAMONDS) if rules.jack_of_diamonds else None, moon)
