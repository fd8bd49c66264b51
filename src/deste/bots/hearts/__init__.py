"""The Hearts bots."""

from deste.bots.base import GameBots
from deste.bots.hearts import easy, normal, observation, reasons, sentences
from deste.bots.reasons import Coaching
from deste.games.base import Json


def _single_hand(rules: Json, number: int) -> Json:
    """Single hands take the directions of a passing scheme in turn, as the hands of a match would."""
    return rules | {"passing": [rules["passing"][number % len(rules["passing"])]]}


BOTS = GameBots(
    easy=easy.choose,
    normal=normal.choose,
    expert="deste.bots.hearts.expert",
    warm_ups=({"target": 0},),
    coaching=Coaching(sentences.THEMES, reasons.rule_of_thumb, "deste.bots.hearts.playouts"),
    observe=observation.observe,
    single_hand=_single_hand,
)
