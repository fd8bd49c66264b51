"""One run: servers on one database, tables in play, a list of faults, and the audit."""

import asyncio
import random
import resource
import signal
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

from benchmarks.chaos import evidence
from benchmarks.chaos.audit import audit
from benchmarks.chaos.clients import Network
from benchmarks.chaos.events import EventSlot
from benchmarks.chaos.evidence import Outage, Seen, Stored
from benchmarks.chaos.tables import KINDS, Slot
from benchmarks.load.net import HOST
from benchmarks.load.processes import ServerProcess, deste_command, postmaster_of
from tests.support.postgres import Postgres

SQLITE_FAULTS = ("freeze", "fill_disk")
POSTGRES_FAULTS = ("freeze", "restart_postgres", "freeze_postgres")
#: Longer than the shortest clock, so that one which ran on would run out.
OUTAGE_SECONDS = 3.2
#: Few, so that matches which end together change the same ratings.
ACCOUNTS = 6
#: In play at once, beside the tables.
EVENTS = 4
_PATIENCE_SECONDS = 90


class Stuck(Exception):
    """Something that should happen by itself did not."""


@dataclass
class Report:
    seen: Seen
    stored: Stored
    #: For each server that was killed or frozen among others, the seconds until the last table had gone on.
    takeovers: dict[str, list[float]]
    problems: list[str]


def _now_ms() -> int:
    return time.time_ns() // 1_000_000


@contextmanager
def _frozen(processes: Sequence[psutil.Process]) -> Iterator[None]:
    def tell(number: signal.Signals) -> None:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    tell(signal.SIGSTOP)
    try:
        yield
    finally:
        tell(signal.SIGCONT)


class Run:
    def __init__(
        self, url: str, servers: list[ServerProcess], postgres: Postgres, http: httpx.AsyncClient, seed: int
    ) -> None:
        self._url = url
        self._servers = servers
        self._postgres = postgres
        self._http = http
        self._seed = seed
        self._rng = random.Random(seed)
        self._slots: list[Slot] = []
        self.network = Network([server.port for server in servers], http)
        self.takeovers: dict[str, list[float]] = {"kill": [], "freeze": []}

    async def play(self, tables: int, faults: Sequence[str], progress: Callable[[str], object]) -> None:
        await self._until_healthy()
        accounts = {}
        for number in range(ACCOUNTS):
            account = {"name": f"player {number}", "password": "a long password"}
            signed_up = await self._http.post(
                f"http://{HOST}:{self._servers[0].port}/api/accounts", json=account, timeout=60
            )
            accounts[signed_up.json()["player"]["id"]] = signed_up.json()["token"]
        tokens = list(accounts.values())
        self._http.cookies.clear()
        self._slots = [Slot(self.network, KINDS[n % len(KINDS)], tokens, f"{self._seed}/{n}") for n in range(tables)]
        async with asyncio.TaskGroup() as group:
            events = [EventSlot(self.network, n, accounts, f"{self._seed}/event {n}") for n in range(EVENTS)]
            playing = [group.create_task(work) for work in [*map(Slot.run, self._slots), *map(EventSlot.run, events)]]
            await self._until("the tables open", self._all_open)
            for fault in faults:
                await asyncio.sleep(self._rng.uniform(0.5, 2))
                await getattr(self, f"_{fault}")(self._rng.choice(self._servers))
                await self._until_healthy()
                await self._until_tables_move()
                progress(fault)
            self.network.finishing = True
            for slot in self._slots:
                slot.ended.set()
            if (await asyncio.wait(playing, timeout=_PATIENCE_SECONDS * 3))[1]:
                raise Stuck(f"matches did not end: {[slot.table_id for slot in self._slots if slot.table_id]}")

    async def _kill(self, server: ServerProcess) -> None:
        server.kill()
        await self._go_without("kill", self._rng.uniform(0, 1))
        server.start()

    async def _freeze(self, server: ServerProcess) -> None:
        with _frozen([psutil.Process(server.process.pid)]):
            await self._go_without("freeze", OUTAGE_SECONDS)

    async def _go_without(self, fault: str, seconds: float) -> None:
        """A lone server is away for so many seconds, and one of several until the others have moved every table."""
        if len(self._servers) == 1:
            return await self._outage(seconds)
        lost_at = time.monotonic()
        # A move that it had already sent to the database does not count.
        await asyncio.sleep(0.1)
        await self._until_tables_move()
        return self.takeovers[fault].append(time.monotonic() - lost_at)

    async def _fill_disk(self, server: ServerProcess) -> None:
        """The system refuses this process any write past a size, as a full disk would, in the middle of a page."""
        size = server.output.stat().st_size + self._rng.randrange(8_000, 16_000)
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
        await self._refusing_outage()
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)

    async def _restart_postgres(self, _: ServerProcess) -> None:
        await asyncio.to_thread(self._postgres.stop, self._rng.choice(["immediate", "fast"]))
        try:
            await self._refusing_outage()
        finally:
            await asyncio.to_thread(self._postgres.start)

    async def _freeze_postgres(self, _: ServerProcess) -> None:
        postmaster = postmaster_of(self._postgres)
        with _frozen([postmaster]), _frozen(postmaster.children()):
            await self._refusing_outage()

    async def _refusing_outage(self) -> None:
        """The servers are up without their database, and must say so."""

        def refused() -> int:
            return sum(n for (code, _), n in self.network.seen.refusals.items() if code == "database_unavailable")

        async def all_refuse() -> bool:
            return refused() > before and set(await self._health()) == {503}

        before = refused()
        await self._until("moves are refused and /healthz says so", all_refuse)
        await self._outage(OUTAGE_SECONDS)

    async def _outage(self, seconds: float) -> None:
        start = _now_ms()
        await asyncio.sleep(seconds)
        self.network.seen.outages.append(Outage(start, _now_ms()))

    async def _health(self) -> list[int | None]:
        statuses: list[int | None] = []
        for server in self._servers:
            if not server.running:
                raise Stuck(f"a server stopped by itself:\n{server.output.read_text()[-2000:]}")
            try:
                statuses.append((await self._http.get(f"http://{HOST}:{server.port}/healthz")).status_code)
            except httpx.TransportError:
                statuses.append(None)
        return statuses

    async def _until_healthy(self) -> None:
        async def healthy() -> bool:
            return set(await self._health()) == {200}

        try:
            await self._until("every server is healthy", healthy)
        except Stuck as error:
            logs = [server.output.read_text()[-500:] for server in self._servers]
            raise Stuck(f"{error}: {await self._health()}, with logs that end {logs}") from None

    async def _all_open(self) -> bool:
        return all(slot.table_id for slot in self._slots)

    async def _until_tables_move(self) -> None:
        """All but those that may be waiting for a clock. They must have ended when the run does."""
        slots = {slot.table_id: slot for slot in self._slots if slot.table_id and "naps" not in slot.kind.habits}
        waiting = await asyncio.to_thread(evidence.positions, self._url, list(slots))
        for table_id, slot in slots.items():
            if table_id not in waiting and slot.table_id == table_id:
                slot.ended.set()

        async def moved() -> bool:
            now = await asyncio.to_thread(evidence.positions, self._url, list(waiting))
            for table_id in [table_id for table_id, seq in waiting.items() if now.get(table_id) != seq]:
                del waiting[table_id]
            return not waiting

        try:
            await self._until("every table goes on", moved)
        except Stuck as error:
            raise Stuck(
                f"{error}: {[(table_id, seq, slots[table_id].kind) for table_id, seq in waiting.items()]}"
            ) from None

    async def _until(self, what: str, condition: Callable[[], Awaitable[bool]]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not await condition():
            if time.monotonic() > deadline:
                raise Stuck(f"waited {_PATIENCE_SECONDS} s in vain until {what}")
            await asyncio.sleep(0.1)


async def run(
    folder: Path,
    faults: Sequence[str],
    *,
    servers: int,
    tables: int,
    seed: int,
    progress: Callable[[str], object] = lambda _: None,
) -> Report:
    """One server runs on SQLite, and several on PostgreSQL. The seed fixes the faults and the clients' choices."""
    stuck: list[str] = []
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(durable=True)) if servers > 1 else None
        url = postgres.new_database() if postgres else f"sqlite:///{folder}/room.db"
        outputs = [folder / f"server-{number}.log" for number in range(servers)]
        processes = [stack.enter_context(ServerProcess(deste_command(url), output)) for output in outputs]
        fresh = httpx.Limits(max_keepalive_connections=0)
        async with httpx.AsyncClient(timeout=2, trust_env=False, limits=fresh) as http:
            going = Run(url, processes, postgres, http, seed)
            try:
                await going.play(tables, faults, progress)
            except* Stuck as errors:
                stuck += [f"stuck: {error}" for error in errors.exceptions]
        for process in processes:
            process.kill()
        seen, stored = going.network.seen, evidence.read_stored(url)
    logged = [line for output in outputs for line in output.read_text().splitlines()]
    faulty = [f"logged: {line}" for line in logged if '"stack"' in line or "Traceback" in line]
    return Report(seen, stored, going.takeovers, stuck + audit(seen, stored) + faulty)
