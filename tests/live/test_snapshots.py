"""Loading tables: a snapshot saves time, and whatever state it is in, the log decides."""

import asyncio
import json

import pytest
from sqlalchemy import select, update

from deste.live import upkeep
from deste.live.loading import read_log
from deste.store import schema, snapshots
from deste.tables.fold import history
from tests.support.room import move, running, started, until


def stored_positions(conn):
    return dict(conn.execute(select(schema.snapshots.c.table_id, schema.snapshots.c.seq)).all())


@pytest.mark.parametrize(
    ("damage", "used"), [({}, True), ({"version": "older"}, False), ({"state": "hearts[[1"}, False)], ids=str
)
async def test_a_table_loads_as_the_fold_of_its_log(new_database, damage, used):
    async with running(url := new_database()) as room:
        before = await started(room, "hearts", 4)
        await move(room, before, 60)
        await room.upkeep.take_snapshots()
        taken_at = before.snapshot_seq
        await move(room, before, 1)
        if damage:
            await room.database.write(lambda conn: conn.execute(update(schema.snapshots).values(damage)))
    async with running(url) as room:
        live = await room.registry.get(before.id)
        *_, (_, folded, _) = history(live.id, await read_log(room.database, live.id))
        assert live.table == before.table == folded
        assert live.snapshot_seq == (taken_at if used else 0)
        await move(room, live)


async def test_snapshots_follow_play_and_are_forgotten_after_it(new_database, monkeypatch):
    monkeypatch.setattr(upkeep, "SNAPSHOT_SECONDS", 0.01)
    async with running(new_database()) as room:
        moving, ending = await started(room), await started(room)
        await until(lambda: moving.snapshot_seq == ending.snapshot_seq == 3)
        await move(room, moving, 2)
        await move(room, ending, 48)
        await until(lambda: moving.snapshot_seq == 5)
        assert await room.database.write(snapshots.forget_finished, "~", 2) is None
        await room.upkeep.forget_snapshots()
        assert await room.database.read(stored_positions) == {moving.id: 5}


async def test_a_table_that_cannot_be_loaded_does_not_stop_those_loaded_with_it(new_database):
    async with running(url := new_database()) as room:
        good, newer = [(await started(room)).id for _ in range(2)]
        opening = json.dumps(json.loads((await read_log(room.database, newer))[0]) | {"v": 99})
        first = update(schema.log).where(schema.log.c.table_id == newer, schema.log.c.seq == 0)
        await room.database.write(lambda conn: conn.execute(first.values(entry=opening)))
    async with running(url) as room:
        ids = [good, good, newer, "A" * 12, "no id"]
        one, again, *errors = await asyncio.gather(*map(room.registry.get, ids), return_exceptions=True)
        assert one is again is await room.registry.get(good)
        assert [error.code for error in errors] == ["table_too_new", "table_not_found", "table_not_found"]
