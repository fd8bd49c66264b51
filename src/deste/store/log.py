"""The append-only log of every table. The key (table, seq) settles every race between writers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from deste.store.engine import is_sqlite


class Append(NamedTuple):
    table_id: str
    seq: int
    entry: str
    #: What else the entry changes. It runs in the entry's transaction, and only if the entry wins its place.
    effect: Callable[[Connection], object] | None = None


def append_within(conn: Connection, appends: Sequence[Append]) -> list[bool]:
    """Append in the caller's transaction, and say of each entry whether it won its place."""
    won = _insert(conn, appends)
    for append, inserted in zip(appends, won, strict=True):
        if inserted and append.effect:
            append.effect(conn)
    return won


def _insert(conn: Connection, appends: Sequence[Append]) -> list[bool]:
    if is_sqlite(conn):
        try:
            conn.exec_driver_sql(
                "INSERT INTO log (table_id, seq, entry) VALUES " + ",".join(["(?,?,?)"] * len(appends)),
                tuple(value for append in appends for value in append[:3]),
            )
        except IntegrityError:
            return [len(appends) > 1 and _insert(conn, [append])[0] for append in appends]
        return [True] * len(appends)
    # In key order, so that two servers' batches cannot deadlock.
    rows = conn.exec_driver_sql(
        "INSERT INTO log (table_id, seq, entry) SELECT row->>0, (row->>1)::int, row->>2 "
        "FROM json_array_elements(%s::json) WITH ORDINALITY AS batch (row, place) ORDER BY 1, 2, place "
        "ON CONFLICT DO NOTHING RETURNING table_id, seq",
        (orjson.dumps([append[:3] for append in appends]).decode(),),
    )
    inserted = {(table_id, seq) for table_id, seq in rows}
    won = []
    for append in appends:
        won.append(append[:2] in inserted)
        inserted.discard(append[:2])
    return won


def tails(conn: Connection, asks: Sequence[tuple[str, int]]) -> list[list[str]]:
    """For each (table, seq), the entries after it, in order."""
    if is_sqlite(conn):
        query = (
            "SELECT json_group_array(json_array(ask.key, seq, entry)) FROM json_each(?) AS ask CROSS JOIN log "
            "ON table_id = json_extract(ask.value, '$[0]') AND seq > json_extract(ask.value, '$[1]')"
        )
    else:
        query = (
            "SELECT coalesce(json_agg(json_build_array(place - 1, seq, entry)), '[]')::text "
            "FROM json_array_elements(%s::json) WITH ORDINALITY AS batch (ask, place), "
            "LATERAL (SELECT seq, entry FROM log WHERE table_id = ask->>0 AND seq > (ask->>1)::int OFFSET 0) AS tail"
        )
    found: list[list[str]] = [[] for _ in asks]
    for place, _, entry in sorted(
        orjson.loads(conn.exec_driver_sql(query, (orjson.dumps(asks).decode(),)).scalar_one())
    ):
        found[place].append(entry)
    return found
