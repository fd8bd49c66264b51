"""Copying SQLite's write-ahead log into its file beside the commits, not in the middle of one.

Left to itself, SQLite has every so often one commit copy a thousand pages, and all moves wait for that. Here a commit
copies only the last few, since the log starts over only when nothing is being added to it.
"""

import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress

from sqlalchemy import Engine

from deste.store.engine import sqlite_driver

#: Often, and at the usual priority: the longer the copying takes, the more is left for the commit.
EVERY_ROWS = 3000
#: SQLite's own checkpoint, should ours fall this far behind.
_MOST_PAGES = 20_000


class Checkpoints:
    def __init__(self, engine: Engine, writer: sqlite3.Connection, resources: ExitStack) -> None:
        self._own = sqlite_driver(resources.enter_context(engine.connect()))
        self._pin = sqlite_driver(resources.enter_context(engine.connect()))
        self._writer = writer
        self._thread = resources.enter_context(ThreadPoolExecutor(1, "checkpoint"))
        # Started now: failing to start it later would make a commit that succeeded look as if it had not.
        self._thread.submit(int).result()
        self._copying: Future[None] | None = None
        self._due_at = EVERY_ROWS
        writer.execute(f"PRAGMA wal_autocheckpoint={_MOST_PAGES}")

    def commit(self) -> None:
        """Commit the writer's transaction. This waits for the disk, so call it on a thread."""
        self._writer.commit()
        if self._copying is None:
            if self._writer.total_changes >= self._due_at:
                self._copying = self._thread.submit(self._copy_most)
        elif self._copying.done():
            _copy(self._writer)
            self._copying, self._due_at = None, self._writer.total_changes + EVERY_ROWS

    def _copy_most(self) -> None:
        # Before SQLite 3.51.3, a commit that starts the log over during a checkpoint can lose pages (the
        # "WAL-reset bug"). An open reader keeps either the log from starting over or the checkpoint from copying.
        try:
            self._pin.execute("BEGIN")
            self._pin.execute("PRAGMA user_version").fetchall()
            _copy(self._own)
        finally:
            self._pin.rollback()


def _copy(connection: sqlite3.Connection) -> None:
    # The log keeps what was not copied. If the disk is full, commits will fail too and say so.
    with suppress(sqlite3.Error):
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
