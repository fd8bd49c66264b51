"""A ban, a deletion or a block holds against every write, also one whose player was read just before it."""

import asyncio

import pytest
from sqlalchemy import select

from deste.errors import Refusal
from deste.room.events import entering, organising
from deste.room.events.request import EventRequest
from deste.room.lobby.quick_match import COLLECT_MS
from deste.room.meeting import challenges, people
from deste.room.moderation import reports, staff_log
from deste.store import players, schema
from deste.tables.commands import Ready
from deste.tables.opening import TableRequest
from tests.support.room import account, bot_of, guest, move, pass_time, running, started

TERMS = challenges.Terms("pisti", {}, 20, "normal", rated=False, others="normal")


def rows_of(conn, player_id):
    tables = [table for table in schema.metadata.sorted_tables if "player_id" in table.c]
    return {table.name for table in tables if conn.execute(select(table).filter_by(player_id=player_id)).first()}


async def refusal_of(action):
    with pytest.raises(Refusal) as refused:
        await action
    return refused.value.code


async def finished(room):
    live = await started(room, pace="instant")
    while live.table.status != "over":
        await move(room, live)
    return live, [await room.accounts.find(player) for player in live.table.players]


@pytest.mark.parametrize("code", ["banned", "unauthorized"])
def test_nothing_is_written_for_someone_who_was_banned_or_deleted_a_moment_ago(new_database, code):
    async def scenario():
        async with running(new_database()) as room:
            admin, (over, (gone, other)) = await account(room, admin=True), await finished(room)
            waiting = await room.lobby.open(other, TableRequest("pisti"), "here")
            event = await organising.create(room, admin, EventRequest("Cuma", "pisti", "swiss"))
            await room.quick.seek(gone, "pisti")
            if code == "banned":
                await room.moderation.restrict(admin, gone.id, {"banned": True})
            else:
                await room.admin.delete(admin, gone.id)
            before = await room.database.read(rows_of, gone.id)
            for late in (
                lambda: room.lobby.join(gone, waiting, None),
                lambda: room.lobby.open(gone, TableRequest("pisti"), "here"),
                lambda: room.lobby.rematch(gone, over.id),
                lambda: room.quick.seek(gone, "hearts"),
                lambda: room.accounts.rename(gone, "Back again"),
                lambda: room.accounts.sign_up("Back again", "a password", gone, "here"),
                lambda: room.accounts.set_block(gone, other.id, True),
                lambda: room.chat.say(over, gone, None, "hello"),
                lambda: reports.report(room, gone, other, None, "rude"),
                lambda: entering.enter(room, gone, event.id),
                lambda: room.links.handover_code(gone),
                lambda: people.follow(room, gone, other),
                lambda: people.set_hidden(room, gone, True),
                lambda: challenges.send(room, gone, other, TERMS),
            ):
                assert (await room.quick.seek(other, "pisti"))["status"] == "waiting"
                assert await refusal_of(late()) == code
            assert await room.database.read(rows_of, gone.id) <= before
            assert await room.lobby.tables_of(gone) == []
            rematch = await room.registry.get(await room.lobby.rematch(other, over.id))
            assert rematch.table.players == [other.id]

    asyncio.run(scenario())


def test_a_ban_that_races_a_join_leaves_no_seat(new_database):
    async def scenario():
        async with running(new_database()) as room:
            admin, host = await account(room, admin=True), await guest(room)
            for order in (1, -1) * 3:
                table, late = await room.lobby.open(host, TableRequest("hearts"), "here"), await guest(room)
                both = [room.lobby.join(late, table, None), room.moderation.restrict(admin, late.id, {"banned": True})]
                await asyncio.gather(*both[::order], return_exceptions=True)
                assert (await room.registry.get(table)).table.players == [host.id]

    asyncio.run(scenario())


def test_a_rated_match_that_ends_after_a_deletion_writes_nothing_for_the_deleted_and_reports_stay(new_database):
    async def scenario():
        async with running(new_database()) as room:
            admin, gone, other = await account(room, admin=True), await account(room), await account(room)
            table = await room.lobby.open(gone, TableRequest("pisti", rated=True, pace="instant"), "here")
            await room.lobby.join(other, table, None)
            live = await room.registry.get(table)
            for player in (gone, other):
                await room.commits.submit(live, Ready(), player.id)
            await reports.report(room, other, gone, table, "rude")
            await room.admin.rename(admin, gone.id, "Polite")
            await room.lobby.show_out(await room.accounts.erase(gone))
            while live.table.status != "over":
                await (asyncio.sleep(0) if live.table.seats[live.table.match.to_act[0]].left else move(room, live))
            assert await room.database.read(rows_of, gone.id) == {"seats", "reports", "admin_log"}
            (report,) = await room.moderation.reports(admin)
            assert (report["player"]["id"], report["player"]["name"], report["reason"]) == (gone.id, None, "rude")
            assert gone.name not in str(await room.database.read(staff_log.page, None))

    asyncio.run(scenario())


def test_a_blocked_player_is_not_seated_with_the_blocker(tmp_path):
    async def scenario():
        async with running(f"sqlite:///{tmp_path}/room.db") as room:
            over, (blocker, blocked) = await finished(room)
            await room.accounts.set_block(blocker, blocked.id, True)
            anothers = await room.lobby.open(await guest(room), TableRequest("hearts"), "here")
            await room.lobby.join(blocker, anothers, None)
            assert await refusal_of(room.lobby.join(blocked, anothers, None)) == "blocked"
            rematch = await room.lobby.rematch(blocked, over.id)
            assert (await room.registry.get(rematch)).table.players == [blocked.id]
            await room.lobby.join(blocker, rematch, None)

    asyncio.run(scenario())


async def test_a_block_covers_the_blocked_players_bots_and_partners_in_an_event(new_database):
    async with running(new_database()) as room:
        blocker, blocked = await account(room), await account(room)
        bot, table = await bot_of(room, blocked), await room.lobby.open(blocker, TableRequest("pisti"), "here")
        await challenges.send(room, bot, blocker, TERMS)
        await room.accounts.set_block(blocker, blocked.id, True)
        assert (await challenges.of_player(room, blocker))["received"] == []
        assert await refusal_of(challenges.send(room, bot, blocker, TERMS)) == "cannot_challenge"
        assert await refusal_of(room.lobby.join(bot, table, None)) == "blocked"
        assert await room.database.read(players.unheard_by, blocker.id) == {blocked.id, bot.id}
        assert await room.database.read(players.kept_apart_from, bot.id) == {blocker.id}
        assert [person.id for person in await room.accounts.blocked_by(blocker)] == [blocked.id]

        pairs = EventRequest("Cuma", "pisti", "swiss", rules={"players": 4, "partners": True})
        event = await organising.create(room, blocker, pairs)
        await entering.enter(room, blocker, event.id)
        for unwanted in (blocked, bot):
            assert await refusal_of(entering.enter(room, unwanted, event.id, blocker.id)) == "partner_unavailable"


async def test_a_bots_own_short_ban_does_not_free_it_from_its_owners(new_database):
    async with running(new_database()) as room:
        admin, owner = await account(room, admin=True), await account(room)
        bot = await bot_of(room, owner)
        await room.moderation.restrict(admin, bot.id, {"banned": True}, 5)
        await room.moderation.restrict(admin, owner.id, {"banned": True})
        await pass_time(room, 3600_000)
        await room.moderation.lift_ended()
        assert (await room.accounts.find(bot.id)).banned


async def test_a_moderator_has_no_power_over_their_own_bot(new_database):
    async with running(new_database()) as room:
        admin, witness = await account(room, admin=True), await account(room)
        moderator = await room.admin.set_role(admin, (await account(room)).id, "moderator")
        bot = await bot_of(room, moderator)
        table = await room.lobby.open(bot, TableRequest("pisti", rated=True), "here")
        assert await refusal_of(room.moderation.close_table(moderator, table)) == "forbidden"
        for subject in (bot, await bot_of(room, witness)):
            await reports.report(room, witness, subject, None, "rude")
        ordinary, own = await room.moderation.reports(admin)
        assert await room.moderation.reports(moderator) == [ordinary]
        assert await refusal_of(room.moderation.resolve_report(moderator, own["id"], True)) == "forbidden"
        await room.moderation.restrict(admin, bot.id, {"banned": True})
        assert await refusal_of(room.moderation.restrict(moderator, bot.id, {"banned": False})) == "forbidden"


def test_of_two_administrators_who_go_at_once_one_stays(new_database):
    async def scenario():
        async with running(new_database()) as room:
            one, other = await account(room, admin=True), await account(room, admin=True)
            answers = await asyncio.gather(*map(room.accounts.erase, (one, other)), return_exceptions=True)
            assert [answer.code for answer in answers if isinstance(answer, Refusal)] == ["last_admin"]

    asyncio.run(scenario())


def test_a_mute_and_a_ban_end_by_themselves(new_database):
    async def scenario():
        async with running(new_database()) as room:
            admin, player = await account(room, admin=True), await account(room)
            await room.moderation.restrict(admin, player.id, {"muted": True}, 120, "spam")
            await room.moderation.restrict(admin, player.id, {"banned": True}, 60, "worse")
            for expected in ((True, "spam", True, "worse"), (True, "spam", False, None), (False, None, False, None)):
                await room.moderation.lift_ended()
                now = await room.accounts.find(player.id)
                assert (now.muted, now.mute_reason, now.banned, now.ban_reason) == expected
                await pass_time(room, 3600_000)

    asyncio.run(scenario())


@pytest.mark.parametrize("how", ["cancels", "seeks another game", "vanishes"])
def test_nobody_is_left_at_a_quick_match_table_whose_other_player_gave_up(tmp_path, how):
    async def scenario():
        async with running(f"sqlite:///{tmp_path}/room.db") as room:
            quitter, *patient, last = [await guest(room) for _ in range(4)]
            found = [await room.quick.seek(player, "hearts") for player in (quitter, *patient, last)][-1]
            if how == "cancels":
                await room.quick.cancel(quitter.id)
            elif how == "seeks another game":
                await room.quick.seek(quitter, "pisti")
            else:
                await pass_time(room, COLLECT_MS + 1)
                await room.quick.cancel_for_the_gone()
            table = (await room.registry.get(found["id"])).table
            assert (table.status, table.lineup.reason) == ("closed", "cancelled")
            assert [(await room.quick.seek(player, "hearts"))["status"] for player in patient] == ["waiting"] * 2

    asyncio.run(scenario())
