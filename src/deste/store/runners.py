"""Where queries run. Waiting for a disk or a network never happens on the event loop."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import OperationalError

from deste.store import log
from deste.store.batch import Batcher
from deste.store.checkpoints import Checkpoints
from deste.store.engine import connect, sqlite_driver, transaction, unavailable_on_error
from deste.store.errors import Unavailable

T = TypeVar("T")
Query = Callable[[Connection], T]

_LOCK_SECONDS = 5
_DEADLOCK, _MOST_TRIES = "40P01", 3
_SILENT = "the database does not answer"


def _in_transaction(query: Query[T]) -> Query[T]:
    """A round's transaction takes the locks of many features, in no fixed order. If PostgreSQL undoes one to end a
    deadlock, it is run again: that is no outage."""

    def run(conn: Connection) -> T:
        tries = 1
        while True:
            try:
                with transaction(conn):
                    return query(conn)
            except OperationalError as error:
                if getattr(error.orig, "sqlstate", None) != _DEADLOCK or tries == _MOST_TRIES:
                    raise
                tries += 1

    return run


class ThreadRunner:
    """Each query on a thread, with a connection from the pool."""

    def __init__(self, engine: Engine, resources: ExitStack) -> None:
        self._engine = engine
        self._readers = resources.enter_context(ThreadPoolExecutor(3, "read"))
        self._writers = resources.enter_context(ThreadPoolExecutor(4, "write"))
        self._appender = resources.enter_context(ThreadPoolExecutor(1, "append"))
        self._heart = resources.enter_context(ThreadPoolExecutor(1, "beat"))
        self._waiting: set[asyncio.Future[Any]] = set()
        self._given_up = False

    def give_up(self) -> None:
        """The database hangs. Fail all that waits for it, and all that follows, until a beat gets through."""
        self._given_up = True
        for future in self._waiting:
            future.cancel()

    async def beat(self, query: Query[T]) -> T:
        answer = await self._submit(self._heart, _in_transaction(query))
        self._given_up = False
        return answer

    async def read(self, query: Query[T]) -> T:
        return await self._on(self._readers, query)

    async def look_up(self, query: Query[T]) -> T:
        """A read of a few rows by key."""
        return await self._on(self._readers, query)

    async def write(self, query: Query[T]) -> T:
        return await self._on(self._writers, _in_transaction(query))

    async def append(self, appends: Sequence[log.Append]) -> list[bool]:
        query = partial(log.append, appends=appends)
        # A single statement is its own transaction, and holds no lock that a frozen server could keep.
        several = any(append.effects for append in appends)
        return await self._on(self._appender, _in_transaction(query) if several else query)

    async def _on(self, threads: ThreadPoolExecutor, query: Query[T]) -> T:
        if self._given_up:
            raise Unavailable(_SILENT)
        future = self._submit(threads, query)
        self._waiting.add(future)
        try:
            return await future
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise Unavailable(_SILENT) from None
        finally:
            self._waiting.discard(future)

    def _submit(self, threads: ThreadPoolExecutor, query: Query[T]) -> asyncio.Future[T]:
        def run() -> T:
            with connect(self._engine) as conn:
                return query(conn)

        return asyncio.get_running_loop().run_in_executor(threads, run)


class SqliteRunner(ThreadRunner):
    """Short statements run on the event loop, and only the commit on a thread.

    They take microseconds, while a thread must win the interpreter back from a busy loop after every call into SQLite.
    """

    def __init__(self, engine: Engine, resources: ExitStack) -> None:
        with unavailable_on_error():
            self._reader = resources.enter_context(engine.connect())
            self._writer = resources.enter_context(engine.connect())
        self._driver = sqlite_driver(self._writer)
        self._driver.execute("PRAGMA busy_timeout=0")
        # No larger: a commit that has split a page looks through the whole cache.
        self._driver.execute("PRAGMA cache_size=-8000")
        with unavailable_on_error():
            self._checkpoints = Checkpoints(engine, self._driver, resources)
        # Last, so that the threads finish before the connections close.
        super().__init__(engine, resources)
        self._writing = False
        self._writes: Batcher[Query[Any], Any] = Batcher(self._commit_together, most=100)

    def give_up(self) -> None:
        """A file can still be read while it cannot be written, and a write gives up by itself."""

    async def beat(self, query: Query[T]) -> T:
        return await self.write(query)

    async def look_up(self, query: Query[T]) -> T:
        with unavailable_on_error():
            # Every commit empties the cache of all other connections, so the writer's is much the quicker.
            return query(self._reader if self._writing else self._writer)

    async def write(self, query: Query[T]) -> T:
        return cast(T, await self._writes(query))

    async def append(self, appends: Sequence[log.Append]) -> list[bool]:
        return await self.write(partial(log.append, appends=appends))

    async def _commit_together(self, queries: list[Query[Any]]) -> list[Any]:
        with unavailable_on_error():
            await self._begin()
            self._writing = True
            try:
                answers = [self._apart(query) for query in queries] if queries[1:] else [queries[0](self._writer)]
                await asyncio.get_running_loop().run_in_executor(self._appender, self._commit)
            except Exception:
                with suppress(sqlite3.Error):
                    self._driver.rollback()
                self._writing = False
                raise
        return answers

    def _commit(self) -> None:
        self._checkpoints.commit()
        # Here, since a busy event loop hears of it late, and when the room stops it may not hear at all.
        self._writing = False

    async def _begin(self) -> None:
        """Another process, such as `deste admin`, may hold the write lock for a moment."""
        give_up = time.monotonic() + _LOCK_SECONDS
        while True:
            try:
                self._driver.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
            await asyncio.sleep(0.01)

    def _apart(self, query: Query[Any]) -> Any:
        """So that one write's refusal undoes only itself."""
        self._driver.execute("SAVEPOINT one")
        try:
            answer = query(self._writer)
        except (OperationalError, sqlite3.OperationalError):
            raise
        except Exception as error:
            self._driver.execute("ROLLBACK TO one")
            answer = error
        self._driver.execute("RELEASE one")
        return answer
