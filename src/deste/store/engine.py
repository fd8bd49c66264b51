"""Connecting to SQLite or PostgreSQL, and the few places where their SQL differs."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeVar, cast

from msgspec.json import decode
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from deste.encoding import to_json
from deste.store.errors import StoreError, Unavailable, first_line
from deste.store.urls import describe, sqlite_path

T = TypeVar("T")

#: The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
#: A frozen server must not hold its locks for longer than the others take to notice it.
_SERVER_TIMEOUTS = "SET idle_in_transaction_session_timeout = '3s'; SET lock_timeout = '5s'"


def open_engine(url: URL, *, serving: bool = False) -> Engine:
    """Connections commit each statement by itself, except inside `transaction`."""
    options: dict[str, Any] = {
        "isolation_level": "AUTOCOMMIT",
        "hide_parameters": True,
        "pool_size": 10,
        "json_serializer": to_json,
        "json_deserializer": decode,
    }
    if sqlite_path(url):
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StoreError(
                f"Deste needs SQLite 3.35 or newer, and this Python has {sqlite3.sqlite_version}. "
                "Install a newer Python, or use PostgreSQL."
            )
        engine = create_engine(url, connect_args={"timeout": 5, "check_same_thread": False}, **options)
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    limits = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 5, "client_encoding": "utf8"}
    try:
        engine = create_engine(url, connect_args={k: v for k, v in limits.items() if k not in url.query}, **options)
    except ImportError as error:
        raise StoreError('PostgreSQL needs the postgres extra: pip install ".[postgres]".') from error
    if serving:
        event.listen(engine, "connect", _prepare_postgres)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # Without fullfsync, macOS leaves a commit in the disk's own cache. Other systems ignore it.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "temp_store=MEMORY"):
        connection.execute(f"PRAGMA {pragma}")


def _prepare_postgres(connection: Any, _: object) -> None:
    connection.execute(_SERVER_TIMEOUTS)
    connection.commit()


def check_encoding(engine: Engine) -> None:
    """Of PostgreSQL's encodings only UTF8 holds every name, and SQL_ASCII, which keeps any bytes as they are."""
    with connect(engine) as conn:
        encoding = "UTF8" if is_sqlite(conn) else conn.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise StoreError(
            f"The database {describe(engine.url)} has the encoding {encoding}, and Deste needs UTF8. Make one with "
            "`createdb --encoding=UTF8 --locale=C --template=template0`; `deste copy` moves a room into it."
        )


def is_sqlite(conn: Connection) -> bool:
    return conn.dialect.name == "sqlite"


def sqlite_driver(conn: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, conn.connection.driver_connection)


@contextmanager
def transaction(conn: Connection, begin: str | None = None) -> Iterator[None]:
    # IMMEDIATE takes SQLite's write lock at once; taking it later fails, not waits, if another process wrote.
    plain(conn, begin or ("BEGIN IMMEDIATE" if is_sqlite(conn) else "BEGIN"))
    try:
        yield
        plain(conn, "COMMIT")
    except BaseException:
        if not conn.invalidated:
            conn.connection.rollback()
        raise


@contextmanager
def unavailable_on_error() -> Iterator[None]:
    try:
        yield
    except (IntegrityError, DataError, sqlite3.IntegrityError):
        # A fault in Deste, which waiting would not mend.
        raise
    except (DBAPIError, sqlite3.Error) as error:
        raise Unavailable(first_line(error)) from error


@contextmanager
def connect(engine: Engine) -> Iterator[Connection]:
    with unavailable_on_error(), engine.connect() as conn:
        yield conn


def plain(conn: Connection, sql: str, *values: object) -> list[Any]:
    """SQL with `?` for each value, which both databases read alike. For the statements that every match runs:
    through SQLAlchemy, each costs several times as much as it does through the driver."""
    if is_sqlite(conn):
        return sqlite_driver(conn).execute(sql, values).fetchall()
    driver: Any = conn.connection.driver_connection
    try:
        cursor = driver.execute(sql.replace("?", "%s"), values)
    except conn.dialect.loaded_dbapi.Error as error:
        if driver.closed:
            # The pool's other connections went with it.
            conn.engine.dispose()
            conn.invalidate()
        raise DBAPIError.instance(None, None, error, conn.dialect.loaded_dbapi.Error) from error
    return [] if cursor.rownumber is None else list(cursor.fetchall())


def marks(count: int, mark: str = "?") -> str:
    return ",".join([mark] * count)


def upsert(conn: Connection, table: Table) -> Any:
    """An INSERT that takes ON CONFLICT."""
    return import_module(f"sqlalchemy.dialects.{conn.dialect.name}").insert(table)


def database_time(conn: Connection) -> int:
    """The one clock that all servers go by. It is never behind the last heartbeat, even if the system's is set back."""
    if is_sqlite(conn):
        return int(plain(conn, "SELECT max(beat_at, ?) FROM room", int(time.time() * 1000))[0][0])
    return int(plain(conn, "SELECT greatest(beat_at, extract(epoch FROM clock_timestamp()) * 1000) FROM room")[0][0])


def take_turns(conn: Connection, key: int) -> None:
    """Wait until no other transaction holds this key. SQLite has one writer anyway."""
    if not is_sqlite(conn):
        plain(conn, "SELECT pg_advisory_xact_lock(?)", key)


def chunks(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), size):
        yield items[start : start + size]
