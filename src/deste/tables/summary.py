"""What anyone who may see a table is told of its options and seats. Lists store this too, so it has ids, not names."""

from deste.games.base import Json
from deste.tables.state import Seat, Table


def describe_seat(seat: Seat) -> Json:
    if seat.player:
        return {"kind": "person", "id": seat.player, "left": seat.left, "program": seat.program}
    if not seat.level:
        return {"kind": "open"}
    described: Json = {"kind": "bot", "level": seat.level, "persona": seat.persona, "replaced": seat.left}
    return described | {"first": {"id": seat.first}} if seat.first else described


def describe_options(table: Table) -> Json:
    setup, rules = table.setup, table.lineup.rules
    options = {"rules": rules.to_dict(), "pool": rules.pool, "rated": setup.rated, "turn_seconds": setup.turn_seconds}
    options |= {"shared_decks": True} if table.shares_decks else {}
    return options | {"pace": table.lineup.pace, "owner": setup.arranged and setup.arranged.owner}
