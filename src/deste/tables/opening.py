"""The first entry of a table's log: a checked request, or a rematch."""

from collections.abc import Sequence
from typing import NamedTuple

from deste.errors import InvalidInput
from deste.games import game_named
from deste.games.base import Json, Rules
from deste.room.settings import Settings
from deste.shuffle import Shuffle
from deste.tables import commands
from deste.tables.state import LOG_VERSION, Entry, Table

MIN_TURN_SECONDS, MAX_TURN_SECONDS = 3, 300


class TableRequest(NamedTuple):
    game: str
    rules: Json | None = None
    seats: Sequence[str] | None = None
    #: `None` for the room's default.
    turn_seconds: int | None = None
    pace: str = "normal"
    rated: bool = False
    listed: bool = True
    seat_draw: bool = True


def opening(request: TableRequest, host: str, guest: bool, settings: Settings, now: int) -> Entry:
    game = game_named(request.game)
    options = request.rules or {}
    for key in options:
        if key in game.points:
            raise InvalidInput("room_sets_points", "The room sets {key}; a table's rules cannot.", key=key)
    rules = game.parse_rules(options | settings.points.get(game.name, {}))
    seats = ["me", *["open"] * (rules.players - 1)] if request.seats is None else request.seats
    _check_seats(seats, rules)
    turn_seconds = settings.turn_seconds if request.turn_seconds is None else request.turn_seconds
    if turn_seconds and not MIN_TURN_SECONDS <= turn_seconds <= MAX_TURN_SECONDS:
        raise InvalidInput("invalid_clock", "turn_seconds must be 3 to 300, or 0 for no clock.")
    if request.rated:
        _check_rated(rules, seats, turn_seconds, guest)
    return {
        "t": "open",
        "v": LOG_VERSION,
        "at": now,
        "game": game.name,
        "rules": rules.to_dict(),
        "revision": settings.revision,
        "seats": [{"player": host} if seat == "me" else {} if seat == "open" else {"level": seat} for seat in seats],
        "host": host,
        "turn_seconds": turn_seconds,
        "pace": request.pace,
        "rated": request.rated,
        "listed": request.listed and turn_seconds > 0,
        "seat_draw": request.seat_draw and game.draws_seats,
        "is_rematch": False,
        "secret": Shuffle.unpredictable().secret.hex(),
    }


def rematch(table: Table, host: str, settings: Settings, now: int) -> Entry:
    """The same seats and rules with a new secret, and the next seat first."""
    setup, rules = table.setup, table.lineup.rules
    options = rules.with_first((rules.first + 1) % rules.players).to_dict()
    options = {key: value for key, value in options.items() if key not in setup.game.points}
    request = TableRequest(
        setup.game.name, options, None, setup.turn_seconds, setup.pace, setup.rated, setup.listed, seat_draw=False
    )
    seats = [
        {"level": seat.level} if seat.level else {} if seat.left else {"player": seat.player} for seat in table.seats
    ]
    return opening(request, host, False, settings, now) | {"seats": seats, "is_rematch": True}


def _check_seats(seats: Sequence[str], rules: Rules) -> None:
    if len(seats) != rules.players:
        raise InvalidInput("invalid_seats", "seats must list {players} seats for these rules.", players=rules.players)
    if seats.count("me") > 1:
        raise InvalidInput("invalid_seats", 'Only one of seats can be "me".')
    for seat in seats:
        if seat not in ("me", "open"):
            commands.check_level(seat)


def _check_rated(rules: Rules, seats: Sequence[str], turn_seconds: int, guest: bool) -> None:
    if guest:
        raise commands.account_needed()
    if not set(seats) <= {"me", "open"}:
        raise commands.people_only()
    if not turn_seconds:
        raise InvalidInput("cannot_be_rated", "A rated match needs a clock.")
    if rules.pool is None:
        raise InvalidInput("cannot_be_rated", "Only classic Pişti, eşli to 151 and standard Hearts can be rated.")
