"""The Pişti bots."""

from deste.bots.base import GameBots
from deste.bots.pisti import easy, normal, observation, reasons

BOTS = GameBots(
    easy=easy.choose,
    normal=normal.choose,
    expert="deste.bots.pisti.expert",
    warm_ups=({}, {"players": 4}),
    explain=reasons.explain,
    observe=observation.observe,
)
