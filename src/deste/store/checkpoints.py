"""Copying SQLite's write-ahead log into its file beside the commits, not in the middle of one.

Left to itself, SQLite has every so often one commit copy a thousand pages, and all moves wait for that. It still does the
last few pages, since the log starts over only when nothing is being added to it.
"""

import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import cast

from sqlalchemy import Engine

#: The length of the log at which a commit finishes the copying.
LOG_PAGES = 4000
_EVERY_ROWS = 300


class Checkpoints:
    def __init__(self, engine: Engine, resources: ExitStack) -> None:
        connection = resources.enter_context(engine.connect())
        self._driver = cast(sqlite3.Connection, connection.connection.driver_connection)
        self._thread = resources.enter_context(ThreadPoolExecutor(1, "checkpoint"))
        self._copying: Future[None] | None = None
        self._copied_rows = 0

    def after_commit(self, rows: int) -> None:
        """`rows` is how many the writer has changed in all. Nearly each is on a page of its own."""
        if rows >= self._copied_rows + _EVERY_ROWS and (self._copying is None or self._copying.done()):
            self._copied_rows, self._copying = rows, self._thread.submit(self._copy)

    def _copy(self) -> None:
        # With the disk full, the commits fail too and say so.
        with suppress(sqlite3.Error):
            self._driver.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
