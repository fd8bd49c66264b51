"""What anyone who may see a table is told of its options and seats. Lists store this too, so it has ids, not names."""

from deste.games.base import Json
from deste.tables.state import Seat, Table


def describe_seat(seat: Seat) -> Json:
    if seat.player:
        return {"kind": "person", "id": seat.player, "left": seat.left}
    return {"kind": "bot", "level": seat.level, "replaced": seat.left} if seat.level else {"kind": "open"}


def describe_options(table: Table) -> Json:
    setup, rules = table.setup, table.lineup.rules
    timing = {"turn_seconds": setup.turn_seconds, "pace": setup.pace}
    return {"rules": rules.to_dict(), "pool": rules.pool, "rated": setup.rated, **timing}
