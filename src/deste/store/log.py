"""The append-only log of every table. The key (table, seq) settles every race between writers."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from sqlalchemy import Connection

from deste.encoding import to_json
from deste.store.engine import is_sqlite, plain, sqlite_driver

#: The table, the place in its log, and the entry.
Row = tuple[str, int, str]
Effect = Callable[[Connection], object]


class Append(Struct, frozen=True, gc=False):
    table_id: str
    seq: int
    entry: str
    #: What else the entry changes. They run in the entry's transaction, and only if the entry wins its place.
    effects: Sequence[Effect] = ()


def append(conn: Connection, appends: Sequence[Append]) -> list[bool]:
    """The only way into the log. It says of each entry whether it won its place, and never replaces one."""
    won = _insert(conn, [(new.table_id, new.seq, new.entry) for new in appends])
    for new, inserted in zip(appends, won, strict=True):
        for effect in new.effects if inserted else ():
            effect(conn)
    return won


def _insert(conn: Connection, new: Sequence[Row]) -> list[bool]:
    if is_sqlite(conn):
        execute = sqlite_driver(conn).cursor().execute
        return [execute("INSERT OR IGNORE INTO log VALUES (?, ?, ?)", row).rowcount == 1 for row in new]
    # In key order, so that two servers' batches cannot deadlock.
    rows = plain(
        conn,
        "INSERT INTO log (table_id, seq, entry) SELECT row->>0, (row->>1)::int, row->>2 "
        "FROM json_array_elements(?::json) WITH ORDINALITY AS batch (row, place) ORDER BY 1, 2, place "
        "ON CONFLICT DO NOTHING RETURNING table_id, seq",
        to_json(new),
    )
    inserted = {(table_id, seq) for table_id, seq in rows}
    won = []
    for table_id, seq, _ in new:
        won.append((table_id, seq) in inserted)
        inserted.discard((table_id, seq))
    return won


def tails(conn: Connection, asks: Sequence[tuple[str, int]]) -> list[list[str]]:
    """For each (table, seq), the entries after it, in order."""
    if is_sqlite(conn):
        query = "SELECT entry FROM log WHERE table_id = ? AND seq > ? ORDER BY seq"
        return [[entry for (entry,) in plain(conn, query, *ask)] for ask in asks]
    # OFFSET keeps the planner to one index look-up for each table.
    query = (
        "SELECT place, entry FROM json_array_elements(?::json) WITH ORDINALITY AS batch (ask, place), LATERAL "
        "(SELECT seq, entry FROM log WHERE table_id = ask->>0 AND seq > (ask->>1)::int OFFSET 0) AS tail ORDER BY seq"
    )
    found: list[list[str]] = [[] for _ in asks]
    for place, entry in plain(conn, query, to_json(asks)):
        found[place - 1].append(entry)
    return found
