"""What one seat, or a spectator, may know of a Pişti match."""

from typing import NamedTuple

from deste.cards import Card, Cards
from deste.games.base import Json, play_to_dict, with_lists
from deste.games.pisti.rules import PistiRules
from deste.games.pisti.scoring import HandScore


class PistiView(NamedTuple):
    """Tuples have one entry a seat, and partners both show their side's numbers."""

    rules: PistiRules
    seat: int | None
    hand: Cards
    legal: Cards
    pick: int
    to_act: tuple[int, ...]
    scores: tuple[int, ...]
    #: The live counter of this hand alone.
    hand_points: tuple[int, ...]
    #: How many cards each side has taken in this hand.
    captured: tuple[int, ...]
    pistis: tuple[int, ...]
    top: Card | None
    pile_size: int
    deck_size: int
    hand_sizes: tuple[int, ...]
    #: Counts from 1.
    hand_number: int
    leader: int
    last_capturer: int | None
    last: tuple[int, Card] | None
    sheet: tuple[HandScore, ...]
    #: Starts with the jacks that went under the pile and the first top card, whose seat is `None`.
    history: tuple[tuple[int | None, Card], ...]

    @property
    def game(self) -> str:
        return "pisti"

    @property
    def calls(self) -> tuple[str, ...]:
        return ()

    def to_dict(self) -> Json:
        return with_lists(self.own_part() | self.public_part())

    def own_part(self) -> Json:
        return {"hand": self.hand, "legal": self.legal, "pick": self.pick, "calls": self.calls}

    def public_part(self) -> Json:
        sheet = self.sheet
        return {
            "to_act": self.to_act,
            "scores": self.scores,
            "hand_points": self.hand_points,
            "captured": self.captured,
            "pistis": self.pistis,
            "top": self.top,
            "pile_size": self.pile_size,
            "deck_size": self.deck_size,
            "hand_sizes": self.hand_sizes,
            "hand_number": self.hand_number,
            "leader": self.leader,
            "last": play_to_dict(self.last),
            "sheet": sheet and [list(hand.scores) for hand in sheet],
            "last_hand": sheet[-1].to_dict() if sheet else None,
        }
