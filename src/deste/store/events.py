"""Events. Whoever changes one, its entrants or its tables holds its row's lock, and so has it alone."""

from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, bindparam, func, literal, or_, select, true, tuple_, update

from deste.store.engine import upsert
from deste.store.schema import entrants, events

Format = Literal["swiss", "duplicate", "solo"]
Status = Literal["open", "playing", "over"]
UNFINISHED = ("open", "playing")


class Event(NamedTuple):
    id: str
    name: str | None
    organiser_id: str | None
    day: str | None
    game: str
    format: Format
    #: With the point values as they were when it was made.
    rules: dict[str, Any]
    rounds: int
    bots: str
    turn_seconds: int
    pace: str
    listed: bool
    auto_rounds: bool
    late_entry: bool
    secret: str
    created_at: int
    closes_at: int | None
    #: `closes_at`, or without one the time at which it is taken for forgotten.
    ends_at: int
    status: Status = "open"
    round: int = 0
    #: How many of this round's tables are still playing. A solo event does not count them.
    tables_left: int = 0
    next_round_at: int | None = None
    par: float | None = None
    #: The event that was made by running this one again.
    next_id: str | None = None
    revision: int = 0
    allow_programs: bool = True

    def is_over(self, now: int) -> bool:
        """From the moment that it ends, which is a little before `status` says so."""
        return self.status == "over" or now >= self.ends_at


_ALL = select(*(events.c[field] for field in Event._fields))
_BY_ID = _ALL.where(events.c.id == bindparam("id"))
_LOCKED = _BY_ID.with_for_update(key_share=True)
_DUE = select(events.c.id).where(
    or_(
        and_(events.c.status.in_(UNFINISHED), events.c.ends_at <= bindparam("now")),
        events.c.next_round_at <= bindparam("now"),
    )
)


def find(conn: Connection, event_id: str, *, lock: bool = False) -> Event | None:
    row = conn.execute(_LOCKED if lock else _BY_ID, {"id": event_id}).first()
    return Event(*row) if row else None


def of_day(conn: Connection, game: str, day: str) -> Event | None:
    row = conn.execute(_ALL.where(events.c.game == game, events.c.day == day)).first()
    return Event(*row) if row else None


def add(conn: Connection, event: Event) -> None:
    """Nothing is added if that day's deal is there already."""
    conn.execute(upsert(conn, events).on_conflict_do_nothing(), event._asdict())


def change(conn: Connection, event_id: str, /, **values: object) -> None:
    """With no values, this only notes that its entrants or tables changed."""
    conn.execute(update(events).where(events.c.id == event_id).values(revision=events.c.revision + 1, **values))


def due(conn: Connection, now: int) -> list[str]:
    """Those that should end, or start a round."""
    return list(conn.scalars(_DUE, {"now": now}))


def listed(conn: Connection, after: tuple[bool, int, str] | None, limit: int) -> list[Event]:
    """Unfinished ones first, then the newest. `after` is the (over, created_at, id) that the last page ended on."""
    found: list[Event] = []
    for over in (True,) if after and after[0] else (False, True):
        conditions = [events.c.listed == true(), events.c.status.in_(("over",) if over else UNFINISHED)]
        if after and after[0] == over:
            conditions.append(tuple_(events.c.created_at, events.c.id) < tuple_(*map(literal, after[1:])))
        found += _newest(conn, conditions, limit - len(found))
    return found


def of_player(conn: Connection, player_id: str, limit: int | None, *, daily: bool) -> list[Event]:
    """Those that they organise or have entered, newest first."""
    entered = select(entrants.c.event_id).where(entrants.c.player_id == player_id)
    theirs = entered.union(select(events.c.id).where(events.c.organiser_id == player_id))
    return _newest(conn, [events.c.id.in_(theirs), true() if daily else events.c.day.is_(None)], limit)


def count_unfinished(conn: Connection, organiser_id: str) -> int:
    theirs = (events.c.organiser_id == organiser_id, events.c.status != "over")
    return conn.execute(select(func.count()).where(*theirs)).scalar_one()


def _newest(conn: Connection, conditions: list[ColumnElement[bool]], limit: int | None) -> list[Event]:
    query = _ALL.where(*conditions).order_by(events.c.created_at.desc(), events.c.id.desc()).limit(limit)
    return [Event(*row) for row in conn.execute(query)]
