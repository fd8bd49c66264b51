"""The checks. Each problem that they find is a line that begins with its kind."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from benchmarks.chaos.events import audit_events
from benchmarks.chaos.evidence import Json, Seen, Stored, digest
from deste.encoding import to_json
from deste.errors import DesteError
from deste.games.base import Events
from deste.match import Match
from deste.room.results import rating_model
from deste.store.results import shown_rating
from deste.tables import fold, snapshot
from deste.tables.replay import record_of
from deste.tables.state import Table

#: The first is the outage's own. The others answer a move that was sent twice, or that the clock had made.
EXPECTED_REFUSALS: tuple[str, ...] = (
    "database_unavailable",
    "stale_turn",
    "match_over",
    "not_your_choice",
    "not_seated",
)
#: And these answer a second click on "Start".
EXPECTED_REFUSALS += ("round_in_play", "event_over")
#: For an entry that was decided just as an outage began, and for a server's reading of the database's clock.
_SLACK_MS = 250

History = list[tuple[Table, Events]]


def audit(seen: Seen, stored: Stored) -> list[str]:
    problems, finished = [], []
    for table_id in sorted(stored.logs.keys() | seen.states.keys()):
        log = stored.logs.get(table_id, [])
        if not log or [seq for seq, _ in log] != list(range(len(log))):
            problems.append(f"gap: the log of {table_id} lacks entries")
            continue
        entries = [entry for _, entry in log]
        try:
            history = [(table, events) for _, table, events in fold.history(table_id, list(map(to_json, entries)))]
        except (DesteError, AssertionError) as error:
            problems.append(f"replay: the log of {table_id} does not replay: {error!r}")
            continue
        problems += _sightings(table_id, seen, history)
        problems += _moves(table_id, seen, entries, history)
        problems += _result(table_id, seen, entries, history[-1][0], stored.outcomes.get(table_id))
        if table_id in stored.snapshots:
            seq, state = stored.snapshots[table_id]
            if seq >= len(history) or snapshot.load(state) != history[seq][0]:
                problems.append(f"snapshot: that of {table_id} is not the fold of its log")
        if table_id in stored.outcomes:
            finished.append(history[-1][0])
    problems += _counted_once(finished, stored)
    problems += audit_events(seen, stored)
    problems += (f"rewound: a client of {table_id} was sent an earlier position" for table_id in seen.rewound)
    for code, message in seen.refusals:
        if code not in EXPECTED_REFUSALS or (code == "database_unavailable" and "try again" not in message):
            problems.append(f"refusal: {code}: {message}")
    return problems


def _sightings(table_id: str, seen: Seen, history: History) -> Iterator[str]:
    """Every state that a client saw, with its cards and its move, is what the log gives at that position."""
    for seq, seat, position, shown in seen.states.get(table_id, ()):
        if seq >= len(history):
            yield f"lost: seat {seat} saw entry {seq} of {table_id}, which is not in the log"
            continue
        table, events = history[seq]
        view = table.match.view(seat).to_dict() if table.match else None
        turn = None if seat is None else table.turns[seat]
        if position != digest(table.status, turn, view) or shown not in (None, digest(events)):
            yield f"changed: seat {seat} saw another entry {seq} of {table_id} than the log has"


def _moves(table_id: str, seen: Seen, entries: list[Json], history: History) -> Iterator[str]:
    """A person's move was sent for that very turn, and no clock ran out in an outage or sooner than a turn after it."""
    for entry, (before, _) in zip(entries[1:], history, strict=False):
        if entry["t"] != "act":
            continue
        seat, turn_ms = entry["seat"], before.setup.turn_seconds * 1000
        move = (seat, before.turns[seat], frozenset(entry["cards"].split()))
        if "by" not in entry and move not in seen.sent.get(table_id, ()):
            yield f"unsent: entry {before.seq + 1} of {table_id} is a move that was not sent for that turn"
        if entry.get("by") == "clock" and not before.seats[seat].away:
            for start, end in seen.outages:
                if start + _SLACK_MS < entry["at"] < end + turn_ms - _SLACK_MS:
                    yield f"clock: seat {seat} of {table_id} timed out {entry['at'] - end} ms after an outage ended"


def _result(table_id: str, seen: Seen, entries: list[Json], table: Table, outcome: Json | None) -> Iterator[str]:
    """The library, given the record alone, deals the same cards and reaches the result that was stored and shown."""
    if (table.status == "over") != bool(outcome):
        yield f"result: {table_id} is {table.status} and has {'a' if outcome else 'no'} result"
    elif outcome and Match.from_record(record_of(table_id, list(map(to_json, entries)))).scores != outcome["scores"]:
        yield f"result: the record of {table_id} gives other scores than were stored"
    if any(result != outcome for result in seen.results.get(table_id, ())):
        yield f"result: a client of {table_id} saw another result than was stored"


def _counted_once(finished: list[Table], stored: Stored) -> Iterator[str]:
    played = Counter((player, table.setup.game.name) for table in finished for player in table.players)
    if played != stored.matches_played:
        yield "counted: the players' counts of matches are not those of the logs"
    changes: dict[tuple[str, str], list[Json]] = defaultdict(list)
    for table in finished:
        rated = stored.outcomes[table.setup.id]["ratings"]
        if table.setup.rated != bool(rated):
            yield f"rated: {table.setup.id} was {'wrongly' if rated else 'not'} rated"
        for player, change in zip(table.players, rated or (), strict=False):
            changes[player, str(table.lineup.rules.pool)].append(change)
    for key in changes.keys() | stored.ratings.keys():
        mu, matches = stored.ratings.get(key, (rating_model.START.mu, 0))
        # Each match must start from the rating that another left, or an update was lost or made twice.
        starts = sorted([change["before"] for change in changes[key]] + [shown_rating(mu)])
        ends = sorted([change["after"] for change in changes[key]] + [shown_rating(rating_model.START.mu)])
        if matches != len(changes[key]) or starts != ends:
            yield f"rated: the {key[1]} rating of {key[0]} is not the outcome of its {len(changes[key])} matches"
