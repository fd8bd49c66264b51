"""After 90 idle days, what nothing refers to is removed, and nothing else is."""

import sqlite3
from contextlib import closing

from sqlalchemy import insert, select

from deste.room.hosting.removal import remove_idle
from deste.room.moderation.reports import report
from deste.store import players, removal, schema
from deste.store.usage import DAY_MS
from deste.tables.commands import Close, Leave, Ready
from deste.tables.opening import TableRequest
from tests.store.test_released import SAMPLES, restored
from tests.support.room import guest, move, pass_time, running, started

WAITING = TableRequest("pisti", turn_seconds=0)


async def column(room, column):
    return await room.database.read(lambda conn: set(conn.scalars(select(column))))


async def after_days(room, days):
    await pass_time(room, days * DAY_MS)
    await room.sweep()
    await remove_idle(room)
    return await column(room, schema.players.c.id), await column(room, schema.tables.c.id)


async def test_only_idle_guests_and_unstarted_tables_go(new_database):
    async with running(new_database()) as room:
        idle, opener, regular, passer, reporter, reported, setter, ana, bo = [await guest(room) for _ in range(9)]
        account = (await room.accounts.sign_up("Never Played", "a long password", None, "here")).player
        await room.accounts.set_block(account, idle.id, True)
        unstarted = await room.lobby.open(opener, WAITING, "here")
        complained_of = await room.lobby.open(reported, WAITING, "here")
        await report(room, reporter, reported, complained_of, "rude")
        bots_alone = await room.lobby.open(setter, WAITING._replace(seats=["easy", "easy"], pace="instant"), "here")
        live = await room.registry.get(bots_alone)
        while not live.table.turns[0]:
            await pass_time(room, 5000)
        abandoned = await started(room)
        await move(room, abandoned)
        await room.commits.submit(abandoned, Close("expired"))

        finished = await room.registry.get(await room.lobby.open(ana, WAITING, "here"))
        await room.lobby.join(passer, finished.id, None)
        await room.commits.submit(finished, Leave(), passer.id)
        await room.lobby.join(bo, finished.id, None)
        for player in (ana, bo):
            await room.commits.submit(finished, Ready("entropy"), player.id)
        await move(room, finished, 48)
        rematch = await room.lobby.rematch(ana, finished.id)

        everything = await after_days(room, 0)
        assert await after_days(room, 89) == everything
        visit = {"player_id": regular.id, "seen_at": room.heartbeat.now(), "hidden": False}
        await room.database.write(lambda conn: conn.execute(insert(schema.visits), visit))
        people, tables = await after_days(room, 2)
        assert (everything[0] - people, everything[1] - tables) == ({idle.id, opener.id}, {unstarted})
        assert await column(room, schema.log.c.table_id) == {
            complained_of,
            bots_alone,
            abandoned.id,
            finished.id,
            rematch,
        }
        assert people - (await after_days(room, 90))[0] == {regular.id}


async def test_a_guest_who_sits_down_just_after_being_found_stays(new_database):
    async with running(new_database()) as room:
        player = await guest(room)
        await pass_time(room, 91 * DAY_MS)
        since = room.heartbeat.now() - 90 * DAY_MS
        (((_, found), can_go),) = await room.database.read(removal.idle_guests, (0, ""), 10, since=since)
        assert (found, can_go) == (player.id, True)
        await room.lobby.open(player, WAITING, "here")
        assert await room.database.write(removal.remove_guests, [found], since) == 0
        assert await room.database.read(players.by_id, found)


async def test_in_an_older_room_a_guest_whom_only_a_log_names_stays(tmp_path):
    url = restored(SAMPLES / "database-0002.sql", tmp_path)
    with closing(sqlite3.connect(tmp_path / "old.db")) as conn, conn:
        for name in ("joined", "stranger"):
            conn.execute(
                "INSERT INTO players (id, name, guest, admin, muted, banned, created_at) VALUES (?, ?, 1, 0, 0, 0, 1)",
                (name, name),
            )
        (table,) = conn.execute("SELECT id FROM tables WHERE status = 'over'").fetchone()
        conn.execute("""INSERT INTO log VALUES (?, 9999, '{"t":"join","player":"joined","seat":1,"at":1}')""", (table,))
    async with running(url) as room:
        before = await column(room, schema.players.c.id)
        await remove_idle(room)
        assert before - await column(room, schema.players.c.id) == {"stranger"}


async def test_chat_is_kept_for_as_long_as_the_room_says(new_database):
    async with running(new_database()) as room:
        line = {"table_id": "any", "player_id": (await guest(room)).id, "spectator": False, "text": "Selam"}
        ages = [room.heartbeat.now() - days * DAY_MS for days in [3, 29] + [31] * 150]
        await room.database.write(lambda conn: conn.execute(insert(schema.chat), [line | {"at": at} for at in ages]))
        await room.sweep()
        assert await column(room, schema.chat.c.at) == set(ages[:2])
        room.settings.use(room.settings.current.changed({"chat_days": 7}))
        await room.sweep()
        assert await column(room, schema.chat.c.at) == {ages[0]}
