"""Killing a server under its tables, and timing their clients' return."""

import asyncio
import gc
import http.client
import random
import threading
import time
from contextlib import closing, suppress
from typing import cast

from benchmarks.load.clients import DesteTable
from benchmarks.load.driver import Load, percentile
from benchmarks.load.net import HOST

TARGET_SECONDS = 5
#: Clients knock as fast as the generator can, and it reads their answers between so many.
_KNOCKS_AT_ONCE = 200


def _probe_health(port: int, answers: list[float], done: threading.Event) -> None:
    """Ask ten times a second on a new connection, as a load balancer would, and note each 200."""
    while not done.wait(0.1):
        with suppress(OSError), closing(http.client.HTTPConnection(HOST, port, timeout=60)) as connection:
            connection.request("GET", "/healthz")
            if connection.getresponse().status == 200:
                answers.append(time.perf_counter())


async def restart(load: Load, *, pages: bool) -> None:
    """Every client connects as soon as the port is open, in random order. A table moves when both are back.

    `pages` ask for chat and presence too, as browsers do.
    """
    server, healthy, done = load.server, list[float](), threading.Event()
    tables, seated = cast(list[DesteTable], load.tables), list[float]()
    clients = [(table, seat) for table in tables for seat in (0, 1)]
    random.Random(0).shuffle(clients)

    server.kill()
    load.close()
    load.latencies = []
    for table in tables:
        table.forget_states(lambda: seated.append(time.perf_counter()))
        load.hurry(table, table.until_dealt(), table.moves + 1)
    await asyncio.sleep(1)
    gc.disable()
    started, own_before = time.perf_counter(), time.process_time()
    server.start()
    threading.Thread(target=_probe_health, args=(server.port, healthy, done), daemon=True).start()
    await load.until(server.listening)
    first_move = asyncio.create_task(_time_of(load, 1))
    async with asyncio.TaskGroup() as knocking:
        for number, (table, seat) in enumerate(clients):
            knocking.create_task(table.come_back(seat, "?social=1" * pages))
            if not number % _KNOCKS_AT_ONCE:
                await asyncio.sleep(0)
    all_moved = await _time_of(load, len(tables))
    cpu_seconds, own_seconds = server.cpu_seconds(), time.process_time() - own_before
    moves = load.latencies.copy()
    await load.until(lambda: healthy and healthy[-1] > all_moved)
    done.set()
    gc.enable()
    await load.rest()

    print(f"Killed with {len(tables):,} unfinished tables. Seconds from starting it again for {_kind(pages)} until:")
    for what, at in (
        ("/healthz answers", healthy[0]),
        ("the first move is seen", await first_move),
        ("half the clients have their state", seated[len(clients) // 2]),
        ("every client has its state", seated[len(clients) - 1]),
        ("every table has moved", all_moved),
    ):
        print(f"{at - started:8.1f}  {what}")
    in_time = sum(at - started <= TARGET_SECONDS for at in seated) / len(clients)
    silence = max(map(float.__sub__, healthy[1:], healthy), default=0)
    print(
        f"  {in_time:.0%} of the clients had their state within {TARGET_SECONDS} s. Moves meanwhile took "
        f"{percentile(moves, 0.5) * 1000:.0f} ms (p50) and {percentile(moves, 0.99) * 1000:.0f} ms (p99), and /healthz "
        f"was silent for {silence:.1f} s at most.\n  CPU: server {cpu_seconds:.1f} s, generator {own_seconds:.1f} s.",
        flush=True,
    )


def _kind(pages: bool) -> str:
    return "pages" if pages else "programs"


async def _time_of(load: Load, moves: int) -> float:
    await load.until(lambda: len(load.latencies) >= moves)
    return time.perf_counter()
