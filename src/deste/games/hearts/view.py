"""What one seat, or a spectator, may know of a Hearts match."""

from typing import NamedTuple

from deste.cards import Card, Cards
from deste.games.base import Json, play_to_dict
from deste.games.hearts.rules import HeartsRules
from deste.games.hearts.tricks import HandScore, Plays, broken_rule, trick_winner


class HeartsView(NamedTuple):
    rules: HeartsRules
    seat: int | None
    #: Cards chosen for the pass leave the hand at once.
    hand: Cards
    legal: Cards
    pick: int
    #: While passing, the seats that have not chosen yet.
    to_act: tuple[int, ...]
    #: Totals of the finished hands.
    scores: tuple[int, ...]
    #: `pass`, `play` or `over`.
    phase: str
    direction: str
    passed: Cards
    received: Cards
    trick: Plays
    #: Points taken in this hand, a number a seat.
    taken: tuple[int, ...]
    hearts_broken: bool
    hand_sizes: tuple[int, ...]
    #: Counts from 1.
    hand_number: int
    dealer: int
    last: tuple[int, Card] | None
    sheet: tuple[HandScore, ...]
    history: Plays

    @property
    def game(self) -> str:
        return "hearts"

    @property
    def calls(self) -> tuple[str, ...]:
        return ()

    @property
    def last_trick(self) -> Plays:
        end = len(self.history) - len(self.trick)
        return self.history[max(end - 4, 0) : end]

    def to_dict(self) -> Json:
        return self.own_part() | self.public_part()

    def own_part(self) -> Json:
        return {
            "hand": list(self.hand),
            "legal": list(self.legal),
            "pick": self.pick,
            "calls": list(self.calls),
            "why_not": self._why_not(),
            "passed": list(self.passed),
            "received": list(self.received),
        }

    def public_part(self) -> Json:
        last_trick = self.last_trick
        tricks, queen_taker = self._tricks_taken()
        return {
            "to_act": list(self.to_act),
            "scores": list(self.scores),
            "phase": self.phase,
            "direction": self.direction,
            "trick": [play_to_dict(play) for play in self.trick],
            "last_trick": [play_to_dict(play) for play in last_trick],
            "last_trick_winner": trick_winner(last_trick) if last_trick else None,
            "taken": list(self.taken),
            "tricks": tricks,
            "queen_taker": queen_taker,
            "hearts_broken": self.hearts_broken,
            "hand_sizes": list(self.hand_sizes),
            "hand_number": self.hand_number,
            "dealer": self.dealer,
            "last": play_to_dict(self.last),
            "sheet": [list(hand.scores) for hand in self.sheet],
            "last_hand": self.sheet[-1].to_dict() if self.sheet else None,
        }

    def _tricks_taken(self) -> tuple[list[int], int | None]:
        """How many tricks each seat has taken in this hand, and who took the queen of spades."""
        tricks, queen_taker = [0] * len(self.taken), None
        for end in range(4, len(self.history) + 1, 4):
            trick = self.history[end - 4 : end]
            winner = trick_winner(trick)
            tricks[winner] += 1
            if any(card == "QS" for _, card in trick):
                queen_taker = winner
        return tricks, queen_taker

    def _why_not(self) -> str | None:
        """The code of the rule that keeps the rest of the hand from being played now."""
        if not self.legal or len(self.legal) == len(self.hand):
            return None
        return broken_rule(sum(card.bit for card in self.hand), self.trick, len(self.history) < 4).code
