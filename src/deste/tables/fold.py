"""How each kind of log entry changes a table. Stored logs are read by this code, so a kind's meaning never changes."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, assert_never

from msgspec.structs import replace

from deste.games import game_named
from deste.games.base import Events, replaced
from deste.games.seat_draw import random_seating
from deste.shuffle import Shuffle
from deste.tables import entries
from deste.tables.entries import Entry, Opened, read_entry, read_first_entry
from deste.tables.state import Lineup, Seat, Setup, Table
from deste.tables.timing import rest_ms

TIMEOUTS_UNTIL_AWAY = 2
AWAY_FORFEIT_MS = 120_000
REPLACEMENT_LEVEL = "normal"
PERSONAS = 8

#: The events that are the table's own. All others are its game's.
TABLE_EVENTS = frozenset(("joined", "unseated", "draw", "seated", "timeout", "away", "back", "left", "finish"))

Change = tuple[Table, Events]


def history(table_id: str, lines: Sequence[str]) -> Iterator[tuple[Opened | Entry, Table, Events]]:
    """Each entry of a stored log, with the table after it and what happened."""
    first = read_first_entry(lines[0])
    table, events = open_table(table_id, first)
    yield first, table, events
    for entry in map(read_entry, lines[1:]):
        table, events = apply(table, entry)
        yield entry, table, events


def open_table(table_id: str, entry: Opened) -> Change:
    game, secret = game_named(entry.game), bytes.fromhex(entry.secret)
    options = (entry.turn_seconds, entry.rated, entry.listed, entry.seat_draw)
    setup = Setup(table_id, game, *options, secret, entry.at, entry.is_rematch, entry.arranged)
    seats: tuple[Seat, ...] = ()
    for seat in entry.seats:
        seats += (_bot(table_id, seats, seat.level, seat.persona) if seat.level else Seat(seat.player),)
    rules = game.parse_rules(entry.rules)
    lineup = Lineup("waiting", rules, seats, entry.host, {}, entry.revision, Shuffle(secret), entry.pace, {})
    nothing = (0,) * len(seats)
    return _start_if_ready(Table(setup, lineup, 0, entry.at, entry.at, None, nothing, nothing), [])


def apply(table: Table, entry: Entry) -> Change:
    """The table after one more entry, and what happened. Only an illegal move raises."""
    table = _pass_time(table, entry)
    match entry:
        case entries.Acted():
            return _act(table, entry)
        case entries.Readied():
            return _ready(table, entry)
        case entries.Joined():
            return _join(table, entry)
        case entries.Filled(seat, level):
            filled = replaced(table.seats, seat, _bot(table.setup.id, table.seats, level))
            return _reseated(table, filled, [{"type": "joined", "seat": seat}])
        case entries.Vacated(numbers):
            seats = (Seat() if number in numbers else seat for number, seat in enumerate(table.seats))
            return _reseated(table, seats, [{"type": "unseated", "seat": number} for number in numbers])
        case entries.Swapped(one, other):
            return _reseated(table, _swapped(table.seats, one, other), [])
        case entries.SeatPicked(seat):
            return _end_draw(table, seat)
        case entries.Returned(seat):
            return _back(table, seat)
        case entries.Left(seat, handed_over):
            return _leave(table, seat, handed_over)
        case entries.Reclaimed(seat):
            return _reclaim(table, seat)
        case entries.Started():
            return _start_if_ready(_with(table, seats=tuple(map(_ready_or_away, table.seats))), [])
        case entries.PaceChanged(pace):
            return replace(_with(table, pace=pace), since=min(table.since, table.at)), []
        case entries.FinishAsked():
            return _with(table, finished_deck=table.match and table.match.decks_used), []
        case entries.PointsChanged():
            return _points(table, entry)
        case entries.Resumed():
            return replace(table, since=max(table.since, table.at)), []
        case entries.Closed(reason):
            return _with(table, status="closed", reason=reason), []
        case entries.Rematched(rematch):
            return _with(table, rematch=rematch), []
        case _:
            assert_never(entry)


def _pass_time(table: Table, entry: Entry) -> Table:
    lineup, seq, away_ms, at = table.lineup, table.seq + 1, table.away_ms, max(entry.at, table.at)
    resumed = at if table.waits_for_return else entry.outage_ended
    if table.setup.rated and table.under_way:
        lineup, away_ms = _count_absence(lineup, away_ms, at - max(table.at, resumed), seq)
    return Table(table.setup, lineup, seq, at, max(resumed, table.since), table.match, table.turns, away_ms)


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


def _bot(table_id: str, others: tuple[Seat, ...], level: str, persona: int | None = None) -> Seat:
    """Each table has its own order of the personas, and a new bot takes the first that is free."""
    if persona is None:
        start, taken = zlib.crc32(table_id.encode()), {seat.persona for seat in others if seat.level}
        persona = next(free for step in range(PERSONAS) if (free := (start + 3 * step) % PERSONAS) not in taken)
    return Seat(level=level, persona=persona)


def _ready_or_away(seat: Seat) -> Seat:
    return seat if seat.level or seat.ready else replace(seat, ready=True, away=True, timeouts=TIMEOUTS_UNTIL_AWAY)


def _reseated(table: Table, seats: Iterable[Seat], events: Events) -> Change:
    """After a change of seats before play."""
    changed = _with(table, seats=tuple(seats))
    host = table.lineup.host
    if host is None or (host in table.players and host not in changed.players):
        changed = _with(changed, host=next(iter(changed.players), None))
    if any(seat.open for seat in table.seats):
        changed = replace(changed, since=table.at)
    return _start_if_ready(changed, events)


def _swapped(seats: tuple[Seat, ...], one: int, other: int) -> tuple[Seat, ...]:
    return replaced(replaced(seats, one, seats[other]), other, seats[one])


def _join(table: Table, entry: entries.Joined) -> Change:
    former = table.seat_of(entry.player)
    if former is None:
        seats = replaced(table.seats, entry.seat, Seat(entry.player))
    else:
        seats = _swapped(table.seats, former, entry.seat)
    joins = {**table.lineup.joins, entry.player: table.lineup.joins.get(entry.player, 0) + 1}
    return _reseated(_with(table, joins=joins), seats, [{"type": "joined", "seat": entry.seat}])


def _ready(table: Table, entry: entries.Readied) -> Change:
    if entry.entropy:
        table = _with(table, entropy={table.seats[entry.seat].player: entry.entropy, **table.lineup.entropy})
    table = _with_seat(table, entry.seat, ready=True, program=entry.program or table.seats[entry.seat].program)
    return _start_if_ready(table, []) if table.status == "waiting" else (table, [])


def _start_if_ready(table: Table, events: Events) -> Change:
    if not all(seat.level or seat.ready for seat in table.seats):
        return table, events
    setup, lineup = table.setup, table.lineup
    entropy = tuple(lineup.entropy[player] for player in table.players if player in lineup.entropy)
    shuffle = Shuffle(setup.secret, () if table.shares_decks else entropy)
    table = replace(_with(table, shuffle=shuffle, joins={}), since=table.at)
    if setup.rated:
        order = random_seating(table.lineup.shuffle, len(table.seats))
        first = order.index(lineup.rules.first) if setup.is_rematch else lineup.rules.first
        table = _with(table, seats=tuple(table.seats[seat] for seat in order), rules=lineup.rules.with_first(first))
    if setup.seat_draw:
        return _with(table, status="drawing"), [*events, {"type": "draw"}]
    return _begin(table, events)


def _end_draw(table: Table, chosen: int) -> Change:
    draw = table.draw
    order, dealer = draw.seating(chosen), draw.dealer(chosen)
    seats = tuple(table.seats[seat] for seat in order)
    table = _with(table, seats=seats, rules=table.lineup.rules.with_first(dealer), chosen=chosen)
    return _begin(table, [{"type": "seated", "order": order, "dealer": dealer}])


def _begin(table: Table, events: Events) -> Change:
    match, dealing = table.setup.game.start(table.lineup.rules, table.lineup.shuffle.deck)
    return replace(_with(table, status="playing"), match=match, since=table.at), events + dealing


def _act(table: Table, entry: entries.Acted) -> Change:
    assert table.match
    number, action = entry.seat, table.setup.game.parse_action(entry.action)
    match, events = table.match.act(number, action, table.lineup.shuffle.deck)
    # While several seats choose at once, one's choice does not start the others' clocks again.
    since = table.since if len(table.match.to_act) > 1 else table.at + rest_ms(table, events)
    seat = table.lineup.seats[number]
    if entry.by == "clock":
        events.insert(0, {"type": "timeout", "seat": number})
        if not seat.away:
            away = seat.timeouts + 1 >= TIMEOUTS_UNTIL_AWAY
            table = _with_seat(table, number, timeouts=seat.timeouts + 1, away=away)
            events += [{"type": "away", "seat": number}] if away else []
    elif entry.by == "finish":
        events.insert(0, {"type": "finish"})
    elif entry.stand_in != seat.stand_in and entry.stand_in:
        table = _with_seat(table, number, stand_in=entry.stand_in)
    elif seat.timeouts:
        table, returning = _back(table, number)
        events = returning + events
    if not match.to_act:
        table = _with(table, status="over")
    turns = replaced(table.turns, number, table.turns[number] + 1)
    return Table(table.setup, table.lineup, table.seq, table.at, since, match, turns, table.away_ms), events


def _back(table: Table, number: int) -> Change:
    events: Events = [{"type": "back", "seat": number}] if table.seats[number].away else []
    return _with_seat(table, number, timeouts=0, away=False), events


def _leave(table: Table, number: int, handed_over: bool) -> Change:
    seat, events = table.seats[number], [{"type": "left", "seat": number}]
    if table.setup.rated:
        return _with_seat(table, number, left=True, away=True, forfeited=seat.forfeited or table.seq), events
    if table.setup.arranged:
        table = _with_seat(table, number, left=True, away=True, ready=True)
        return _start_if_ready(table, events) if table.status == "waiting" else (table, events)
    bot = _bot(table.setup.id, table.seats, REPLACEMENT_LEVEL)
    bot = replace(bot, left=True, first=seat.player, handed_over=handed_over)
    table = _with(table, seats=replaced(table.seats, number, bot))
    return table if table.players else _with(table, status="closed", reason="abandoned"), events


def _reclaim(table: Table, number: int) -> Change:
    seats = replaced(table.seats, number, Seat(table.seats[number].first, ready=True))
    return _with(table, seats=seats), [{"type": "back", "seat": number}]


def _points(table: Table, entry: entries.PointsChanged) -> Change:
    values = entry.values
    rules = table.setup.game.parse_rules(table.lineup.rules.to_dict() | values)
    table = _with(table, rules=rules, revision=entry.revision)
    return replace(table, match=table.match and table.match.set_points(values)), [{"type": "points", "values": values}]
