"""How much the room is used, day by day."""

from datetime import date, timedelta

from deste.games.base import Json
from deste.room.results.finish import FinishedMatch
from deste.store import usage
from deste.store.database import Connection

_SERIES = ("players", "matches", "accounts")


def count_match(conn: Connection, finished: FinishedMatch) -> None:
    """A match between bots alone does not count."""
    table = finished.table
    if people := [player for seat in table.seats if (player := seat.player or seat.first)]:
        usage.count_match(conn, table.at, people)


def by_day(conn: Connection, now: int, days: int) -> Json:
    """The last so many days in UTC, oldest first."""
    numbers = range(now // usage.DAY_MS - days + 1, now // usage.DAY_MS + 1)
    totals = usage.totals_since(conn, numbers[0])
    rows = [
        {"day": (date(1970, 1, 1) + timedelta(day)).isoformat()}
        | {name: totals.get((day, name), 0) for name in _SERIES}
        for day in numbers
    ]
    return {"days": rows, "database_bytes": usage.database_bytes(conn)}
