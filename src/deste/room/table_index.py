"""What a log entry changes outside the log, in the same transaction: the index of tables, and the end of a match."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from deste.room.lobby.listing import row_of
from deste.room.results.finish import Follower, finish
from deste.store import removal, tables
from deste.store.database import Connection
from deste.store.log import Effect
from deste.store.tables import SeatRow
from deste.tables.state import Table
from deste.tables.summary import describe_seat


class Followers(NamedTuple):
    finished: Sequence[Follower]
    #: These hear of a table that is closed, and so never finishes.
    closed: Sequence[Callable[[Connection, Table], object]]
    #: These may refuse a table that is opened with bots alone, or whose last seat is given to one.
    bots_alone: Sequence[Callable[[Connection, Table], object]]


def effect_of(old: Table | None, new: Table, server_id: str, followers: Followers) -> Effect | None:
    """`None` if the entry leaves lists as they are."""
    if old and _listed_part(old) == _listed_part(new):
        return None
    return partial(_save, old=old, table=new, server_id=server_id, followers=followers)


def _listed_part(table: Table) -> object:
    return table.status, list(map(describe_seat, table.seats))


def _save(conn: Connection, old: Table | None, table: Table, server_id: str, followers: Followers) -> None:
    row = row_of(table)._replace(keeper=server_id if table.needs_nobody else None)
    seated = _seat_rows(table)
    for follower in followers.closed if table.status == "closed" else ():
        follower(conn, table)
    for follower in followers.bots_alone if table.bots_alone and not (old and old.bots_alone) else ():
        follower(conn, table)
    if table.status == "over":
        outcome = finish(conn, table, followers.finished)
        row = row._replace(outcome=outcome)
        seated = [seat._replace(finished_at=table.at) for seat in seated]
        if outcome["ratings"]:
            pool = table.lineup.rules.pool
            seated = [seat._replace(pool=pool, rating=outcome["ratings"][seat.seat]["after"]) for seat in seated]
    before = _seat_rows(old) if old else None
    tables.save(conn, row, seated, before)
    named = {table.lineup.host} if before is None else {seat.player_id for seat in before}
    removal.note_former_players(conn, row.id, filter(None, named - {seat.player_id for seat in seated}))


def _seat_rows(table: Table) -> list[SeatRow]:
    """A finished match is also in the history of someone whom a bot took over from."""
    seats = () if table.status == "closed" else table.seats
    holders = (seat.player or (seat.first if table.status == "over" else None) for seat in seats)
    return [SeatRow(number, player) for number, player in enumerate(holders) if player]
