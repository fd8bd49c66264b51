"""The games by name. Everything above this package reaches them through `games.base`."""

from deste.errors import InvalidInput, quote
from deste.games.base import Game
from deste.games.hearts import Hearts
from deste.games.pisti import Pisti

GAMES: dict[str, Game] = {game.name: game for game in (Pisti(), Hearts())}


def game_named(name: object) -> Game:
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    raise InvalidInput(
        "unknown_game", "There is no game {name}. Choose from: {choices}.", name=quote(name), choices=", ".join(GAMES)
    )
