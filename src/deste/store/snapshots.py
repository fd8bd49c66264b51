"""Tables' positions, kept to save folding their logs. Any of them may be missing, old or deleted."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, select

from deste.store import log
from deste.store.engine import marks, plain
from deste.store.schema import snapshots, tables
from deste.store.tables import UNFINISHED

_SAVE = (
    "INSERT INTO snapshots (table_id, seq, version, state) VALUES {} "
    "ON CONFLICT (table_id) DO UPDATE SET seq = excluded.seq, version = excluded.version, state = excluded.state"
)
_FIND = "SELECT table_id, seq, state FROM snapshots WHERE version = ? AND table_id IN ({})"


class Snapshot(NamedTuple):
    table_id: str
    seq: int
    version: str
    state: str


def save(conn: Connection, taken: Sequence[Snapshot]) -> None:
    # In key order, so that two servers cannot deadlock.
    plain(conn, _SAVE.format(marks(len(taken), "(?, ?, ?, ?)")), *chain.from_iterable(sorted(taken)))


def with_tails(conn: Connection, table_ids: Sequence[str], version: str) -> list[tuple[str | None, list[str]]]:
    """For each table, its snapshot of this version and the entries after it, or `None` and its whole log."""
    rows = plain(conn, _FIND.format(marks(len(table_ids))), version, *table_ids) if table_ids else []
    found = {table_id: (seq, state) for table_id, seq, state in rows}
    starts = [found.get(table_id, (-1, None)) for table_id in table_ids]
    tails = log.tails(conn, [(table_id, seq) for table_id, (seq, _) in zip(table_ids, starts, strict=True)])
    return [(state, tail) for (_, state), tail in zip(starts, tails, strict=True)]


def forget_finished(conn: Connection, after: str, limit: int) -> str | None:
    """Look through so many snapshots after an id. Returns the id to go on from, or `None` at the end."""
    key = snapshots.c.table_id
    ids = list(conn.scalars(select(key).where(key > after).order_by(key).limit(limit)))
    unfinished = exists().where(tables.c.id == key, tables.c.status.in_(UNFINISHED))
    finished = select(key).where(key.in_(ids), ~unfinished).with_for_update(skip_locked=True)
    conn.execute(delete(snapshots).where(key.in_(finished)))
    return ids[-1] if len(ids) == limit else None
