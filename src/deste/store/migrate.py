"""Bringing a database up to this version's schema."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect

from deste.store.engine import connect, is_sqlite, take_turns, transaction
from deste.store.errors import StoreError
from deste.store.files import sole_server
from deste.store.urls import describe, sqlite_path

SCRIPTS = Path(__file__).parent / "migrations"
#: Oldest first. Read from the scripts' names, so that an ordinary start need not load Alembic.
REVISIONS = tuple(sorted(script.name[:4] for script in SCRIPTS.glob("versions/[0-9]*.py")))
_MIGRATION_LOCK = 0xDE57E


def migrate(engine: Engine, *, serving: bool) -> None:
    with connect(engine) as conn, ExitStack() as stack:
        revision = current_revision(conn)
        if revision == REVISIONS[-1]:
            return
        if path := sqlite_path(engine.url):
            if revision is not None:
                if not serving:
                    # An older server that is still running must not have the schema changed under it.
                    stack.enter_context(sole_server(path))
                copy_file(path, path.with_name(f"{path.name}.before-{REVISIONS[-1]}"))
            # With them on, rebuilding a table would delete its child rows.
            conn.exec_driver_sql("PRAGMA foreign_keys=OFF")
        try:
            with transaction(conn):
                _upgrade(conn)
        finally:
            # So that no connection lives on without foreign keys.
            conn.invalidate()


def current_revision(conn: Connection) -> str | None:
    """`None` for an empty database. One that a newer Deste wrote is refused."""
    if not inspect(conn).has_table("alembic_version"):
        return None
    revision: str | None = conn.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision is not None and revision not in REVISIONS:
        raise StoreError(
            f"The database {describe(conn.engine.url)} has schema {revision}, newer than this Deste's "
            f"{REVISIONS[-1]}. Upgrade Deste."
        )
    return revision


def copy_file(source: Path, target: Path) -> None:
    """A consistent copy of a SQLite file, also while it is being written. It holds secrets, so it is private."""
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source, timeout=30)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")


def _upgrade(conn: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    # Of servers that start together, the later ones find nothing left to do.
    take_turns(conn, _MIGRATION_LOCK)
    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
    if is_sqlite(conn) and (broken := conn.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise StoreError(f"Migrating would break a reference in the table {broken[0]}, so nothing was changed.")
