from types import SimpleNamespace
from unittest.mock import Mock, call

from deste.runtime import garbage


async def test_old_objects_are_walked_for_a_leak_but_not_for_a_room_that_fills(monkeypatch):
    room, chores = SimpleNamespace(blocks=400_000, size=0), {}
    monkeypatch.setattr(garbage, "gc", gc := Mock())
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: room.blocks))
    garbage.take_over(SimpleNamespace(repeat=chores.__setitem__), lambda: room.size)

    walks = []
    for room.blocks, room.size in ((2_400_000, 30_000), (4_400_000, 30_000), (4_400_000, 30_000), (400_000, 0)):
        await chores[max(chores)]()
        walks.append(gc.collect.call_args_list.count(call()))
    room.blocks = 900_000
    await chores[max(chores)]()
    assert (walks, gc.collect.call_count) == ([0, 1, 1, 1], 2)
