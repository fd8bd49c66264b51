"""Who is here, following, and a record against someone."""

from contextlib import ExitStack

import pytest

from deste.errors import Refusal
from deste.room.meeting import people
from deste.room.meeting.visitors import POLLING_STAY_MS, STAY_MS
from deste.store import cluster
from tests.support.room import guest, move, pass_time, running, started


async def here(room, viewer=None):
    await room.visitors.save()
    found = await people.who_is_here(room, viewer)
    return found["count"], [each["id"] for each in found["players"]]


async def test_someone_is_here_while_a_page_is_open_and_a_little_after(new_database):
    async with running(new_database()) as room:
        ana, program = await guest(room), await guest(room)
        with room.visitors.page(ana.id, print):
            with room.visitors.page(ana.id, print):
                assert await here(room) == (1, [ana.id])
            await pass_time(room, 2 * STAY_MS)
            assert (await here(room), await here(room, ana)) == ((1, [ana.id]), (0, []))
        room.visitors.note_poll(program.id)
        assert await here(room) == (2, [program.id, ana.id])
        await pass_time(room, STAY_MS + 100)
        assert await here(room) == (1, [program.id])
        await pass_time(room, POLLING_STAY_MS)
        assert await here(room) == (0, [])


async def test_the_followed_come_first_and_the_hidden_and_blocked_not_at_all(new_database, monkeypatch):
    monkeypatch.setattr(people, "LISTED", 2)
    monkeypatch.setattr(people, "MOST_FOLLOWED", 3)
    async with running(new_database()) as room:
        me, friend, shy, blocker, *strangers = everyone = [await guest(room) for _ in range(9)]
        for other in (friend, shy, blocker, friend):
            await people.follow(room, me, other)
        for other, code in ((me, "not_yourself"), (strangers[0], "too_many_follows")):
            with pytest.raises(Refusal) as refused:
                await people.follow(room, me, other)
            assert refused.value.code == code
        await room.accounts.set_block(blocker, me.id, True)
        await people.set_hidden(room, shy, True)
        with ExitStack() as pages:
            for player in everyone:
                pages.enter_context(room.visitors.page(player.id, print))
                await room.visitors.save()
                await pass_time(room, 100)
            assert await here(room, me) == (6, [friend.id, strangers[-1].id])
            followed = await people.followed(room, me)
            assert {each["id"]: each["here"] for each in followed} == {
                friend.id: True,
                shy.id: False,
                blocker.id: False,
            }
            assert [(await people.relation(room, me, each.id))["here"] for each in (friend, shy, blocker)] == [
                True,
                False,
                False,
            ]
            await people.set_hidden(room, shy, False)
            await people.set_hidden(room, friend, True)
            assert await here(room, me) == (6, [shy.id, strangers[-1].id])
        await people.unfollow(room, me, shy)
        await room.accounts.erase(blocker)
        assert [each["id"] for each in await people.followed(room, me)] == [friend.id]


async def test_servers_share_one_list_and_a_dead_servers_people_leave_it(postgres):
    url = postgres.new_database()
    async with running(url) as first:
        ana, bo = await guest(first), await guest(first)
        with first.visitors.page(ana.id, print):
            async with running(url) as second:
                for player in (ana, bo):
                    second.visitors.note_poll(player.id)
                await here(second)
                await first.heartbeat.beat()
                count, listed = await here(first)
                assert (count, sorted(listed)) == (2, sorted([ana.id, bo.id]))
            await pass_time(first, cluster.DEAD_AFTER_MS)
            await first.heartbeat.beat()
            assert await here(first) == (1, [ana.id])


async def test_a_record_counts_wins_losses_and_matches_as_partners(new_database):
    async with running(new_database()) as room:
        live = await started(room, people=4, rules={"players": 4, "partners": True})
        ana, rival, partner, _ = [await room.accounts.find(seat.player) for seat in live.table.seats]
        assert (await people.relation(room, ana, rival.id))["record"] == {}
        await move(room, live, 48)
        scores = live.table.match.result.scores
        assert live.table.status == "over"
        won, lost = int(scores[0] > scores[1]), int(scores[0] < scores[1])

        async def record(player, other):
            return list((await people.relation(room, player, other.id))["record"]["pisti"].values())

        assert await record(ana, rival) == [won, lost, 1 - won - lost, 0]
        assert await record(rival, ana) == [lost, won, 1 - won - lost, 0]
        assert await record(ana, partner) == [0, 0, 0, 1]
