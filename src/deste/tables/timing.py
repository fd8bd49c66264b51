"""When the table does something by itself."""

from typing import Literal

from msgspec import Struct

from deste.games.base import Events
from deste.tables.state import Table

Pace = Literal["normal", "fast", "rapid", "instant"]
#: The share of each rest that a pace keeps. `rapid` is the quickest that a person can follow.
PACES = {"normal": 1.0, "fast": 0.4, "rapid": 0.33, "instant": 0.0}
BOT_PAUSE_MS = {"normal": 800, "fast": 320, "rapid": 90, "instant": 0}
DRAW_PAUSE_MS = 3000
READY_MS = 60_000
#: For picking a seat at a table without a clock.
PICK_MS = 30_000
#: An unrated table runs on this long after its last person disconnects, so that a reload changes nothing.
GRACE_MS = 10_000
#: A table is closed when its log is this long, before play and in it, or when nobody has scored in so many hands.
MOST_ENTRIES_WAITING, MOST_ENTRIES, MOST_HANDS_UNSCORED = 5000, 25_000, 25


class Time(Struct, frozen=True, gc=False):
    now: int
    #: When the last outage ended. No time before it counts against anyone.
    clocks_from: int = 0
    #: False while moves may not be getting through, when no clock may run out.
    clocks_run: bool = True


class Due(Struct, frozen=True, gc=False):
    at: int
    #: `bot`, `clock` and `finish` act for `seat`. `sit` ends the seat draw, `unready` opens the seats of the absent,
    #: `start` begins without them, and `too_long` closes the table.
    kind: Literal["bot", "clock", "finish", "sit", "unready", "start", "too_long"]
    seat: int = 0
    #: Which of the seat's actions it is.
    turn: int = 0


def rest_ms(table: Table, events: Events) -> int:
    """How long people are given to see what happened."""
    return int(sum(map(table.setup.game.rest_ms, events)) * PACES[table.lineup.pace])


def clocks(table: Table, clocks_from: int) -> dict[int, int]:
    """The deadline of each person whose clock is running. No time before `clocks_from` counts against anyone."""
    since, turn_ms = table.since if table.since > clocks_from else clocks_from, table.setup.turn_seconds * 1000
    status, seats = table.lineup.status, table.lineup.seats
    if status == "playing" and table.match and turn_ms:
        deadlines = {}
        for number in table.match.to_act:
            if seats[number].player and not seats[number].away:
                deadlines[number] = since + turn_ms
        return deadlines
    if (chooser := table.chooser) is not None and seats[chooser].player:
        return {chooser: since + (turn_ms or PICK_MS)}
    if status == "waiting" and (arranged := table.setup.arranged):
        if arranged.starts_by is None:
            return {}
        deadline = max(arranged.starts_by, clocks_from + GRACE_MS)
        return {number: deadline for number, seat in enumerate(seats) if seat.player and not seat.ready}
    if status == "waiting" and table.setup.listed and not any(seat.open for seat in seats):
        return {number: since + READY_MS for number, seat in enumerate(seats) if seat.player and not seat.ready}
    return {}


def next_due(table: Table, clocks_from: int) -> Due | None:
    if table.waits_for_return:
        return None
    status, pace = table.lineup.status, table.lineup.pace
    if _too_long(table):
        return Due(table.at, "too_long")
    if status == "playing" and table.match:
        for number in table.match.to_act:
            seat = table.lineup.seats[number]
            if table.finishing:
                return Due(table.at, "finish", number, table.turns[number])
            if seat.level or seat.away:
                at = table.since + BOT_PAUSE_MS[pace]
                return Due(at, "bot" if seat.level else "clock", number, table.turns[number])
    for number, deadline in clocks(table, clocks_from).items():
        if status == "playing":
            return Due(deadline, "clock", number, table.turns[number])
        return Due(deadline, "sit" if status == "drawing" else "start" if table.setup.arranged else "unready", number)
    return Due(table.since + int(DRAW_PAUSE_MS * PACES[pace]), "sit") if status == "drawing" else None


def _too_long(table: Table) -> bool:
    if table.lineup.status == "playing" and table.match:
        return table.seq >= MOST_ENTRIES or (
            table.match.decks_used > MOST_HANDS_UNSCORED and not any(table.match.scores)
        )
    return table.lineup.status == "waiting" and table.seq >= MOST_ENTRIES_WAITING


def owes_time(table: Table, time: Time) -> bool:
    """Whether a clock has run for long enough to matter, if nobody was there to see it."""
    idle_ms = time.now - max(table.since, time.clocks_from)
    return idle_ms > min(GRACE_MS, table.setup.turn_seconds * 500) and bool(clocks(table, 0))
