"""What one seat, or a spectator, may know of a Pişti match."""

from typing import NamedTuple

from deste.cards import Card, Cards
from deste.games.base import Json, play_to_dict, with_lists
from deste.games.pisti.actions import ANSWERS, Answer
from deste.games.pisti.claims import Claim, pisti_is_open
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
    #: `None` for an empty pile, and for another seat's face-down card.
    top: Card | None
    pile_size: int
    deck_size: int
    hand_sizes: tuple[int, ...]
    #: Counts from 1.
    hand_number: int
    leader: int
    last_capturer: int | None
    #: The card is `None` if another seat laid it face down and it has not been shown.
    last: tuple[int, Card | None] | None
    sheet: tuple[HandScore, ...]
    #: Starts with the jacks that went under the pile and the first top card, whose seat is `None`.
    #: Another seat's face-down card is left out, unless a challenge has shown it.
    history: tuple[tuple[int | None, Card], ...]
    #: The deck's last card, with `open_bottom`.
    bottom: Card | None = None
    #: The claims of this hand, in order.
    claims: tuple[Claim, ...] = ()
    #: The cards that `peek` is showing to this seat now, and those that it has shown it in this hand.
    peeked: Cards = ()
    peek_memory: Cards = ()

    @property
    def game(self) -> str:
        return "pisti"

    @property
    def claim(self) -> Claim | None:
        """The claim that awaits its answer."""
        return self.claims[-1] if self.claims and self.claims[-1].answer is None else None

    @property
    def calls(self) -> tuple[str, ...]:
        if not self.rules.bluff or self.seat not in self.to_act:
            return ()
        if self.claim:
            return ANSWERS
        if pisti_is_open(self.rules, self.top, self.pile_size, self.deck_size + sum(self.hand_sizes)):
            return tuple(f"bluff {card}" for card in self.hand)
        return ()

    @property
    def plays(self) -> tuple[tuple[int | None, Card | None], ...]:
        """`history`, with `None` in the place of each card that it leaves out."""
        plays: list[tuple[int | None, Card | None]] = list(self.history)
        for claim in self.claims:
            if claim.seat != self.seat and claim.answer != Answer.CHALLENGE:
                plays.insert(claim.at, (claim.seat, None))
        return tuple(plays)

    def to_dict(self) -> Json:
        return with_lists(self.own_part() | self.public_part())

    def own_part(self) -> Json:
        part = {"hand": self.hand, "legal": self.legal, "pick": self.pick, "calls": self.calls, "peeked": self.peeked}
        return part | self._latest_card() if self.rules.bluff else part

    def public_part(self) -> Json:
        sheet, claim = self.sheet, self.claim
        part = {
            "to_act": self.to_act,
            "scores": self.scores,
            "hand_points": self.hand_points,
            "captured": self.captured,
            "pistis": self.pistis,
            "pile_size": self.pile_size,
            "deck_size": self.deck_size,
            "hand_sizes": self.hand_sizes,
            "hand_number": self.hand_number,
            "leader": self.leader,
            "sheet": sheet and [list(hand.scores) for hand in sheet],
            "last_hand": sheet[-1].to_dict() if sheet else None,
            "claim": claim and {"seat": claim.seat, "on": claim.on},
            "bottom": self.bottom,
        }
        return part if self.rules.bluff else part | self._latest_card()

    def _latest_card(self) -> Json:
        """With bluffing these differ from seat to seat."""
        return {"top": self.top, "last": play_to_dict(self.last)}
