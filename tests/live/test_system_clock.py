"""The system's clock set back, which on SQLite is also the database's."""

import time
from types import SimpleNamespace

from deste.store import engine
from tests.support.room import Tab, move, pass_time, running, started, until


async def test_bots_and_clocks_run_on_also_after_a_restart(tmp_path, monkeypatch):
    url = f"sqlite:///{tmp_path}/room.db"
    async with running(url) as room:
        timed = await started(room, turn_seconds=20)
        solo = await started(room, people=1, seats=["me", "easy"], pace="instant")
        for live in (timed, solo):
            await Tab.open(room, live, live.table.players[0])
        before, seq = room.heartbeat.now(), timed.table.seq
        monkeypatch.setattr(engine, "time", SimpleNamespace(time=lambda: time.time() - 3600))
        await room.heartbeat.beat()
        assert room.heartbeat.now() >= before - 50
        await move(room, solo)
        await until(lambda: solo.table.turns[1] == 1)
        await pass_time(room, 30_000)
        await until(lambda: timed.table.seq > seq)
    async with running(url) as room:
        solo = await room.registry.get(solo.id)
        await Tab.open(room, solo, solo.table.players[0])
        await move(room, solo)
        await until(lambda: solo.table.turns[1] == 2)
