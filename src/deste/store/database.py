"""A room's open database. It batches the queries that every move or socket needs."""

import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from deste.store import log, players
from deste.store.batch import Batcher
from deste.store.engine import describe, open_engine, parse_url, sqlite_path
from deste.store.errors import StoreError, Unavailable
from deste.store.files import prepare_file, sole_server
from deste.store.journal import GiveWay
from deste.store.migrate import migrate
from deste.store.runners import SqliteRunner, ThreadRunner

__all__ = ["Connection", "Database"]

P = ParamSpec("P")
T = TypeVar("T")
Key = TypeVar("Key")

#: A commit costs far more than an entry. When this many tables moved in a window, commits are spaced out to share.
_BUSY_TABLES, _WINDOW_SECONDS, _SPACING_SECONDS = 16, 0.1, 0.008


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
            self._runner = (ThreadRunner if self.shared else SqliteRunner)(self.engine, stack)
            self._resources = stack.pop_all()
        self._window_ends, self._window_tables, self._busy = 0.0, set[str](), False

        #: Told the seconds that a commit of entries took, and how many of them won and lost their places.
        self.on_commit: Callable[[float, int, int], None] | None = None
        #: Commit an entry. False if another writer took that place in the log first.
        self.append: Batcher[log.Append, bool] = Batcher(self._append)
        #: For a look-up: the entries of each table after a position.
        self.tails: log.Tails = self._runner.tails
        self.tail: Batcher[tuple[str, int], list[str]] = Batcher(lambda asks: self.look_up(self.tails, asks), most=100)
        self.signed_in = self._one_by_one(players.by_tokens)
        self.people = self._one_by_one(players.groups)

    def close(self) -> None:
        self._resources.close()

    async def read(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._runner.read(lambda conn: query(conn, *args, **kwargs))

    async def look_up(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `read`, for a few rows found by key."""
        return await self._runner.look_up(lambda conn: query(conn, *args, **kwargs))

    async def write(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """All or nothing, and committed when it returns. Keep it short: on SQLite moves wait for it."""
        return await self._runner.write(lambda conn: query(conn, *args, **kwargs))

    async def beat(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """A write that is still tried after `give_up`, and ends that by getting through."""
        return await self._runner.beat(lambda conn: query(conn, *args, **kwargs))

    async def file_journal(self, *, everything: bool = False, give_way: GiveWay | None = None) -> None:
        """Move entries that are due from SQLite's journal into the log. One call at a time."""
        await self._runner.file_journal(everything=everything, give_way=give_way)

    def give_up(self) -> None:
        self._runner.give_up()

    def _one_by_one(self, query: Callable[[Connection, list[Key]], list[T]]) -> Callable[[Key], Awaitable[T]]:
        """A look-up of many keys, for callers with one. They share a trip, unless SQLite makes that no saving."""

        async def alone(key: Key) -> T:
            return (await self.look_up(query, [key]))[0]

        return Batcher[Key, T](lambda keys: self.look_up(query, keys)) if self.shared else alone

    async def _append(self, appends: list[log.Append]) -> Sequence[bool | Exception]:
        self._pace(appends)
        try:
            return await self._commit(appends)
        except Unavailable:
            raise
        except Exception:
            if len(appends) == 1:
                raise
        # One table's fault must not refuse the moves that happened to share its transaction.
        answers: list[bool | Exception] = []
        for append in appends:
            try:
                answers += await self._commit([append])
            except Unavailable as error:
                return answers + [error] * (len(appends) - len(answers))
            except Exception as error:
                answers.append(error)
        return answers

    async def _commit(self, appends: list[log.Append]) -> list[bool]:
        started = time.perf_counter()
        won = await self._runner.append(appends)
        if self.on_commit:
            self.on_commit(time.perf_counter() - started, sum(won), len(won) - sum(won))
        return won

    def _pace(self, appends: list[log.Append]) -> None:
        now = time.monotonic()
        if now > self._window_ends:
            self._busy = len(self._window_tables) >= _BUSY_TABLES and now < self._window_ends + _WINDOW_SECONDS
            self._window_ends, self._window_tables = now + _WINDOW_SECONDS, set()
        self._window_tables.update(append.table_id for append in appends[:_BUSY_TABLES])
        self.append.next_at = now + _SPACING_SECONDS * self._busy

    def _migrate(self) -> None:
        # Without the server's time limits, which a long migration would pass.
        engine = open_engine(self.url)
        try:
            migrate(engine)
        except Unavailable as error:
            raise StoreError(f"The database {describe(self.url)} cannot be opened: {error}") from error
        finally:
            engine.dispose()
