"""Forfeits, provisional ratings and void matches, in a room."""

import asyncio

import pytest

from deste.errors import Refusal
from deste.room.moderation import usage
from deste.room.results.rating_model import START
from deste.store import results
from deste.store.usage import DAY_MS
from deste.tables.commands import Leave, Ready
from deste.tables.opening import TableRequest
from tests.support.room import account, bot_of, move, pass_time, running


async def rated(room, players, leaver=None, game="pisti"):
    """Plays a match out, and gives its table and each player's change."""
    table_id = await room.lobby.open(players[0], TableRequest(game, rated=True, pace="instant"), "here")
    for player in players[1:]:
        await room.lobby.join(player, table_id, None)
    live = await room.registry.get(table_id)
    for player in players:
        await room.commits.submit(live, Ready(), player.id)
    left = False
    while live.table.status != "over":
        table = live.table
        if table.status == "playing" and leaver and not left:
            left = await room.commits.submit(live, Leave(), leaver.id)
        elif table.status == "playing" and not any(table.seats[seat].left for seat in table.match.to_act):
            await move(room, live)
        else:
            await asyncio.sleep(0)
    changes = dict(zip(live.table.players, live.outcome["ratings"], strict=True))
    return live, [changes[player.id]["after"] - changes[player.id]["before"] for player in players]


async def rating(room, player, pool="pisti"):
    return (await room.profiles.profile(player.name, None))["ratings"][pool]


def test_a_forfeit_always_costs_but_earns_from_the_same_opponent_once_a_day(new_database):
    async def scenario():
        async with running(new_database()) as room:
            ana, friend, other = [await account(room) for _ in range(3)]
            gains, costs = zip(*[(await rated(room, [ana, friend], friend))[1] for _ in range(3)], strict=True)
            assert gains[0] > 0 == gains[1] == gains[2] > max(costs)
            assert (await rated(room, [ana, other], other))[1][0] > 0
            await pass_time(room, DAY_MS)
            assert (await rated(room, [ana, friend], friend))[1][0] > 0

            await room.database.write(results.save_rating, other.id, "pisti", START._replace(mu=-40))
            assert (await rated(room, [friend, other], other))[1][1] < 0

    asyncio.run(scenario())


def test_in_hearts_a_repeated_forfeit_leaves_the_others_rated_against_each_other(tmp_path):
    async def scenario():
        async with running(f"sqlite:///{tmp_path}/room.db") as room:
            *three, leaver = [await account(room) for _ in range(4)]
            for player in three:
                await rated(room, [player, leaver], leaver)
            live, changes = await rated(room, [*three, leaver], leaver, "hearts")
            assert changes[3] < 0
            assert sum(changes[:3]) == pytest.approx(0, abs=2)
            assert any(changes[:3]) or len(set(live.outcome["places"])) == 2

    asyncio.run(scenario())


async def test_an_owner_and_their_bots_earn_nothing_from_each_other_and_are_one_opponent_to_others(new_database):
    async with running(new_database()) as room:
        admin, owner, friend = await account(room, admin=True), await account(room), await account(room)
        first, second = [await bot_of(room, owner) for _ in range(2)]
        assert (await rated(room, [owner, first]))[1] == [0, 0]
        assert (await rated(room, [owner, first], first))[1] == [0, -1]
        live, changes = await rated(room, [second, first], first)
        assert (changes, [change["same_owner"] for change in live.outcome["ratings"]]) == ([0, -1], [True, True])
        assert not await room.database.read(results.has_met, owner.id, "pisti", 1)

        played = [await rated(room, [friend, leaver], leaver) for leaver in (first, second, owner)]
        assert [changes[0] > 0 for _, changes in played] == [True, False, False]
        assert not await room.database.read(results.has_met, friend.id, "pisti", 2)
        await room.bot_accounts.delete(owner, first.id)
        for live, _ in played:
            assert await room.database.read(results.has_met, friend.id, "pisti", 1)
            await room.admin.void(admin, live.id)
        assert not await room.database.read(results.has_met, friend.id, "pisti", 1)


def test_a_rating_is_provisional_until_ten_matches_against_three_and_a_void_match_gives_all_back(new_database):
    async def scenario():
        async with running(new_database()) as room:
            admin = await account(room, admin=True)
            ana, bek, can, third = [await account(room) for _ in range(4)]
            for other in [bek, can] * 5:
                await rated(room, [ana, other], other)
            before = await room.profiles.profile(ana.name, None)
            assert (before["ratings"]["pisti"]["provisional"], await room.profiles.leaderboard("pisti")) == (True, [])

            live, changes = await rated(room, [ana, third], third)
            assert changes[0] > 0
            assert [(await rating(room, who))["provisional"] for who in (ana, third)] == [False, True]
            assert [leader["name"] for leader in await room.profiles.leaderboard("pisti")] == [ana.name]
            seats = (await room.lobby.describe(None, live.id))["seats"]
            assert {seat["id"]: seat["provisional"] for seat in seats} == {ana.id: False, third.id: True}

            await room.admin.void(admin, live.id)
            after = await room.profiles.profile(ana.name, None)
            assert [after[key] for key in ("ratings", "charts")] == [before[key] for key in ("ratings", "charts")]
            assert after["stats"]["pisti"]["wins"] == before["stats"]["pisti"]["wins"]
            assert (after["matches"][0]["void"], after["matches"][0]["rating_change"]) == (True, None)
            assert await rating(room, third) == {"rating": 1500, "matches": 0, "provisional": True}
            assert (await room.profiles.profile(third.name, None))["abandoned"] == 0
            with pytest.raises(Refusal, match="void already"):
                await room.admin.void(admin, live.id)

    asyncio.run(scenario())


def test_use_counts_a_player_once_a_day(new_database):
    async def scenario():
        async with running(new_database()) as room:
            await pass_time(room, DAY_MS - room.heartbeat.now() % DAY_MS)
            ana, bek, can = [await account(room) for _ in range(3)]
            for pair in ([ana, bek], [ana, can], [ana, can]):
                await rated(room, pair, pair[1])
            await pass_time(room, DAY_MS)
            await rated(room, [ana, bek], bek)
            use = await room.database.read(usage.by_day, room.heartbeat.now(), 3)
            counts = [(day["players"], day["matches"], day["accounts"]) for day in use["days"]]
            assert counts == [(0, 0, 0), (3, 3, 3), (2, 1, 0)]
            assert use["database_bytes"] > 100_000

    asyncio.run(scenario())
