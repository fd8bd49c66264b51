"""What someone may ask of a table. Each gives the entry to append, `None` if nothing need change, or a refusal."""

from collections.abc import Mapping

from deste.bots import LEVELS
from deste.errors import InvalidInput, quote
from deste.games.base import check_seat, match_over
from deste.room.accounts.errors import Refusal, too_fast
from deste.tables.state import Entry, Table
from deste.tables.timing import Due

Decision = Entry | None

#: Entries before play. With no end to them, one table's log could grow until loading it stalled the rest.
MAX_REARRANGING = 1000


def join(table: Table, player: str, guest: bool, seat: int | None) -> Decision:
    if seat is not None:
        check_seat(seat, len(table.seats))
    current = table.seat_of(player)
    if current is not None and (seat in (None, current) or table.status != "waiting"):
        return None
    if table.status == "closed":
        raise _closed()
    free = [number for number, other in enumerate(table.seats) if other.open]
    if not free:
        raise Refusal("table_full", "Every seat at this table is taken.")
    if table.setup.rated and guest:
        raise account_needed()
    if seat is not None and seat not in free:
        raise _seat_taken()
    _check_room_in_log(table)
    return {"t": "join", "player": player, "seat": free[0] if seat is None else seat}


def ready(table: Table, player: str | None, entropy: str | None) -> Decision:
    number = own_seat(table, player)
    fresh = bool(entropy) and player not in table.lineup.entropy
    if table.status != "waiting" or (table.seats[number].ready and not fresh):
        return None
    return {"t": "ready", "seat": number} | ({"entropy": entropy} if fresh else {})


def fill(table: Table, player: str | None, seat: int, level: str) -> Decision:
    _check_host(table, player, seat)
    check_level(level)
    if table.setup.rated:
        raise people_only()
    if not table.seats[seat].open:
        raise _seat_taken()
    return {"t": "fill", "seat": seat, "level": level}


def remove(table: Table, player: str | None, seat: int) -> Decision:
    _check_host(table, player, seat)
    return None if table.seats[seat].open else {"t": "vacate", "seats": [seat]}


def swap(table: Table, player: str | None, seat: int, other: int) -> Decision:
    _check_host(table, player, seat)
    check_seat(other, len(table.seats))
    return None if table.seats[seat] == table.seats[other] else {"t": "swap", "seat": seat, "other": other}


def sit(table: Table, player: str | None, seat: int) -> Decision:
    if own_seat(table, player) != table.chooser:
        raise Refusal("not_your_choice", "Only the winner of the seat draw picks a seat, before the first deal.")
    check_seat(seat, len(table.seats))
    return {"t": "sit", "seat": seat}


def act(table: Table, player: str | None, turn: int, action: str) -> Decision:
    number = own_seat(table, player)
    parsed = table.setup.game.parse_action(action)
    check_playing(table)
    if turn != table.turns[number]:
        raise Refusal(
            "stale_turn",
            "Nothing was played: that was not your current turn, which is {turn}.",
            turn=table.turns[number],
        )
    return {"t": "act", "seat": number, "cards": str(parsed)}


def back(table: Table, player: str | None) -> Decision:
    number = own_seat(table, player)
    return {"t": "back", "seat": number} if table.under_way and table.seats[number].away else None


def leave(table: Table, player: str | None) -> Decision:
    number = own_seat(table, player)
    if table.status == "waiting":
        return {"t": "vacate", "seats": [number]}
    return {"t": "leave", "seat": number} if table.under_way else None


def close(table: Table, reason: str) -> Decision:
    if table.status == "over":
        raise match_over()
    return None if table.status == "closed" else {"t": "close", "reason": reason}


def follow_points(table: Table, revision: int, points: Mapping[str, Mapping[str, int]]) -> Decision:
    """Revisions keep a server that has not heard of a change yet from undoing it."""
    if revision <= table.lineup.revision or table.lineup.status in ("over", "closed"):
        return None
    rules, wanted = table.lineup.rules, points.get(table.setup.game.name, {})
    values = {key: value for key, value in wanted.items() if getattr(rules, key) != value}
    return {"t": "points", "revision": revision, "values": values} if values else None


def when_due(table: Table, due: Due, action: str | None) -> Entry:
    """What the table does by itself. `action` is the choice made for a bot or for the clock."""
    if due.kind == "unready":
        absent = [number for number, seat in enumerate(table.seats) if seat.player and not seat.ready]
        return {"t": "vacate", "seats": absent}
    if due.kind == "sit":
        return {"t": "sit", "seat": table.draw.chooser}
    return {"t": "act", "seat": due.seat, "cards": action, "by": due.kind}


def own_seat(table: Table, player: str | None) -> int:
    number = table.seat_of(player)
    if number is None:
        raise Refusal("not_seated", "You have no seat at this table.")
    return number


def check_playing(table: Table) -> None:
    if table.lineup.status != "playing":
        refusals = {"over": match_over, "closed": _closed}
        raise refusals.get(table.status, lambda: Refusal("not_started", "Play has not begun."))()


def check_over(table: Table) -> None:
    if table.status == "closed":
        raise _closed()
    if table.status != "over":
        raise Refusal("match_not_over", "This opens when the match is over.")


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise InvalidInput(
            "unknown_level",
            "There is no level {level}. Choose from: {choices}.",
            level=quote(level),
            choices=", ".join(LEVELS),
        )


def account_needed() -> Refusal:
    return Refusal("account_required", "Rated matches are for accounts. Sign up to play them.")


def people_only() -> InvalidInput:
    return InvalidInput("cannot_be_rated", "A rated match has no bots.")


def _closed() -> Refusal:
    return Refusal("table_closed", "This table is closed.")


def _seat_taken() -> Refusal:
    return Refusal("seat_taken", "That seat is taken.")


def _check_host(table: Table, player: str | None, seat: int) -> None:
    if player is None or player != table.lineup.host:
        raise Refusal("not_host", "Only the table's host can do that.")
    if table.status != "waiting":
        raise Refusal("already_started", "Seats can be changed only before play.")
    check_seat(seat, len(table.seats))
    _check_room_in_log(table)


def _check_room_in_log(table: Table) -> None:
    if table.seq >= MAX_REARRANGING:
        raise too_fast()
