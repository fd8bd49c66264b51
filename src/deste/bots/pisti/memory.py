"""What a player who watches every card knows of a Pişti hand."""

from typing import NamedTuple

from deste.cards import ALL_MASK, RANK_MASKS, mask_of
from deste.games.pisti import PistiView
from deste.games.pisti.scoring import card_points


class Memory(NamedTuple):
    #: The cards that may be in another hand, for all that this seat has been shown.
    unseen: int
    #: What the pile's face-up cards score.
    pile_points: int

    @classmethod
    def of(cls, view: PistiView) -> "Memory":
        seen = mask_of(card for _, card in view.history) | mask_of(view.hand + view.peek_memory)
        if view.bottom and view.deck_size:
            seen |= view.bottom.bit
        pile = mask_of(card for _, card in view.plays[-view.pile_size :] if card) if view.pile_size else 0
        return cls(ALL_MASK & ~seen, card_points(pile, view.rules))

    def unseen_of(self, rank: int) -> int:
        return (self.unseen & RANK_MASKS[rank]).bit_count()

    def chance_held(self, rank: int, hand_size: int) -> float:
        """The chance that a hand of this many unseen cards has one of the rank."""
        total, wanted = self.unseen.bit_count(), self.unseen_of(rank)
        missing = 1.0
        for drawn in range(min(hand_size, total)):
            missing *= max(total - wanted - drawn, 0) / (total - drawn)
        return 1 - missing


def next_hand_size(view: PistiView) -> int:
    """How many cards the next player will choose from, after a new deal if one comes first."""
    held = view.hand_sizes[(view.to_act[0] + 1) % view.rules.players]
    return held or (4 if view.deck_size else 0)
