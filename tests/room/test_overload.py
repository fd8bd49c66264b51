"""What waits, and for how long, when a server has more to do than it can."""

import asyncio
import time

from deste.room import rush
from deste.room.rush import Rush


async def while_repeating(disturb, work):
    """How long `work` takes with `disturb` called all the while."""
    disturb()
    started, task = time.monotonic(), asyncio.ensure_future(work)
    async with asyncio.timeout(20):
        while not (await asyncio.wait([task], timeout=0.002))[0]:
            disturb()
    task.result()
    return time.monotonic() - started


async def test_a_chore_waits_for_the_end_of_a_rush_and_not_otherwise():
    sockets, order = Rush(), []

    async def chore():
        order.append("chore")

    sockets.note()
    waiting = asyncio.create_task(sockets.after(chore)())
    await asyncio.create_task(Rush().after(chore)())
    order.append("rush")
    await waiting
    assert order == ["chore", "rush", "chore"]


async def test_a_rush_that_never_ends_does_not_keep_a_chore_waiting_for_ever(monkeypatch):
    monkeypatch.setattr(rush, "LONGEST_WAIT_SECONDS", 0.7)
    sockets = Rush()
    assert await while_repeating(sockets.note, sockets.after(lambda: asyncio.sleep(0))()) >= 0.7
