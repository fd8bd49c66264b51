"""How each kind of log entry changes a table. Stored logs are read by this code, so a kind's meaning never changes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from deste.games import game_named
from deste.games.base import Events, replaced
from deste.games.seat_draw import random_seating
from deste.room.accounts.errors import Refusal
from deste.shuffle import Shuffle
from deste.tables.state import LOG_VERSION, Entry, Lineup, Seat, Setup, Table
from deste.tables.timing import rest_ms

TIMEOUTS_UNTIL_AWAY = 2
AWAY_FORFEIT_MS = 120_000
REPLACEMENT_LEVEL = "normal"

Change = tuple[Table, Events]


def fold(table_id: str, entries: Sequence[Entry]) -> Table:
    table = open_table(table_id, entries[0])
    for entry in entries[1:]:
        table, _ = apply(table, entry)
    return table


def open_table(table_id: str, entry: Entry) -> Table:
    if entry["v"] > LOG_VERSION:
        raise Refusal("table_too_new", "A newer version of Deste made this table.")
    game, secret, at = game_named(entry["game"]), bytes.fromhex(entry["secret"]), entry["at"]
    options = (entry[key] for key in ("turn_seconds", "pace", "rated", "listed", "seat_draw"))
    turn_seconds, pace, rated, listed, seat_draw = options
    setup = Setup(table_id, game, turn_seconds, pace, rated, listed, seat_draw, secret, at, entry["is_rematch"])
    seats = tuple(Seat(seat.get("player"), seat.get("level")) for seat in entry["seats"])
    rules = game.parse_rules(entry["rules"])
    lineup = Lineup("waiting", rules, seats, entry["host"], {}, entry["revision"], Shuffle(secret))
    nothing = (0,) * len(seats)
    return _start_if_ready(Table(setup, lineup, 0, at, at, None, nothing, nothing), [])[0]


def apply(table: Table, entry: Entry) -> Change:
    """The table after one more entry, and what happened. Only an illegal move raises."""
    lineup, seq, away_ms = table.lineup, table.seq + 1, table.away_ms
    at = entry["at"] if entry["at"] > table.at else table.at
    # `from` is when play could go on again, if it could not for a while after the last entry.
    resumed = at if table.waits_for_return else entry.get("from", 0)
    if table.setup.rated and table.under_way:
        lineup, away_ms = _count_absence(lineup, away_ms, at - max(table.at, resumed), seq)
    since = resumed if resumed > table.since else table.since
    return _KINDS[entry["t"]](Table(table.setup, lineup, seq, at, since, table.match, table.turns, away_ms), entry)


def _count_absence(lineup: Lineup, away_ms: tuple[int, ...], elapsed: int, seq: int) -> tuple[Lineup, tuple[int, ...]]:
    away_ms = tuple(ms + max(elapsed, 0) if seat.away else 0 for seat, ms in zip(lineup.seats, away_ms, strict=True))
    for number, seat in enumerate(lineup.seats):
        if away_ms[number] >= AWAY_FORFEIT_MS and not seat.forfeited:
            lineup = replace(lineup, seats=replaced(lineup.seats, number, replace(seat, forfeited=seq)))
    return lineup, away_ms


def _with(table: Table, **changes: Any) -> Table:
    return replace(table, lineup=replace(table.lineup, **changes))


def _with_seat(table: Table, number: int, **changes: Any) -> Table:
    return _with(table, seats=replaced(table.seats, number, replace(table.seats[number], **changes)))


def _reseated(table: Table, seats: Iterable[Seat], events: Events) -> Change:
    """After a change of seats before play."""
    changed = _with(table, seats=tuple(seats))
    host = table.lineup.host
    if host is None or (host in table.players and host not in changed.players):
        changed = _with(changed, host=next(iter(changed.players), None))
    if any(seat.open for seat in table.seats):
        changed = replace(changed, since=table.at)
    return _start_if_ready(changed, events)


def _join(table: Table, entry: Entry) -> Change:
    seats, number = list(table.seats), entry["seat"]
    seats[number] = Seat(entry["player"])
    if (former := table.seat_of(entry["player"])) is not None:
        seats[number], seats[former] = seats[former], Seat()
    return _reseated(table, seats, [{"type": "joined", "seat": number}])


def _fill(table: Table, entry: Entry) -> Change:
    seats = replaced(table.seats, entry["seat"], Seat(level=entry["level"]))
    return _reseated(table, seats, [{"type": "joined", "seat": entry["seat"]}])


def _vacate(table: Table, entry: Entry) -> Change:
    seats = (Seat() if number in entry["seats"] else seat for number, seat in enumerate(table.seats))
    return _reseated(table, seats, [{"type": "unseated", "seat": number} for number in entry["seats"]])


def _swap(table: Table, entry: Entry) -> Change:
    seats, one, other = list(table.seats), entry["seat"], entry["other"]
    seats[one], seats[other] = seats[other], seats[one]
    return _reseated(table, seats, [])


def _ready(table: Table, entry: Entry) -> Change:
    if "entropy" in entry:
        table = _with(table, entropy={table.seats[entry["seat"]].player: entry["entropy"], **table.lineup.entropy})
    return _start_if_ready(_with_seat(table, entry["seat"], ready=True), [])


def _start_if_ready(table: Table, events: Events) -> Change:
    if not all(seat.level or seat.ready for seat in table.seats):
        return table, events
    setup, lineup = table.setup, table.lineup
    entropy = tuple(lineup.entropy[player] for player in table.players if player in lineup.entropy)
    table = replace(_with(table, shuffle=Shuffle(setup.secret, entropy)), since=table.at)
    if setup.rated:
        order = random_seating(table.lineup.shuffle, len(table.seats))
        first = order.index(lineup.rules.first) if setup.is_rematch else lineup.rules.first
        table = _with(table, seats=tuple(table.seats[seat] for seat in order), rules=lineup.rules.with_first(first))
    if setup.seat_draw:
        return _with(table, status="drawing"), [*events, {"type": "draw"}]
    return _begin(table, events)


def _sit(table: Table, entry: Entry) -> Change:
    draw, chosen = table.draw, entry["seat"]
    order, dealer = draw.seating(chosen), draw.dealer(chosen)
    seats = tuple(table.seats[seat] for seat in order)
    table = _with(table, seats=seats, rules=table.lineup.rules.with_first(dealer), chosen=chosen)
    return _begin(table, [{"type": "seated", "order": order, "dealer": dealer}])


def _begin(table: Table, events: Events) -> Change:
    match, dealing = table.setup.game.start(table.lineup.rules, table.lineup.shuffle.deck)
    return replace(_with(table, status="playing"), match=match, since=table.at), events + dealing


def _act(table: Table, entry: Entry) -> Change:
    assert table.match
    number = entry["seat"]
    match, events = table.match.act(number, table.setup.game.parse_action(entry["cards"]), table.lineup.shuffle.deck)
    # While several seats choose at once, one's choice does not start the others' clocks again.
    since = (
        table.since if len(table.match.to_act) > 1 else table.at + rest_ms(table.setup.game, events, table.setup.pace)
    )
    seat = table.lineup.seats[number]
    if entry.get("by") == "clock":
        events.insert(0, {"type": "timeout", "seat": number})
        if not seat.away:
            away = seat.timeouts + 1 >= TIMEOUTS_UNTIL_AWAY
            table = _with_seat(table, number, timeouts=seat.timeouts + 1, away=away)
            events += [{"type": "away", "seat": number}] if away else []
    elif seat.timeouts:
        table, returning = _back(table, entry)
        events = returning + events
    if not match.to_act:
        table = _with(table, status="over")
    turns = replaced(table.turns, number, table.turns[number] + 1)
    return Table(table.setup, table.lineup, table.seq, table.at, since, match, turns, table.away_ms), events


def _back(table: Table, entry: Entry) -> Change:
    number = entry["seat"]
    events: Events = [{"type": "back", "seat": number}] if table.seats[number].away else []
    return _with_seat(table, number, timeouts=0, away=False), events


def _leave(table: Table, entry: Entry) -> Change:
    number = entry["seat"]
    if table.setup.rated:
        table = _with_seat(table, number, left=True, away=True, forfeited=table.seats[number].forfeited or table.seq)
    else:
        table = _with(table, seats=replaced(table.seats, number, Seat(level=REPLACEMENT_LEVEL, left=True)))
        if not table.players:
            table = _with(table, status="closed", reason="abandoned")
    return table, [{"type": "left", "seat": number}]


def _points(table: Table, entry: Entry) -> Change:
    values = entry["values"]
    rules = table.setup.game.parse_rules(table.lineup.rules.to_dict() | values)
    table = _with(table, rules=rules, revision=entry["revision"])
    return replace(table, match=table.match and table.match.set_points(values)), [{"type": "points", "values": values}]


_KINDS: dict[str, Callable[[Table, Entry], Change]] = {
    "join": _join,
    "fill": _fill,
    "vacate": _vacate,
    "swap": _swap,
    "ready": _ready,
    "sit": _sit,
    "act": _act,
    "back": _back,
    "leave": _leave,
    "points": _points,
    "resume": lambda table, _: (replace(table, since=max(table.since, table.at)), []),
    "close": lambda table, entry: (_with(table, status="closed", reason=entry["reason"]), []),
    "rematch": lambda table, entry: (_with(table, rematch=entry["table"]), []),
}
