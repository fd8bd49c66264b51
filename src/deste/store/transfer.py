"""Whole rooms: a backup of a SQLite file, and a copy from one database to another."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, Table, delete, func, insert, literal, select, tuple_

from deste.store import schema
from deste.store.database import Database
from deste.store.engine import check_encoding, connect, is_sqlite, open_engine, transaction
from deste.store.errors import StoreError, Unavailable
from deste.store.files import sole_server
from deste.store.migrate import copy_file, current_revision
from deste.store.urls import describe, parse_url, sqlite_path

_ROWS_AT_ONCE = 5000


def backup(url: str, target: Path) -> None:
    source = parse_url(url)
    path = sqlite_path(source)
    if path is None:
        raise StoreError("A backup is made of a SQLite room. For PostgreSQL, use pg_dump.")
    check_is_room(source)
    if target.resolve() in {path.with_name(path.name + suffix) for suffix in ("", "-wal", "-shm", ".lock")}:
        raise StoreError(f"{target} is the room's own database. Name another file for the backup.")
    if Path(f"{target}-wal").exists():
        raise StoreError(f"{target} is a database in use. Name another file for the backup.")
    write_file(url, target)


def write_file(url: str, target: Path) -> None:
    """The room as one SQLite file. It gets its name only when whole, so a failure never spoils an earlier one."""
    try:
        with TemporaryDirectory(prefix=f"{target.name}.partial-", dir=target.parent) as folder:
            partial = Path(folder) / "room.db"
            if path := sqlite_path(parse_url(url)):
                copy_file(path, partial)
            else:
                copy(url, f"sqlite:///{partial}")
            partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The backup {target} cannot be written: {getattr(error, 'strerror', error)}.") from error


def copy(source_url: str, target_url: str) -> dict[str, int]:
    """Copy a room into an empty database, all or nothing. Returns the rows of each table."""
    check_is_room(parse_url(source_url))
    if parse_url(source_url) == parse_url(target_url):
        raise StoreError("The source and the target are the same database.")
    with _snapshot(source_url) as source, closing(Database(target_url)) as database, ExitStack() as stack:
        check_encoding(database.engine)
        if path := sqlite_path(database.url):
            stack.enter_context(sole_server(path))
        with connect(database.engine) as target, transaction(target):
            if any(_count(target, table) for table in (schema.players, schema.log)):
                raise StoreError(f"The database {describe(database.url)} already holds a room. Copy into an empty one.")
            for table in reversed(schema.metadata.sorted_tables):
                target.execute(delete(table))
            for table in schema.metadata.sorted_tables:
                _copy_table(source, target, table)
            return {table.name: _count(target, table) for table in schema.metadata.sorted_tables}


def _count(conn: Connection, table: Table) -> int:
    return conn.execute(select(func.count()).select_from(table)).scalar_one()


def check_is_room(url: URL) -> None:
    if (path := sqlite_path(url)) and not path.is_file():
        raise StoreError(f"There is no database at {path}.")
    engine = open_engine(url)
    try:
        with connect(engine) as conn:
            if current_revision(conn) is None:
                raise StoreError(f"The database {describe(url)} holds no Deste room.")
    except Unavailable as error:
        raise StoreError(f"The database {describe(url)} cannot be opened: {error}") from error
    finally:
        engine.dispose()


@contextmanager
def _snapshot(url: str) -> Iterator[Connection]:
    with (
        closing(Database(url)) as database,
        connect(database.engine) as conn,
        transaction(conn, "BEGIN" if is_sqlite(conn) else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"),
    ):
        yield conn


def _copy_table(source: Connection, target: Connection, table: Table) -> None:
    for rows in _pages(source, table):
        target.execute(insert(table), rows)
    if table.autoincrement_column is not None and not is_sqlite(target):
        sequence = func.pg_get_serial_sequence(table.name, "id")
        target.execute(select(func.setval(sequence, func.coalesce(func.max(table.c.id), 0) + 1, False)))


def _pages(source: Connection, table: Table) -> Iterator[list[dict[str, object]]]:
    """By key rather than by cursor, which psycopg offers only outside autocommit."""
    key = list(table.primary_key.columns)
    query = page = select(table).order_by(*key).limit(_ROWS_AT_ONCE)
    while rows := [dict(row) for row in source.execute(page).mappings()]:
        yield rows
        page = query.where(tuple_(*key) > tuple_(*(literal(rows[-1][column.name]) for column in key)))
