"""The list of games that have bots of their own. In any other game, every level plays at random."""

from importlib import import_module
from typing import cast

from deste.bots import hearts, pisti
from deste.bots.base import Expert, GameBots
from deste.bots.compile_cache import check_has_expert

GAME_BOTS: dict[str, GameBots] = {"pisti": pisti.BOTS, "hearts": hearts.BOTS}


def expert(game: str) -> Expert:
    check_has_expert()
    return cast(Expert, import_module(GAME_BOTS[game].expert))
