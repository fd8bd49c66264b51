"""The Hearts bots."""

from deste.bots.base import GameBots
from deste.bots.hearts import coaching, easy, normal, observation
from deste.games.base import Json


def _single_hand(rules: Json, number: int) -> Json:
    """Single hands take the directions of a passing scheme in turn, as the hands of a match would."""
    return rules | {"passing": [rules["passing"][number % len(rules["passing"])]]}


BOTS = GameBots(
    easy=easy.choose,
    normal=normal.choose,
    expert="deste.bots.hearts.expert",
    warm_ups=({"target": 0},),
    coaching=coaching.COACHING,
    observe=observation.observe,
    single_hand=_single_hand,
)
