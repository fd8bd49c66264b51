"""Loading tables: a snapshot saves time, and whatever state it is in, the log decides."""

import asyncio
from contextlib import closing

import orjson
import pytest
from sqlalchemy import select, update

from deste.room.accounts.errors import Refusal
from deste.store import schema, snapshots
from deste.store.database import Database
from deste.tables.fold import fold
from tests.support.room import move, running, started
from tests.support.server import Server, wait_until
from tests.support.sockets import play


def stored_positions(conn):
    return dict(conn.execute(select(schema.snapshots.c.table_id, schema.snapshots.c.seq)).all())


@pytest.mark.parametrize(
    ("damage", "used"), [({}, True), ({"version": "older"}, False), ({"state": "hearts[[1"}, False)], ids=str
)
async def test_a_table_loads_as_the_fold_of_its_log(new_database, damage, used):
    async with running(url := new_database()) as room:
        before = await started(room, "hearts", 4)
        await move(before, 60)
        await room.registry.take_snapshots()
        taken_at = before.table.seq
        await move(before, 3)
        if damage:
            await room.database.write(lambda conn: conn.execute(update(schema.snapshots).values(damage)))
    async with running(url) as room:
        table_id = before.table.setup.id
        live = await room.registry.get(table_id)
        assert live.table == before.table == fold(table_id, await room.registry.entries(table_id))
        assert live.snapshot_seq == (taken_at if used else 0)
        await move(live, 1)


async def test_snapshots_follow_play_and_are_forgotten_after_it(new_database):
    async with running(new_database()) as room:
        tables = idle, moving, ending = [await started(room) for _ in range(3)]
        await room.registry.take_snapshots()
        await move(idle, 1)
        await move(moving, 5)
        await move(ending, 48)
        await room.registry.take_snapshots()
        ids = [live.table.setup.id for live in tables]
        assert await room.database.read(stored_positions) == dict(zip(ids, (3, 8, 3), strict=True))
        assert await room.database.write(snapshots.forget_finished, "~", 2) is None
        await room.registry.forget_snapshots()
        assert await room.database.read(stored_positions) == {ids[0]: 3, ids[1]: 8}


async def test_a_table_that_cannot_be_loaded_does_not_stop_those_loaded_with_it(new_database):
    async with running(url := new_database()) as room:
        good, newer = [(await started(room)).table.setup.id for _ in range(2)]
        opening = orjson.dumps((await room.registry.entries(newer))[0] | {"v": 99}).decode()
        first = update(schema.log).where(schema.log.c.table_id == newer, schema.log.c.seq == 0)
        await room.database.file_journal(everything=True)
        await room.database.write(lambda conn: conn.execute(first.values(entry=opening)))
    async with running(url) as room:
        found = await room.registry.get_all([newer, "A" * 12, good, "no id", good])
        assert found.pop(good) is await room.registry.get(good)
        assert {key: isinstance(error, Refusal) and error.code for key, error in found.items()} == {
            newer: "table_too_new",
            "A" * 12: "table_not_found",
            "no id": "table_not_found",
        }


async def test_a_table_is_not_let_go_while_its_batch_waits_for_another(tmp_path):
    async with running(url := f"sqlite:///{tmp_path}/room.db") as room:
        ids = [(await started(room)).table.setup.id for _ in range(2)]
    async with running(url) as room:
        held = await room.registry.get(ids[0])
        getting = asyncio.create_task(room.registry.get_all(ids))
        await asyncio.sleep(0)
        held.used_at = 0
        await room.registry.tend()
        found = await getting
        await room.registry.tend()
        assert found[ids[0]] is room.registry.held[ids[0]]
        held.used_at = 0
        await room.registry.tend()
        assert list(room.registry.held) == ids[1:]


def test_a_server_takes_snapshots_by_itself_and_plays_on_from_them(tmp_path):
    with Server(f"sqlite:///{tmp_path}/room.db") as server:
        people = [server.guest(), server.guest()]
        table, sockets = server.start_match(*people, turn_seconds=0)
        play(*sockets, moves=9)
        with closing(Database(server.database_url)) as database, database.engine.connect() as conn:
            wait_until(lambda: stored_positions(conn) == {table: 12}, 40)
        play(*sockets, moves=2)
        server.kill()
        server.start()
        back = [server.socket(table, player) for player in people]
        assert [socket.until()["view"] for socket in back] == [socket.state["view"] for socket in sockets]
        assert play(*back)["status"] == "over"
