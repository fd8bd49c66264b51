"""What the clients did and saw, and what the database holds afterwards."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, func, select

from deste.store import schema
from deste.store.engine import open_engine
from deste.store.urls import parse_url

Json = dict[str, Any]


def digest(*values: object) -> int:
    return hash(msgspec.json.encode(values, order="sorted", enc_hook=str))


class Sighting(NamedTuple):
    """One state that a client received."""

    seq: int
    seat: int | None
    position: int
    #: `None` if it had no events, as a socket's first has not.
    events: int | None


class Outage(NamedTuple):
    """No server could take a move at any time from `start` to `end`, in milliseconds since 1970."""

    start: int
    end: int


@dataclass
class Seen:
    """Everything is by table."""

    states: dict[str, set[Sighting]] = field(default_factory=lambda: defaultdict(set))
    #: The seat, its turn and the cards.
    sent: dict[str, set[tuple[int, int, frozenset[str]]]] = field(default_factory=lambda: defaultdict(set))
    results: dict[str, list[Json]] = field(default_factory=lambda: defaultdict(list))
    #: Where a client was shown an earlier position than it had seen.
    rewound: set[str] = field(default_factory=set)
    refusals: Counter[tuple[str, str]] = field(default_factory=Counter)
    outages: list[Outage] = field(default_factory=list)
    cut_sockets: int = 0
    #: These three are by event: who was told that they had entered, each round's 201s, and the final standings.
    entered: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    rounds_started: Counter[tuple[str, int]] = field(default_factory=Counter)
    standings: dict[str, list[Json]] = field(default_factory=dict)

    def state(self, table_id: str, state: Json) -> None:
        position = digest(state["status"], state["turn"], state["view"])
        events = digest(state["events"]) if state["events"] else None
        self.states[table_id].add(Sighting(state["seq"], state["seat"], position, events))
        if "result" in state:
            self.results[table_id].append(state["result"])

    def refusal(self, error: Json) -> None:
        self.refusals[error["code"], error["message"]] += 1


@dataclass
class Stored:
    logs: dict[str, list[tuple[int, Json]]]
    outcomes: dict[str, Json]
    #: By player and pool: the mean, and the matches counted.
    ratings: dict[tuple[str, str], tuple[float, int]]
    #: By player and game.
    matches_played: Counter[tuple[str, str]]
    #: By table: the position, and the table there.
    snapshots: dict[str, tuple[int, str]]
    events: dict[str, Json]


@contextmanager
def _reading(url: str) -> Iterator[Connection]:
    # Never kept open: SQLite would then not have to recover its log after a kill.
    engine = open_engine(parse_url(url))
    try:
        with engine.connect() as conn:
            yield conn
    finally:
        engine.dispose()


def read_stored(url: str) -> Stored:
    log, tables, ratings, stats = schema.log, schema.tables, schema.ratings, schema.stats
    with _reading(url) as conn:
        logs = defaultdict(list)
        for table_id, seq, entry in conn.execute(select(log).order_by(log.c.table_id, log.c.seq)):
            logs[table_id].append((seq, msgspec.json.decode(entry)))
        counts = conn.execute(select(stats).where(stats.c.name == "matches"))
        return Stored(
            dict(logs),
            {row.id: row.outcome for row in conn.execute(select(tables)) if row.outcome},
            {(row.player_id, row.pool): (row.mu, row.matches) for row in conn.execute(select(ratings))},
            Counter({(row.player_id, row.game): row.total for row in counts}),
            {row.table_id: (row.seq, row.state) for row in conn.execute(select(schema.snapshots))},
            {row["id"]: dict(row) for row in conn.execute(select(schema.events)).mappings()},
        )


def positions(url: str, table_ids: list[str]) -> dict[str, int]:
    """The last `seq` of those of these tables whose match is not over."""
    log, tables = schema.log, schema.tables
    last = select(func.max(log.c.seq)).where(log.c.table_id == tables.c.id).scalar_subquery()
    unfinished = select(tables.c.id, last).where(tables.c.id.in_(table_ids), tables.c.status != "over")
    with _reading(url) as conn:
        return dict(conn.execute(unfinished).all())
