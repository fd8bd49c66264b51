"""A room's open database: runs queries on threads, and batches the ones that every move or socket needs."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from deste.store import log, players
from deste.store.batch import Batcher
from deste.store.engine import connect, describe, open_engine, parse_url, sqlite_path, transaction
from deste.store.errors import StoreError, Unavailable
from deste.store.files import prepare_file, sole_server
from deste.store.migrate import migrate

__all__ = ["Connection", "Database"]

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    def __init__(self, url: str, *, serving: bool = False) -> None:
        """Create or migrate as needed. While `serving`, no other server may open the same SQLite file."""
        self.url = parse_url(url)
        path = sqlite_path(self.url)
        #: Whether other servers may be writing too.
        self.shared = path is None
        with ExitStack() as stack:
            if path:
                prepare_file(path)
                if serving:
                    stack.enter_context(sole_server(path))
            self.engine = open_engine(self.url, serving=serving)
            stack.callback(self.engine.dispose)
            self._migrate()
            self._readers = stack.enter_context(ThreadPoolExecutor(3, "read"))
            self._writers = stack.enter_context(ThreadPoolExecutor(4 if self.shared else 1, "write"))
            # SQLite has one writer, so appends queue with the other writes instead of spinning on its lock.
            self._appenders = stack.enter_context(ThreadPoolExecutor(1, "append")) if self.shared else self._writers
            self._resources = stack.pop_all()

        #: Commit an entry. False if another writer took that place in the log first.
        self.append: Batcher[log.Append, bool] = Batcher(self._append)
        #: A table's entries after a position.
        self.tail: Batcher[tuple[str, int], list[str]] = Batcher(lambda asks: self.read(log.tails, asks), most=200)
        self.signed_in: Batcher[str, players.Player | None] = Batcher(lambda asks: self.read(players.by_tokens, asks))
        self.people: Batcher[Sequence[str], list[players.Person]] = Batcher(
            lambda asks: self.read(players.groups, asks)
        )

    def close(self) -> None:
        self._resources.close()

    async def read(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._on(self._readers, lambda conn: query(conn, *args, **kwargs))

    async def write(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run in one transaction, which an exception rolls back."""

        def run(conn: Connection) -> T:
            with transaction(conn):
                return query(conn, *args, **kwargs)

        return await self._on(self._writers, run)

    async def _append(self, appends: list[log.Append]) -> Sequence[bool | Exception]:
        return await self._on(self._appenders, lambda conn: log.append_all(conn, appends))

    def _on(self, threads: ThreadPoolExecutor, query: Callable[[Connection], T]) -> asyncio.Future[T]:
        def run() -> T:
            with connect(self.engine) as conn:
                return query(conn)

        return asyncio.get_running_loop().run_in_executor(threads, run)

    def _migrate(self) -> None:
        # Without the server's time limits, which a long migration would pass.
        engine = open_engine(self.url)
        try:
            migrate(engine)
        except Unavailable as error:
            raise StoreError(f"The database {describe(self.url)} cannot be opened: {error}") from error
        finally:
            engine.dispose()
