"""Tables at which bots play each other are paced, counted, visible and their host's."""

import pytest

from deste.errors import Refusal
from deste.runtime import limits
from deste.tables.commands import Fill, Leave
from deste.tables.opening import TableRequest
from tests.support.events import Night
from tests.support.room import guest, pass_time, running, until

ENDLESS = TableRequest("hearts", {"target": 1000, "moon": "subtract"}, ["easy"] * 4, pace="instant")


async def test_they_share_a_pace_stay_on_the_admins_list_and_end_with_their_host(new_database):
    async with running(new_database()) as room:
        room.limits.enabled = True
        host, other, began = await guest(room), await guest(room), room.heartbeat.now()
        ids = [await room.lobby.open(host, ENDLESS, "here") for _ in range(limits.BOT_TABLES_OF_PLAYER)]
        with pytest.raises(Refusal, match="between bots"):
            await room.lobby.open(host, ENDLESS, "here")
        last_seat_open = await room.lobby.open(host, ENDLESS._replace(seats=["open", *["easy"] * 3]), "here")
        waiting = await room.registry.get(last_seat_open)
        with pytest.raises(Refusal, match="between bots"):
            await room.commits.submit(waiting, Fill(0, "easy"), host.id)
        others = await room.lobby.open(other, ENDLESS, "here")
        tables = [room.registry.held[table_id] for table_id in ids]
        await until(lambda: all(live.table.seq > 4 for live in tables))
        assert sum(sum(live.table.turns) for live in tables) <= (room.heartbeat.now() - began) / 9

        await pass_time(room, 3600_000)
        await room.lobby.leave_all(host.id)
        assert {live.table.status for live in tables} == {"closed"}
        assert [table["id"] for table in (await room.lobby.tables(None, None, None, unlisted=True))["tables"]] == [
            others
        ]


async def test_an_events_table_that_everyone_has_left_is_paced_too(tmp_path):
    async with running(f"sqlite:///{tmp_path}/room.db") as room:
        night = await Night.make(room, format="solo", game="hearts", rules=ENDLESS.rules, bots="easy")
        player = await guest(room)
        live, began = await night.table(player), room.heartbeat.now()
        await room.commits.submit(live, Leave(), player.id)
        await until(lambda: live.table.seq > 30)
        assert sum(live.table.turns) <= (room.heartbeat.now() - began) / 9
