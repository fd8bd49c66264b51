"""Checking what an organiser asks for, and making an event of it."""

from collections.abc import Mapping
from typing import NamedTuple

from deste.bots.compile_cache import check_has_expert
from deste.errors import InvalidInput
from deste.games.base import Json
from deste.live.bot_moves import SEARCHING_LEVEL
from deste.room.settings import Settings
from deste.room.text import checked_line
from deste.runtime.ids import new_id
from deste.shuffle import Shuffle
from deste.store.events import Event, Format
from deste.tables.commands import FollowPoints
from deste.tables.decide import check_level
from deste.tables.opening import TableRequest, opening
from deste.tables.timing import Pace

MAX_NAME = 60
MAX_ROUNDS = 20
USUAL_ROUNDS = 4
DAY_MS = 24 * 3600_000
WEEK_MS = 7 * DAY_MS
#: An event with no closing time ends this long after it was made, or after its latest round began.
FORGOTTEN_MS = 30 * DAY_MS


class EventRequest(NamedTuple):
    name: str
    game: str
    format: Format
    rules: Mapping[str, object] | None = None
    rounds: int | None = None
    bots: str = "normal"
    turn_seconds: int | None = None
    pace: Pace = "normal"
    listed: bool = True
    closes_at: int | None = None
    auto_rounds: bool = False
    late_entry: bool = True
    allow_programs: bool = True


def new_event(request: EventRequest, organiser_id: str | None, settings: Settings, now: int) -> Event:
    solo = request.format == "solo"
    usual_seconds = settings.solo_turn_seconds if solo else settings.turn_seconds
    turn_seconds = usual_seconds if request.turn_seconds is None else request.turn_seconds
    if not turn_seconds and not solo:
        raise InvalidInput("invalid_clock", "A round needs a clock, or one absent player would hold everyone up.")
    check_level(request.bots)
    if request.bots == SEARCHING_LEVEL:
        check_has_expert()
    closes_at = now + WEEK_MS if solo and request.closes_at is None else request.closes_at
    if closes_at is not None and closes_at <= now:
        raise InvalidInput("closes_in_past", "The closing time is in the past. Choose a later one.")
    return Event(
        id=new_id(),
        name=checked_line("name", request.name, MAX_NAME),
        organiser_id=organiser_id,
        day=None,
        game=request.game,
        format=request.format,
        rules=_checked_rules(request, turn_seconds, settings),
        rounds=_checked_rounds(request.rounds, solo),
        bots=request.bots,
        turn_seconds=turn_seconds,
        pace=request.pace,
        listed=request.listed,
        auto_rounds=request.auto_rounds,
        late_entry=request.late_entry,
        allow_programs=request.allow_programs,
        secret=Shuffle.unpredictable().secret.hex(),
        created_at=now,
        closes_at=closes_at,
        ends_at=closes_at or now + FORGOTTEN_MS,
    )


def _checked_rules(request: EventRequest, turn_seconds: int, settings: Settings) -> Json:
    """As any table checks its rules and clock, and with the room's point values."""
    table = TableRequest(request.game, dict(request.rules or {}), turn_seconds=turn_seconds)
    return opening(table, "", False, FollowPoints(settings.revision, settings.points), 0).rules


def _checked_rounds(rounds: int | None, solo: bool) -> int:
    if rounds is None:
        return 1 if solo else USUAL_ROUNDS
    if not 1 <= rounds <= (1 if solo else MAX_ROUNDS):
        raise InvalidInput("invalid_rounds", "An event has 1 to {most} rounds, and a solo event one.", most=MAX_ROUNDS)
    return rounds
