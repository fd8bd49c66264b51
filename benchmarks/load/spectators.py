"""Spectators of one table, in a process of their own so that reading for them does not delay the players' clock."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import msgspec
import uvloop

from benchmarks.load.net import LoadError, Socket
from benchmarks.load.processes import allow_many_files


@asynccontextmanager
async def watching(port: int, path: str, count: int) -> AsyncIterator[list[int]]:
    """On leaving, the list is filled with the `seq` that each spectator saw last."""
    pipe, positions = asyncio.subprocess.PIPE, list[int]()
    arguments = ("-m", __name__, str(port), path, str(count))
    process = await asyncio.create_subprocess_exec(sys.executable, *arguments, stdin=pipe, stdout=pipe)
    try:
        if not process.stdout or not await process.stdout.readline():
            raise LoadError("the spectators could not connect")
        yield positions
    finally:
        printed, _ = await process.communicate(b"\n")
    positions += msgspec.json.decode(printed)


async def _watch(port: int, path: str, count: int) -> None:
    latest: dict[int, bytes] = {}
    for number in range(count):
        await Socket(partial(latest.__setitem__, number), sys.exit).open(port, path)
    for _ in range(600):
        await asyncio.sleep(0.1)
        if len(latest) == count:
            break
    print("watching", flush=True)
    await asyncio.to_thread(sys.stdin.readline)
    await asyncio.sleep(0.5)
    print([msgspec.json.decode(state)["seq"] for state in latest.values()], flush=True)


if __name__ == "__main__":
    os.nice(19)
    allow_many_files()
    uvloop.run(_watch(int(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
