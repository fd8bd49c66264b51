"""A beginner at Pişti: takes what it can and remembers nothing."""

from random import Random

from deste.cards import JACK, Card
from deste.games.pisti import PistiView

#: How often it challenges, bluffs, and lays a true match face down.
CHALLENGES, BLUFFS, HIDES_A_MATCH = 0.1, 0.04, 0.25


def choose(view: PistiView, seed: int) -> tuple[str, ...]:
    chance = Random(seed)
    if view.claim:
        return ("challenge" if chance.random() < CHALLENGES else "believe",)
    card = _card(view, chance)
    if view.calls and view.top and chance.random() < (HIDES_A_MATCH if card.rank == view.top.rank else BLUFFS):
        return ("bluff", card)
    return (card,)


def _card(view: PistiView, chance: Random) -> Card:
    jacks = [card for card in view.hand if card.rank == JACK]
    others = [card for card in view.hand if card.rank != JACK]
    if view.top:
        if matching := [card for card in view.hand if card.rank == view.top.rank]:
            return matching[0]
        if jacks:
            return jacks[0]
    return chance.choice(others or jacks)
