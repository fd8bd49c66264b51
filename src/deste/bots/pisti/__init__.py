"""The Pişti bots."""

from deste.bots.base import GameBots
from deste.bots.pisti import coaching, easy, normal, observation

BOTS = GameBots(
    easy=easy.choose,
    normal=normal.choose,
    expert="deste.bots.pisti.expert",
    warm_ups=({}, {"players": 4}),
    coaching=coaching.COACHING,
    observe=observation.observe,
    calls=observation.calls,
)
