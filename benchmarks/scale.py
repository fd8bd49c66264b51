"""One server on one core: ten thousand live tables, a restart under them, and a thousand spectators at one table."""

import argparse
import asyncio
import gc
import http.client
import threading
import time
from contextlib import closing, suppress
from typing import cast

import uvloop

from benchmarks.load import crowd
from benchmarks.load.clients import DesteTable
from benchmarks.load.contenders import serving
from benchmarks.load.driver import Load
from benchmarks.load.net import HOST, LoadError
from benchmarks.load.processes import allow_many_files, take_cores

SECONDS_A_MOVE = 4
#: For the database, the listener and HTTP connections.
SPARE_FILES = 100
WATCHED_MOVES_A_SECOND = 10


async def live_tables(load: Load, most: int, seconds: float) -> None:
    # What the first matches load, such as the rating code, is not a cost of each table.
    await load.grow(1)
    await load.step(100, 1)
    empty = load.server.resident_bytes()
    print(
        f"Live tables, a move every {SECONDS_A_MOVE} s at each. With one table the server holds {empty / 1e6:.0f} MB."
    )
    for tables in (round(most / 10, -2) or 10, most):
        await load.grow(int(tables))
        step = await load.step(tables / SECONDS_A_MOVE, seconds)
        a_table = (load.server.resident_bytes() - empty) / tables
        print(f"{tables:>8,.0f} tables  {a_table / 1000:5.1f} KB a table {step}", flush=True)


def probe_health(port: int, answers: list[float], done: threading.Event) -> None:
    """Ask ten times a second on a new connection, as a load balancer would, and note each 200."""
    while not done.wait(0.1):
        with suppress(OSError), closing(http.client.HTTPConnection(HOST, port, timeout=60)) as connection:
            connection.request("GET", "/healthz")
            if connection.getresponse().status == 200:
                answers.append(time.perf_counter())


async def restart(load: Load) -> None:
    """Kill the server and start it. Every client connects as soon as the port is open, and every table moves once."""
    server, healthy, seated, done = load.server, list[float](), list[float](), threading.Event()

    async def come_back(table: DesteTable) -> None:
        await table.reconnect()
        await table.until_dealt()
        seated.append(time.perf_counter())

    server.kill()
    load.close()
    load.latencies = []
    await asyncio.sleep(1)
    gc.disable()
    started = time.perf_counter()
    server.start()
    threading.Thread(target=probe_health, args=(server.port, healthy, done), daemon=True).start()
    await load.until(server.listening)
    for table in load.tables:
        load.hurry(table, come_back(cast(DesteTable, table)), table.moves + 1)
    await load.until(lambda: load.latencies)
    first_move = time.perf_counter()
    await load.until(lambda: len(load.latencies) == len(load.tables))
    all_moved, cpu_seconds = time.perf_counter(), server.cpu_seconds()
    await load.until(lambda: healthy and healthy[-1] > all_moved)
    done.set()
    gc.enable()
    await load.rest()
    print(f"Killed with {len(load.tables):,} unfinished tables. Seconds from starting it again until:")
    for what, at in (
        ("/healthz answers", healthy[0]),
        ("the first move is seen", first_move),
        ("every client has its state", seated[-1]),
        ("every table has moved", all_moved),
    ):
        print(f"{at - started:8.1f}  {what}")
    silence = max(map(float.__sub__, healthy[1:], healthy), default=0)
    print(f"It used {cpu_seconds:.1f} s of CPU. The longest gap between answers of /healthz was {silence:.1f} s.")


async def spectators(load: Load, count: int, seconds: float) -> None:
    await load.grow(1)
    table = cast(DesteTable, load.tables[0])
    print(f"One table\n{0:>8,} spectators {await load.step(WATCHED_MOVES_A_SECOND, seconds)}", flush=True)
    async with crowd.watching(load.server.port, table.path, count) as positions:
        print(f"{count:>8,} spectators {await load.step(WATCHED_MOVES_A_SECOND, seconds)}", flush=True)
    if positions != [table.seq] * count:
        raise LoadError("some spectators never saw the last move")


async def run(options: argparse.Namespace) -> None:
    core, files = take_cores(), allow_many_files()
    tables = min(options.tables, (files - SPARE_FILES) // 2)
    if tables < options.tables:
        print(f"A process may open {files:,} files here (ulimit -Hn), which is enough for {tables:,} tables.")
    if tables:
        with serving("deste", core) as load:
            await live_tables(load, tables, options.seconds)
            await restart(load)
    if options.spectators:
        with serving("deste", core, target=1000) as load:
            await spectators(load, options.spectators, options.seconds)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench scale", description=__doc__)
    parser.add_argument("--tables", type=int, default=10_000, help="a tenth of them come first; 0 for none (10000)")
    parser.add_argument("--spectators", type=int, default=1000, help="0 for none (1000)")
    parser.add_argument("--seconds", type=float, default=25, help="how long each load is held (25)")
    uvloop.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
