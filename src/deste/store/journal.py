"""On SQLite, the newest entries of every log, committed in the order in which they came.

The log is sorted by table, so a commit of forty moves would write forty of its pages, and each again at the next
checkpoint. Here they are one row. Later, each table's entries are filed in the log together.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, delete

from deste.store import log
from deste.store.engine import chunks, plain, to_json
from deste.store.log import Append, Row
from deste.store.schema import journal

#: How long a table's entries gather before they are filed.
KEPT_SECONDS = 20.0
#: On a server with no time to spare they gather this long, so that a table is filed half as often.
OVERDUE_SECONDS = 40.0
#: Moves wait while this much is filed.
_TABLES_AT_ONCE, _ENTRIES_AT_ONCE, _SPARE_DELETIONS = 40, 400, 200
#: With this many waiting, so many times as much is filed at once, which outruns the largest commits.
_BEHIND_ENTRIES, _HASTE = 250_000, 25
_FORGET = "DELETE FROM journal WHERE id IN (SELECT id FROM journal WHERE id < ? ORDER BY id LIMIT ?)"

#: Runs a query in a transaction, and returns once that is committed.
Write = Callable[[Callable[[Connection], object]], Awaitable[object]]
#: Returns when there is time for a chore.
GiveWay = Callable[[], Awaitable[object]]


class _Run(NamedTuple):
    """One table's entries, with the id of the journal's row that holds the first."""

    began: int
    rows: list[Row]


def _commits(conn: Connection) -> Iterator[tuple[int, list[Row]]]:
    """Each one's id and entries, oldest first."""
    for number, entries in plain(conn, "SELECT id, entries FROM journal ORDER BY id"):
        yield number, orjson.loads(entries)


def unfiled(conn: Connection) -> list[Row]:
    """The journal's entries, oldest first. Some may be in the log already."""
    return [(table_id, seq, entry) for _, rows in _commits(conn) for table_id, seq, entry in rows]


def file_all(conn: Connection) -> None:
    """For a database that no server has open."""
    for some in chunks(unfiled(conn)):
        log.insert(conn, some)
    conn.execute(delete(journal))


def _microseconds() -> int:
    return time.time_ns() // 1000


class Journal:
    """The journal's entries by table. Only one process may append and file, and only one batch at a time."""

    def __init__(self, conn: Connection, write: Write) -> None:
        self._write = write
        #: Oldest first.
        self._runs: dict[str, _Run] = {}
        #: On their way into the log, or to be tried again.
        self._filing: dict[str, _Run] = {}
        self._last_id = self._entries = 0
        for number, rows in _commits(conn):
            self._keep(number, rows)

    async def append(self, appends: Sequence[Append]) -> list[bool]:
        """Commit entries, and say of each whether it won its place."""
        # Ids only rise, and tell a row's age after a restart too.
        number = max(self._last_id + 1, _microseconds())
        rows: list[Row] = []
        won: list[bool] = []

        def add(conn: Connection) -> None:
            ends: dict[str, int] = {}
            for append in appends:
                table_id = append.table_id
                if table_id in ends:
                    end = ends[table_id]
                elif run := self._runs.get(table_id) or self._filing.get(table_id):
                    end = run.rows[-1][1]
                else:
                    end = log.last_seq(conn, table_id)
                won.append(append.seq > end)
                if append.seq > end:
                    ends[table_id] = append.seq
                    rows.append((table_id, append.seq, append.entry))
                    if append.effect:
                        append.effect(conn)
            if rows:
                plain(conn, "INSERT INTO journal VALUES (?, ?)", number, to_json(rows))

        await self._write(add)
        self._keep(number, rows)
        return won

    def tails(self, conn: Connection, asks: Sequence[tuple[str, int]]) -> list[list[str]]:
        """Like `log.tails`, with what is not yet filed."""
        found = []
        for table_id, after in asks:
            runs = filter(None, (self._filing.get(table_id), self._runs.get(table_id)))
            rows = [row for run in runs for row in run.rows if row[1] > after]
            missing = rows[0][1] - after - 1 if rows else None
            filed = [] if missing == 0 else log.tails(conn, [(table_id, after)])[0][:missing]
            found.append(filed + [entry for _, _, entry in rows])
        return found

    async def file_due(self, give_way: GiveWay | None) -> None:
        while True:
            if not (tables := await self._file_some(OVERDUE_SECONDS)):
                if give_way:
                    await give_way()
                if not (tables := await self._file_some(KEPT_SECONDS)):
                    return
            # Tables that began together come due together. Filed at full speed, they would do so every time.
            await asyncio.sleep(min(0.01 + 0.001 * tables, 0.05))

    async def file_everything(self) -> None:
        while await self._file_some(0):
            pass

    async def _file_some(self, kept_seconds: float) -> int:
        """Move the entries of a few tables that are due into the log, and say of how many."""
        if not self._filing:
            self._choose(kept_seconds)
        if not self._filing:
            return 0
        rows = list(chain.from_iterable(run.rows for run in self._filing.values()))
        needed_from = next(iter(self._runs.values())).began if self._runs else self._last_id + 1
        most = len(rows) + _SPARE_DELETIONS if self._runs else 2**62
        await self._write(lambda conn: (log.insert(conn, rows), plain(conn, _FORGET, needed_from, most)))
        filed, self._filing = self._filing, {}
        return len(filed)

    def _choose(self, kept_seconds: float) -> None:
        now, entries = _microseconds(), 0
        haste = _HASTE if self._entries > _BEHIND_ENTRIES else 1
        for table_id, run in self._runs.items():
            # A row from the future means that the clock was set back, and must not wait for it to catch up.
            young = 0 <= now - run.began < kept_seconds * 1e6
            if young or entries >= _ENTRIES_AT_ONCE * haste or len(self._filing) >= _TABLES_AT_ONCE * haste:
                break
            self._filing[table_id] = run
            entries += len(run.rows)
        self._entries -= entries
        for table_id in self._filing:
            del self._runs[table_id]

    def _keep(self, number: int, rows: list[Row]) -> None:
        self._last_id, runs = number, self._runs
        self._entries += len(rows)
        for row in rows:
            if run := runs.get(row[0]):
                run.rows.append(row)
            else:
                runs[row[0]] = _Run(number, [row])
