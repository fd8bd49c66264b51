"""What a player who watches every card knows of a Pişti hand."""

from typing import NamedTuple

from deste.cards import ALL_MASK, RANK_MASKS, mask_of
from deste.games.pisti import PistiView
from deste.games.pisti.scoring import card_points


class Memory(NamedTuple):
    #: The cards that are neither in this hand nor were ever shown.
    unseen: int
    #: What the pile's face-up cards score.
    pile_points: int

    @classmethod
    def of(cls, view: PistiView) -> "Memory":
        shown = [card for _, card in view.history]
        pile = mask_of(shown[-view.pile_size :]) if view.pile_size else 0
        return cls(ALL_MASK & ~mask_of(shown) & ~mask_of(view.hand), card_points(pile, view.rules))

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
