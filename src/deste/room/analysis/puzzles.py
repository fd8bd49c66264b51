"""Serving puzzles and judging answers: a player's own mistakes when they are due, and otherwise the stock."""

import zlib
from typing import NamedTuple

from deste.bots.games import GAME_BOTS
from deste.bots.puzzle_stock import stock
from deste.errors import InvalidInput, Refusal, quote
from deste.games.base import Json
from deste.room.context import Context
from deste.runtime.ids import is_id
from deste.store import own_puzzles
from deste.store.players import Player

#: One's own mistake that is missed again comes back after this long, or once the others have had their turn.
RETURN_MS = 3 * 60_000


class Wish(NamedTuple):
    theme: str | None = None
    difficulty: int | None = None
    #: Whether to give the player's own mistakes alone.
    own: bool = False
    #: How many of the stock the player has been given with this wish. It starts over at its end.
    seen: int = 0


def no_such_puzzle() -> Refusal:
    return Refusal("puzzle_not_found", "There is no such puzzle. You may have solved it already.")


async def next_puzzle(context: Context, player: Player | None, game: str, wish: Wish) -> Json:
    """`question` is null if nothing fits the wish."""
    if game not in GAME_BOTS or wish.theme not in (None, *GAME_BOTS[game].coaching.themes):
        raise no_such_puzzle()
    database, own, own_left = context.database, None, 0
    if player:
        own_left = await database.read(own_puzzles.count, player.id, game)
        own = await database.read(own_puzzles.first, player.id, game, wish.theme)
    if own and (wish.own or (wish.difficulty is None and own.due_at <= context.heartbeat.now())):
        return {"id": own.id, "own": True, "own_left": own_left, "question": own.puzzle["question"]}
    fitting = [] if wish.own else _fitting(game, wish)
    number = fitting[wish.seen % len(fitting)] if fitting else None
    question = None if number is None else stock(game)[number].to_json(game)["question"]
    return {"id": None if number is None else str(number), "own": False, "own_left": own_left, "question": question}


def _fitting(game: str, wish: Wish) -> list[int]:
    """In a fixed order that mixes the themes."""
    numbers = [
        number
        for number, puzzle in enumerate(stock(game))
        if wish.theme in (None, puzzle.theme) and wish.difficulty in (None, puzzle.difficulty)
    ]
    return sorted(numbers, key=lambda number: zlib.crc32(str(number).encode()))


async def answer(context: Context, player: Player | None, game: str, puzzle_id: str, action: str) -> Json:
    if game not in GAME_BOTS:
        raise no_such_puzzle()
    own = None
    if player and is_id(puzzle_id):
        own = await context.database.read(own_puzzles.find, player.id, game, puzzle_id)
    puzzle = own.puzzle if own else _from_stock(game, puzzle_id)
    if action not in puzzle["question"]["choices"]:
        raise InvalidInput("not_a_choice", "{action} is not one of this puzzle's choices.", action=quote(action))
    right = action in puzzle["answers"]
    if own and right:
        await context.database.write(own_puzzles.remove, own.id)
    elif own:
        await context.database.write(own_puzzles.postpone, own.id, context.heartbeat.now() + RETURN_MS)
    return {
        "right": right,
        "answers": puzzle["answers"],
        "loss": puzzle["losses"].get(action, 0),
        "reason": puzzle["reasons"].get(action, puzzle["reason"]),
    }


def _from_stock(game: str, puzzle_id: str) -> Json:
    for number, puzzle in enumerate(stock(game)):
        if str(number) == puzzle_id:
            return puzzle.to_json(game)
    raise no_such_puzzle()
