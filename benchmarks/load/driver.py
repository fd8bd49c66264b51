"""Open-loop load: moves fall due at random whatever the server does, and each is timed from when it fell due."""

import asyncio
import gc
import math
import random
import time
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from benchmarks.load.net import Http, LoadError
from benchmarks.load.processes import ServerProcess
from benchmarks.load.table import MOVES_A_HAND, Table, Venue

LIMIT_MS = 50
#: A load is given up once a move has waited this long for a free table, or this share of the tables wait for a match.
_HOPELESS_SECONDS, _HOPELESS_SHARE = 0.5, 0.25
_PATIENCE_SECONDS = 120
_AT_ONCE = 200


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(len(values) * share) - 1] if values else math.inf


def moves_to_spread(played: list[int]) -> list[int]:
    """For tables this far into their hands, in rising order, the further moves that leave them evenly spread."""
    even = [place * MOVES_A_HAND // len(played) for place in range(len(played))]
    lead = max(at - goal for at, goal in zip(played, even, strict=True))
    return [goal + lead - at for at, goal in zip(played, even, strict=True)]


class Step(NamedTuple):
    """One load, held for some seconds."""

    rate: float
    moves: int
    p50_ms: float
    p99_ms: float
    new_matches: int
    #: The longest from a match's end until the players have the next one's cards.
    next_match_ms: float
    #: Shares of one core.
    server_busy: float
    generator_busy: float
    server_us_a_move: float
    #: False if moves or the next matches were piling up.
    kept_up: bool

    @property
    def passed(self) -> bool:
        return self.kept_up and self.p99_ms <= LIMIT_MS

    def __str__(self) -> str:
        return (
            f"{self.rate:>7,.0f} moves/s  p50 {self.p50_ms:6.1f} ms  p99 {self.p99_ms:6.1f} ms  "
            f"{self.new_matches:4} new matches, within {self.next_match_ms:4.0f} ms  "
            f"server {self.server_us_a_move:4.0f} µs a move, {self.server_busy:4.0%} busy  "
            f"generator {self.generator_busy:4.0%} busy{'' if self.kept_up else '  fell behind'}"
        )


class Load:
    """A number of tables on one server. Each move goes to the table that has waited longest."""

    def __init__(self, server: ServerProcess, kind: Callable[[Venue], Table], target: int = 0) -> None:
        self.server = server
        self.ports = [server.port, server.port]
        self.http = Http(server.port)
        self.target = target
        self.tables: list[Table] = []
        self.latencies: list[float] = []
        #: Moves go to any free table instead. Taken in turn, tables bunch up in an overload and then end together.
        self.at_random = False
        self._kind = kind
        self._random = random.Random(0)
        self._free: deque[Table] = deque()
        self._overdue: deque[float] = deque()
        self._beginning: set[asyncio.Task[None]] = set()
        self._head_start: dict[Table, int] = {}
        self._seconds_to_begin: list[float] = []
        self._failure: str | None = None

    async def grow(self, tables: int) -> None:
        """Add tables, each played to a random point of its hand so that their matches do not end together."""
        await self.until(self.server.listening)
        while len(self.tables) < tables:
            table = self._kind(self)
            self.tables.append(table)
            self.hurry(table, table.begin(), self._random.randrange(MOVES_A_HAND))
            await self.until(lambda: len(self._head_start) < _AT_ONCE)
        await self.rest()

    def hurry(self, table: Table, first: Coroutine[Any, Any, None], moves: int) -> None:
        """After `first`, play at full speed until the match has had this many moves."""
        self._head_start[table] = moves
        self._begin(table, first)

    async def spread(self) -> None:
        """An overload leaves many tables at the start of a match, which would spare the next load its new matches."""
        tables = sorted(self.tables, key=lambda table: table.moves % MOVES_A_HAND)
        await self._play(tables, moves_to_spread([table.moves % MOVES_A_HAND for table in tables]))
        self._random.shuffle(self._free)

    async def flat_out(self) -> float:
        """Every table plays a hand's worth at full speed, one new match included. Returns the server's µs a move."""
        before = self.server.cpu_seconds()
        await self._play(self.tables, [MOVES_A_HAND] * len(self.tables))
        return (self.server.cpu_seconds() - before) * 1e6 / MOVES_A_HAND / len(self.tables)

    async def _play(self, tables: list[Table], further: list[int]) -> None:
        self._free.clear()
        for table, moves in zip(tables, further, strict=True):
            self._head_start[table] = table.moves + moves
            self.settled(table)
            await self.until(lambda: len(self._head_start) < _AT_ONCE)
        await self.rest()

    def close(self) -> None:
        self.http.close()
        self._free.clear()
        for table in self.tables:
            table.close()

    async def step(self, rate: float, seconds: float) -> Step:
        await self.spread()
        # A collection here would be counted as the server's delay.
        gc.collect()
        gc.disable()
        self.latencies, self._seconds_to_begin = [], []
        server_before, own_before, started = self.server.cpu_seconds(), time.process_time(), time.perf_counter()
        kept_up = await self._offer(rate, started, started + seconds)
        elapsed, moves = time.perf_counter() - started, max(len(self.latencies), 1)
        server, own = self.server.cpu_seconds() - server_before, time.process_time() - own_before
        # A server could otherwise seem quick for a while by leaving the next matches unmade.
        kept_up &= len(self._beginning) <= max(10, len(self.tables) / 20)
        await self.rest()
        gc.enable()
        p50, p99 = (percentile(self.latencies, share) * 1000 for share in (0.5, 0.99))
        return Step(
            rate=rate,
            moves=len(self.latencies),
            p50_ms=p50,
            p99_ms=p99,
            new_matches=len(self._seconds_to_begin),
            next_match_ms=max(self._seconds_to_begin, default=0) * 1000,
            server_busy=server / elapsed,
            generator_busy=own / elapsed,
            server_us_a_move=server / moves * 1e6,
            kept_up=kept_up,
        )

    async def rest(self) -> None:
        await self.until(lambda: len(self._free) == len(self.tables))

    async def until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not condition() or self._failure:
            if self._failure or time.monotonic() > deadline:
                raise LoadError(self._failure or f"the server left a table waiting for {_PATIENCE_SECONDS} s")
            await asyncio.sleep(0.005)

    def opponent_saw(self, due: float) -> None:
        self.latencies.append(time.perf_counter() - due)

    def settled(self, table: Table) -> None:
        if table.over:
            if table in self._head_start:
                self._head_start[table] -= table.moves
            self._begin(table, table.begin())
        elif self._head_start and table.moves < self._head_start.get(table, 0):
            table.move()
        elif self._overdue:
            table.move(self._overdue.popleft())
        else:
            self._head_start.pop(table, None)
            self._free.append(table)

    def fail(self, reason: str) -> None:
        self._failure = self._failure or reason

    async def _offer(self, rate: float, due: float, end: float) -> bool:
        while (now := time.perf_counter()) < end and not self._failure:
            while due <= now:
                if self.at_random and self._free:
                    self._free.rotate(self._random.randrange(len(self._free)))
                self._free.popleft().move(due) if self._free else self._overdue.append(due)
                due += self._random.expovariate(rate)
            if self._overdue and now - self._overdue[0] > _HOPELESS_SECONDS:
                return False
            if len(self._beginning) > max(50, len(self.tables) * _HOPELESS_SHARE):
                return False
            await asyncio.sleep(0.001)
        return True

    def _begin(self, table: Table, work: Coroutine[Any, Any, None]) -> None:
        started = time.perf_counter()

        def begun(task: asyncio.Task[None]) -> None:
            self._beginning.remove(task)
            self._seconds_to_begin.append(time.perf_counter() - started)
            if not task.cancelled():
                self.fail(repr(task.exception())) if task.exception() else self.settled(table)

        task = asyncio.create_task(work)
        self._beginning.add(task)
        task.add_done_callback(begun)
