"""The first entry of a table's log: a checked request, or a rematch."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from deste.errors import InvalidInput
from deste.games import game_named
from deste.games.base import Json, Rules
from deste.shuffle import Shuffle
from deste.tables import decide
from deste.tables.commands import FollowPoints
from deste.tables.entries import LOG_VERSION, Occupant, Opened
from deste.tables.state import Table

MIN_TURN_SECONDS, MAX_TURN_SECONDS = 3, 300


class TableRequest(NamedTuple):
    game: str
    rules: Json | None = None
    seats: Sequence[str] | None = None
    #: `None` for the room's default, which the lobby fills in.
    turn_seconds: int | None = None
    pace: str = "normal"
    rated: bool = False
    listed: bool = True
    seat_draw: bool = True


def opening(request: TableRequest, host: str, guest: bool, points: FollowPoints, now: int) -> Opened:
    game = game_named(request.game)
    options = request.rules or {}
    for key in options:
        if key in game.points:
            raise InvalidInput("room_sets_points", "The room sets {key}; a table's rules cannot.", key=key)
    rules = game.parse_rules(options | dict(points.points.get(game.name, {})))
    seats = ["me", *["open"] * (rules.players - 1)] if request.seats is None else request.seats
    _check_seats(seats, rules)
    turn_seconds = request.turn_seconds or 0
    if turn_seconds and not MIN_TURN_SECONDS <= turn_seconds <= MAX_TURN_SECONDS:
        raise InvalidInput("invalid_clock", "turn_seconds must be 3 to 300, or 0 for no clock.")
    if request.rated:
        _check_rated(rules, seats, turn_seconds, guest)
    return Opened(
        version=LOG_VERSION,
        at=now,
        game=game.name,
        rules=rules.to_dict(),
        revision=points.revision,
        seats=[{"me": Occupant(host), "open": Occupant()}.get(seat, Occupant(level=seat)) for seat in seats],
        host=host,
        turn_seconds=turn_seconds,
        pace=request.pace,
        rated=request.rated,
        listed=request.listed and turn_seconds > 0,
        seat_draw=request.seat_draw and game.draws_seats,
        is_rematch=False,
        secret=Shuffle.unpredictable().secret.hex(),
    )


def rematch(table: Table, host: str, points: FollowPoints, now: int) -> Opened:
    """The same seats and rules with a new secret, and the next seat first."""
    setup, rules = table.setup, table.lineup.rules
    options = rules.with_first((rules.first + 1) % rules.players).to_dict()
    options = {key: value for key, value in options.items() if key not in setup.game.points}
    request = TableRequest(
        setup.game.name,
        options,
        None,
        setup.turn_seconds,
        table.lineup.pace,
        setup.rated,
        setup.listed,
        seat_draw=False,
    )
    seats = [
        Occupant(None if seat.left else seat.player, seat.level, seat.persona if seat.level else None)
        for seat in table.seats
    ]
    return replace(opening(request, host, False, points, now), seats=seats, is_rematch=True)


def _check_seats(seats: Sequence[str], rules: Rules) -> None:
    if len(seats) != rules.players:
        raise InvalidInput("invalid_seats", "seats must list {players} seats for these rules.", players=rules.players)
    if seats.count("me") > 1:
        raise InvalidInput("invalid_seats", 'Only one of seats can be "me".')
    for seat in seats:
        if seat not in ("me", "open"):
            decide.check_level(seat)


def _check_rated(rules: Rules, seats: Sequence[str], turn_seconds: int, guest: bool) -> None:
    if guest:
        raise decide.account_needed()
    if not set(seats) <= {"me", "open"}:
        raise decide.people_only()
    if not turn_seconds:
        raise InvalidInput("cannot_be_rated", "A rated match needs a clock.")
    if rules.pool is None:
        raise InvalidInput("cannot_be_rated", "These rules have no rating. Choose one of the standard ways to play.")
