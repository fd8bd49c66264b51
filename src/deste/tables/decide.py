"""The one place where a command is allowed or refused."""

from collections.abc import Container
from typing import assert_never

from deste.bots import LEVELS
from deste.bots.compile_cache import check_has_expert
from deste.errors import InvalidInput, Refusal, quote
from deste.games.base import check_seat, match_over
from deste.record import MAX_ENTROPY_LENGTH
from deste.tables import commands, entries, timing
from deste.tables.arranged import no_programs
from deste.tables.commands import Command
from deste.tables.entries import Entry
from deste.tables.fold import REPLACEMENT_LEVEL
from deste.tables.state import Table
from deste.tables.timing import Time

#: So that one person cannot fill a table's log before play.
MOST_JOINS = 20


def decide(table: Table, command: Command, player: str | None, time: Time, gone: Container[str] = ()) -> Entry | None:
    """The entry to append for this player's command, or `None` if nothing need change.

    `gone` has the people who have been offline for a while. Whether an action is legal is for the game to say.
    """
    entry = _entry_for(table, command, player, time, gone)
    if entry is not None:
        entry.at = time.now
        entry.outage_ended = time.clocks_from if time.clocks_from > table.at else 0
    return entry


def _entry_for(table: Table, command: Command, player: str | None, time: Time, gone: Container[str]) -> Entry | None:
    match command:
        case commands.Act():
            return _act(table, own_seat(table, player), command)
        case commands.DoDue():
            return _do_due(table, command, time)
        case commands.Ready():
            return _ready(table, own_seat(table, player), command)
        case commands.Join():
            return _join(table, command)
        case commands.Back():
            seat = own_seat(table, player)
            return entries.Returned(seat) if table.under_way and table.seats[seat].away else None
        case commands.Leave():
            return _leave(table, player)
        case commands.Replace(seat):
            own_seat(table, player)
            return _replace(table, check_seat(seat, len(table.seats)), gone)
        case commands.SetPace(pace):
            _check_alone(table, player)
            return entries.PaceChanged(pace) if pace != table.lineup.pace and table.under_way else None
        case commands.Skip():
            _check_alone(table, player)
            return entries.PaceChanged(table.lineup.pace) if table.since > time.now and table.under_way else None
        case commands.Finish():
            return _finish(table, own_seat(table, player))
        case commands.Sit(seat):
            if own_seat(table, player) != table.chooser:
                raise Refusal(
                    "not_your_choice", "Only the winner of the seat draw picks a seat, before the first deal."
                )
            return entries.SeatPicked(check_seat(seat, len(table.seats)))
        case commands.Fill(seat, level):
            _check_host(table, player, seat)
            return _fill(table, seat, level)
        case commands.Remove(seat):
            _check_host(table, player, seat)
            return None if table.seats[seat].open else entries.Vacated([seat])
        case commands.Swap(seat, other):
            _check_host(table, player, seat)
            check_seat(other, len(table.seats))
            return None if table.seats[seat] == table.seats[other] else entries.Swapped(seat, other)
        case commands.NoteRematch():
            _check_not_arranged(table)
            return None if table.lineup.rematch else entries.Rematched(command.table)
        case commands.Close(reason):
            if table.status == "over":
                raise match_over()
            return None if table.status == "closed" else entries.Closed(reason)
        case commands.FollowPoints():
            values = new_points(table, command)
            return entries.PointsChanged(command.revision, values) if values else None
        case commands.Resume():
            return entries.Resumed() if timing.owes_time(table, time) else None
        case _:
            assert_never(command)


def _act(table: Table, seat: int, command: commands.Act) -> Entry:
    action = table.setup.game.parse_action(command.action)
    check_playing(table)
    if command.turn != table.turns[seat]:
        raise Refusal(
            "stale_turn",
            "Nothing was played: that was not your current turn, which is {turn}.",
            turn=table.turns[seat],
        )
    return entries.Acted(seat, str(action))


def _do_due(table: Table, command: commands.DoDue, time: Time) -> Entry | None:
    due = command.due
    if not time.clocks_run or due != timing.next_due(table, time.clocks_from):
        return None
    if due.kind == "unready":
        return entries.Vacated([number for number, seat in enumerate(table.seats) if seat.player and not seat.ready])
    if due.kind == "sit":
        return entries.SeatPicked(table.draw.chooser)
    if due.kind == "start":
        return entries.Started()
    if due.kind == "too_long":
        return entries.Closed("too_long")
    assert command.action
    return entries.Acted(due.seat, command.action, due.kind, command.stand_in)


def _leave(table: Table, player: str | None) -> Entry | None:
    if table.bots_alone and player == table.lineup.host:
        return entries.Closed("abandoned") if table.under_way else None
    seat = own_seat(table, player)
    if table.status == "waiting":
        return entries.Left(seat) if table.setup.arranged else entries.Vacated([seat])
    return entries.Left(seat) if table.under_way else None


def _replace(table: Table, seat: int, gone: Container[str]) -> Entry | None:
    _check_not_arranged(table)
    if table.setup.rated:
        raise people_only()
    person = table.seats[seat].player
    if person is None or table.status in ("over", "closed"):
        return None
    if person not in gone:
        raise Refusal("still_here", "A seat can be handed to a bot only when its player has been offline for a while.")
    return entries.Left(seat, handed_over=True) if table.under_way else entries.Filled(seat, REPLACEMENT_LEVEL)


def _finish(table: Table, seat: int) -> Entry | None:
    check_playing(table)
    assert table.match
    if table.finishing:
        return None
    if not table.setup.game.can_finish(table.match.view(seat)):
        raise Refusal("not_decided", "The cards that are left can still change the score.")
    return entries.FinishAsked()


def _ready(table: Table, seat: int, command: commands.Ready) -> Entry | None:
    entropy, newly_program = command.entropy, command.program and not table.seats[seat].program
    if len(entropy or "") > MAX_ENTROPY_LENGTH:
        raise InvalidInput(
            "invalid_field", "{field} must have 1 to {most} characters.", field="entropy", most=MAX_ENTROPY_LENGTH
        )
    if newly_program and table.setup.arranged and not table.setup.arranged.allow_programs:
        raise no_programs()
    if table.under_way and newly_program:
        return entries.Readied(seat, program=True)
    if table.setup.arranged and table.under_way and table.seats[seat].away:
        return entries.Returned(seat)
    fresh = entropy if entropy and table.seats[seat].player not in table.lineup.entropy else None
    if table.status != "waiting" or (table.seats[seat].ready and not fresh and not newly_program):
        return None
    return entries.Readied(seat, fresh, newly_program)


def _join(table: Table, command: commands.Join) -> Entry | None:
    seat, current = command.seat, table.seat_of(command.player)
    if seat is not None:
        check_seat(seat, len(table.seats))
    if current is not None and (seat in (None, current) or table.status != "waiting"):
        return None
    if table.status == "closed":
        raise _closed()
    for number, other in enumerate(table.seats):
        if other.first == command.player and other.handed_over and table.under_way:
            return entries.Reclaimed(number)
    free = [number for number, other in enumerate(table.seats) if other.open]
    if not free:
        raise Refusal("table_full", "Every seat at this table is taken.")
    if table.setup.rated and command.guest:
        raise account_needed()
    if seat is not None and seat not in free:
        raise _seat_taken()
    if table.lineup.joins.get(command.player, 0) >= MOST_JOINS:
        raise Refusal("too_many_seat_changes", "You have changed seats too often at this table.")
    return entries.Joined(command.player, free[0] if seat is None else seat)


def _fill(table: Table, seat: int, level: str) -> Entry:
    check_level(level)
    if table.setup.rated:
        raise people_only()
    if not table.seats[seat].open:
        raise _seat_taken()
    return entries.Filled(seat, level)


def new_points(table: Table, command: commands.FollowPoints) -> dict[str, int]:
    """The room's point values that this table has yet to take."""
    lineup = table.lineup
    if command.revision <= lineup.revision or lineup.status in ("over", "closed") or table.setup.arranged:
        return {}
    wanted = command.points.get(table.setup.game.name, {})
    return {key: value for key, value in wanted.items() if getattr(lineup.rules, key) != value}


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
    if level == "expert":
        check_has_expert()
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
    _check_not_arranged(table)


def _check_not_arranged(table: Table) -> None:
    if table.setup.arranged:
        raise Refusal("seats_fixed", "The seats at this table were arranged, and cannot be changed.")


def _check_alone(table: Table, player: str | None) -> None:
    own_seat(table, player)
    if not table.alone:
        raise Refusal("not_alone", "The speed can be changed only in a match against the computer alone.")
