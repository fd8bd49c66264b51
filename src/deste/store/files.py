"""A SQLite room's file on disk."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from deste.store.errors import StoreError


def prepare_file(path: Path) -> None:
    """Create it readable by its owner alone, since it holds the secrets of tables in play."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Closing a file would drop the locks that SQLite holds on it, so an existing one is never opened here.
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise StoreError(f"The database {path} cannot be written: {error.strerror}.") from error
    if not path.is_file():
        raise StoreError(f"The database {path} cannot be written: it is not a file.")
    if not os.access(path, os.R_OK | os.W_OK) or not os.access(path.parent, os.W_OK):
        raise StoreError(f"The database {path} cannot be written: permission denied.")


@contextmanager
def sole_server(path: Path) -> Iterator[None]:
    """Hold a lock beside the file. SQLite's own locking does it on every system, and it dies with the process."""
    with closing(sqlite3.connect(f"{path}.lock", timeout=1, isolation_level=None, check_same_thread=False)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise StoreError(f"The database {path} cannot be written: {error}.") from error
            raise StoreError(
                f"Another Deste server is already using the database {path}. Several servers need PostgreSQL."
            ) from error
        yield
