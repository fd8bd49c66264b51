"""What waits, and for how long, when a server has more to do than it can."""

import asyncio
import time

import pytest

from deste.errors import InvalidInput
from deste.room import headroom, rush
from deste.room.headroom import Headroom
from deste.room.rush import Rush
from deste.tables.opening import TableRequest
from tests.support.room import move, running, started


class Clocks:
    """Stands in for `time`, so that how busy the test's own machine is decides nothing."""

    def __init__(self):
        self.now, self.worked = 100.0, 0.0

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.worked

    def commit(self, room, after, working):
        self.now += after
        self.worked += working
        room.note_commit()


@pytest.fixture
def clocks(monkeypatch):
    monkeypatch.setattr(headroom, "time", Clocks())
    return headroom.time


async def still_waiting(*tasks):
    done, _ = await asyncio.wait(tasks, timeout=0.1)
    return not done


async def while_repeating(disturb, work):
    """How long `work` takes with `disturb` called all the while."""
    disturb()
    began, task = time.monotonic(), asyncio.ensure_future(work)
    async with asyncio.timeout(20):
        while not (await asyncio.wait([task], timeout=0.002))[0]:
            disturb()
    task.result()
    return time.monotonic() - began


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


@pytest.mark.parametrize(("after", "working"), [(0.008, 0.008), (0.5, 0.02), (60, 0.5)], ids=["busy", "disk", "idle"])
async def test_a_new_table_does_not_wait_unless_the_processor_makes_moves_late(clocks, after, working):
    room = Headroom()
    clocks.commit(room, after, working)
    with pytest.raises(StopIteration):
        room.wait().send(None)


async def test_new_tables_wait_while_moves_are_late_and_then_go_on_in_order(clocks):
    room, order = Headroom(), []

    async def table(name):
        await room.wait()
        order.append(name)

    clocks.commit(room, 0.03, 0.03)
    waiting = [asyncio.create_task(table(name)) for name in "ab"]
    assert await still_waiting(*waiting)
    clocks.commit(room, 0.008, 0.005)
    await asyncio.gather(table("c"), *waiting)
    assert order == ["a", "b", "c"]
    with pytest.raises(StopIteration):
        room.wait().send(None)


async def test_a_new_table_goes_on_when_moves_stop_coming(clocks):
    room = Headroom()
    clocks.commit(room, 0.03, 0.03)
    waiting = asyncio.create_task(room.wait())
    assert await still_waiting(waiting)
    clocks.now += 0.2
    await asyncio.wait_for(waiting, 20)


async def test_no_table_waits_longer_than_a_second_however_long_the_queue(clocks):
    room = Headroom()
    clocks.commit(room, 0.03, 0.03)
    waiting = asyncio.gather(*(room.wait() for _ in range(10_000)))
    await asyncio.sleep(0)
    clocks.commit(room, 0.99, 0.99)
    assert await still_waiting(waiting)
    clocks.commit(room, 0.02, 0.02)
    assert len(await asyncio.wait_for(waiting, 20)) == 10_000


async def test_at_its_limit_a_room_holds_back_new_tables_and_snapshots_but_no_move_and_no_refusal(clocks, new_database):
    async with running(new_database()) as room:
        playing, over = await started(room), await started(room, rules={"target": 0})
        await move(over, 48)
        host = (await room.accounts.add_guest(None, "Guest", "here")).player
        regular = await room.accounts.find(over.table.players[0])
        room.database.on_commit = lambda *_: clocks.commit(room.headroom, 0.02, 0.02)
        await move(playing, 1)
        opening = asyncio.create_task(room.lobby.open(host, TableRequest("pisti"), "here"))
        rematch = asyncio.create_task(room.lobby.rematch(regular, over.table.setup.id))
        snapshots = asyncio.create_task(room.registry.take_snapshots())
        await move(playing, 3)
        with pytest.raises(InvalidInput, match="no game"):
            await room.lobby.open(host, TableRequest("chess"), "here")
        assert await still_waiting(opening, rematch, snapshots)
        assert playing.snapshot_seq < playing.table.seq
        released = room.pulse.now()
        clocks.now += 2
        for table_id in await asyncio.gather(opening, rematch):
            assert (await room.registry.get(table_id)).table.at >= released
        await snapshots
        assert playing.snapshot_seq == playing.table.seq
