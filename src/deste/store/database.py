"""A room's open database. Queries take a connection first, and run off the event loop."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from deste.store import log, players
from deste.store.batch import Batcher
from deste.store.engine import check_encoding, open_engine
from deste.store.errors import StoreError, Unavailable
from deste.store.files import prepare_file, sole_server
from deste.store.migrate import migrate
from deste.store.players import Player
from deste.store.runners import SqliteRunner, ThreadRunner
from deste.store.urls import describe, parse_url, sqlite_path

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
            self._migrate(serving)
            self._runner = (ThreadRunner if self.shared else SqliteRunner)(self.engine, stack)
            self._resources = stack.pop_all()
        self.signed_in = Batcher[str, Player | None](lambda hashes: self.look_up(players.by_tokens, hashes))

    def close(self) -> None:
        self._resources.close()

    async def read(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._runner.read(lambda conn: query(conn, *args, **kwargs))

    async def look_up(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `read`, for a few rows found by key."""
        return await self._runner.look_up(lambda conn: query(conn, *args, **kwargs))

    async def write(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """All or nothing, and committed when it returns. It may be run again after being undone.

        Keep it short: on SQLite moves wait for it.
        """
        return await self._runner.write(lambda conn: query(conn, *args, **kwargs))

    async def beat(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """A write that is still tried after `give_up`, and ends that by getting through."""
        return await self._runner.beat(lambda conn: query(conn, *args, **kwargs))

    def give_up(self) -> None:
        self._runner.give_up()

    async def append(self, appends: list[log.Append]) -> Sequence[bool | Exception]:
        """Commit entries together, and say of each whether it won its place in the log."""
        try:
            return await self._runner.append(appends)
        except Unavailable:
            raise
        except Exception as error:
            if len(appends) == 1:
                return [error]
        # One table's refusal or fault must not refuse the moves that shared its transaction, nor cost each a commit.
        answers: list[bool | Exception] = []
        for half in (appends[: len(appends) // 2], appends[len(appends) // 2 :]):
            try:
                answers += await self.append(half)
            except Unavailable as error:
                return answers + [error] * (len(appends) - len(answers))
        return answers

    def _migrate(self, serving: bool) -> None:
        # Without the server's time limits, which a long migration would pass.
        engine = open_engine(self.url)
        try:
            if serving:
                check_encoding(engine)
            migrate(engine, serving=serving)
        except Unavailable as error:
            raise StoreError(f"The database {describe(self.url)} cannot be opened: {error}") from error
        finally:
            engine.dispose()
