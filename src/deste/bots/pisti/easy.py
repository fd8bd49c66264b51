"""A beginner at Pişti: takes what it can and remembers nothing."""

from random import Random

from deste.cards import JACK
from deste.games.pisti import PistiView


def choose(view: PistiView, seed: int) -> tuple[str, ...]:
    if view.claim:
        return ("believe",)
    jacks = [card for card in view.hand if card.rank == JACK]
    others = [card for card in view.hand if card.rank != JACK]
    if view.top:
        if matching := [card for card in view.hand if card.rank == view.top.rank]:
            return (matching[0],)
        if jacks:
            return (jacks[0],)
    return (Random(seed).choice(others or jacks),)
