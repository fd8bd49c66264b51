"""The `bluff` rule: when a pişti may be claimed with a face-down card, and what everyone knows of a claim."""

from typing import NamedTuple

from deste.cards import JACK, Card
from deste.errors import IllegalAction
from deste.games.pisti.actions import Answer
from deste.games.pisti.rules import PistiRules


class Claim(NamedTuple):
    """The public part of a claim, which is all but its card."""

    seat: int
    #: The card under the face-down one.
    on: Card
    #: The place of the face-down card among all the cards of the hand's history, from 0.
    at: int
    answer: Answer | None = None


def pisti_shares(on: Card) -> int:
    """How many times the value of a pişti one on this card scores, unless it is challenged."""
    return 2 if on.rank == JACK else 1


def pisti_is_open(rules: PistiRules, top: Card | None, pile_size: int, cards_left: int) -> bool:
    """Whether matching the pile's rank would be a pişti. `cards_left` counts the deck and every hand."""
    if top is None or pile_size != 1:
        return False
    return (top.rank != JACK or rules.jack_pisti) and (cards_left > 1 or rules.last_card_pisti)


def why_no_claim(rules: PistiRules, top: Card | None, pile_size: int) -> IllegalAction:
    if not rules.bluff:
        return IllegalAction("no_bluffing", "This match is played without bluffing.")
    if top is None or pile_size != 1:
        return IllegalAction("bluff_needs_lone_card", "You can bluff only when the pile is exactly one card.")
    if top.rank == JACK and not rules.jack_pisti:
        return IllegalAction("bluff_on_jack", "You cannot bluff on a jack, as matching it would be no pişti.")
    return IllegalAction("bluff_with_last_card", "You cannot bluff with the hand's last card, as it makes no pişti.")
