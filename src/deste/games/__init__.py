"""The list of games. Everything above this package reaches a game through its descriptor."""

from deste.errors import InvalidInput, quote
from deste.games import hearts, pisti
from deste.games.descriptor import Game

__all__ = ["GAMES", "Game", "game_named"]

GAMES: dict[str, Game] = {game.name: game for game in (pisti.GAME, hearts.GAME)}


def game_named(name: object) -> Game:
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    raise InvalidInput(
        "unknown_game", "There is no game {name}. Choose from: {choices}.", name=quote(name), choices=", ".join(GAMES)
    )
