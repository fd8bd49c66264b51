"""The Pişti bots."""

from deste.bots.base import GameBots
from deste.bots.pisti import easy, normal, observation, reasons, sentences
from deste.bots.reasons import Coaching

BOTS = GameBots(
    easy=easy.choose,
    normal=normal.choose,
    expert="deste.bots.pisti.expert",
    warm_ups=({}, {"players": 4}),
    coaching=Coaching(sentences.THEMES, reasons.rule_of_thumb, "deste.bots.pisti.playouts"),
    observe=observation.observe,
    calls=observation.calls,
)
