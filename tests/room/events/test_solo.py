import asyncio
from datetime import UTC, date, datetime, timedelta

import pytest

from deste import bot
from deste.errors import DesteError
from deste.games.pisti.rules import POINT_KEYS
from deste.room.events import comparison, daily, describe, entering, lookup, organising, par
from deste.room.events.comparison import Hand
from deste.room.events.request import DAY_MS
from deste.tables.arranged import bot_seed
from deste.tables.commands import Close, Ready
from tests.support.events import Night, play_by_hand, play_out
from tests.support.room import account, guest, pass_time, running


def last_legal(view):
    return view.legal[-view.pick :]


async def the_daily(room, day=None):
    night = Night()
    night.room, night.id = room, (await daily.daily_deal(room, "pisti", day)).id
    await room.database.write(daily.events.change, night.id, pace="instant", rules={"hands": 1})
    return night


async def played(night, player, *choose):
    await play_by_hand(night.room, await night.table(player), *choose)
    return (await night.seen(player))["you"]


async def test_the_same_play_gets_the_same_result_once_and_equals_share_a_place(new_database, monkeypatch):
    monkeypatch.setattr(describe, "STANDINGS_PAGE", 2)
    async with running(new_database()) as room:
        night = await Night.make(room, 0, "solo", bots="random")
        players = [await guest(room) for _ in range(3)]
        first, again = await asyncio.gather(night.table(players[0]), night.table(players[0]))
        assert first is again
        results = [(await played(night, player))["result"] for player in players]
        scores = first.table.match.scores
        margin = scores[0] - scores[1]
        assert results == [{"margin": margin, "hands": [margin], "ranked": True, "place": 1}] * 3
        assert await night.table(players[0]) is first
        one = await night.seen()
        two = await night.seen(skip=int(one["next"]))
        rows = one["standings"] + two["standings"]
        assert sorted((row["place"], row["name"]) for row in rows) == sorted((1, player.name) for player in players)
        assert two["next"] is None


async def test_withdrawing_does_not_undo_a_result_and_an_unfinished_table_is_unranked(room):
    night = await Night.make(room, 0, "solo")
    quitter, slow, unwanted = [await guest(room) for _ in range(3)]
    left, unfinished = await night.table(quitter), await night.table(slow)
    await entering.withdraw(room, quitter, night.id)
    await play_out(room, left)
    await played(night, unwanted)
    await entering.remove(room, night.organiser, night.id, unwanted.id)
    await organising.close(room, night.organiser, night.id)
    assert not (await played(night, slow))["result"]["ranked"]
    assert unfinished.table.status == "over"
    assert [row["name"] for row in (await night.seen())["standings"]] == [quitter.name]
    with pytest.raises(DesteError, match="over"):
        await night.table(await guest(room))


@pytest.fixture
def par_by_normal(room, monkeypatch):
    async def in_process(_priority, function, *args):
        return function(*args)

    # The expert takes a minute to compile, and any level shows that the decks and the bots are the same.
    monkeypatch.setattr(par, "SEARCHING_LEVEL", "normal")
    monkeypatch.setattr(room.workers, "run", in_process)


async def test_par_comes_to_an_end_when_nobody_can_score(room, par_by_normal):
    night = await Night.make(room, 0, "solo", rules={"target": 101})
    event = await lookup.find(room, night.id)
    room.events.par.want(event._replace(rules=event.rules | dict.fromkeys(POINT_KEYS, 0)))
    async with asyncio.timeout(20):
        while (found := (await night.seen())["par"]) is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert found == 0


async def test_par_is_what_its_level_makes_at_a_real_table(room, par_by_normal):
    night = await Night.make(room, 0, "solo", "hearts", rules={"hands": 2}, bots="random")
    player = await guest(room)
    assert (await night.seen())["par"] is None
    room.events.par.want(await lookup.find(room, night.id))
    seed = bot_seed((await night.table(player)).table.setup.secret)
    you = await played(night, player, lambda view: bot("normal", seed).choose(view).split())
    assert (await night.seen())["par"] == you["result"]["margin"]


async def test_the_daily_deal_ranks_accounts_and_a_guest_who_signs_up_in_time(room):
    night = await the_daily(room)
    member, visitor = await account(room), await guest(room)
    assert [(await played(night, player))["result"]["ranked"] for player in (member, visitor)] == [True, False]
    assert [row["name"] for row in (await night.seen())["standings"]] == [member.name]
    await room.accounts.sign_up("Айгүл", "correct horse", visitor, "here")
    async with asyncio.timeout(20):
        while (await night.seen())["entrants"] < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert {row["name"] for row in (await night.seen())["standings"]} == {member.name, "Айгүл"}


async def test_the_daily_deal_does_not_rank_an_account_whose_program_played(room):
    night, member = await the_daily(room), await account(room)
    await room.commits.submit(await night.table(member), Ready(program=True), member.id)
    await played(night, member)
    await daily.rank_new_account(room, member.id)
    event = await night.seen(member)
    assert (event["you"]["result"]["ranked"], event["standings"]) == (False, [])


async def test_a_run_counts_days_in_a_row_and_a_past_day_is_playable_unranked(room):
    player, runs = await account(room), []
    await pass_time(room, DAY_MS - room.heartbeat.now() % DAY_MS + 1000)
    for days_later in (0, 1, 2):
        await pass_time(room, days_later * DAY_MS)
        runs.append((await played(await the_daily(room), player))["run"])
    assert runs == [1, 2, 1]
    missed = await the_daily(room, daily.today(room.settings.current, room.heartbeat.now()) - timedelta(days=1))
    expired = await missed.table(player)
    await room.commits.submit(expired, Close("expired"))
    assert not (await played(missed, player))["result"]["ranked"]
    assert (await missed.seen())["standings"] == []
    assert (await (await the_daily(room)).seen(player))["you"]["run"] == 1


async def test_the_day_turns_at_midnight_in_the_rooms_time_zone(room):
    admin = await account(room)
    await room.admin.change_settings(admin, {"time_zone": " asia/bishkek"})
    now = room.heartbeat.now()
    midnight = now - now % DAY_MS + DAY_MS + 18 * 3600_000
    await pass_time(room, midnight - now - 60_000)
    before = await daily.daily_deal(room, "hearts")
    assert (before.closes_at, before.rules["hands"], before.bots) == (midnight, 4, "normal")
    assert before.day == datetime.fromtimestamp(midnight / 1000, UTC).date().isoformat()
    await pass_time(room, 60_000)
    after = await daily.daily_deal(room, "hearts")
    assert date.fromisoformat(after.day) - date.fromisoformat(before.day) == timedelta(days=1)
    await room.admin.change_settings(admin, {"time_zone": "UTC"})
    assert (await daily.daily_deal(room, "hearts")).id == after.id
    for day in (date.fromisoformat(after.day) + timedelta(days=1), date(2000, 1, 1)):
        with pytest.raises(DesteError, match="Choose today"):
            await daily.daily_deal(room, "hearts", day)
    with pytest.raises(DesteError, match="no time zone"):
        await room.admin.change_settings(admin, {"time_zone": "../../etc"})


@pytest.mark.parametrize("game", ["pisti", "hearts"])
async def test_a_hand_shows_where_each_holder_parted_from_you(room, game):
    night = await Night.make(room, 0, "solo", game, rules={"hands": 2})
    you, twin, other = [await guest(room) for _ in range(3)]
    dealt = []

    def noting(view):
        dealt.extend([view] if view.hand_number == 2 else [])
        return view.legal[: view.pick]

    await played(night, you, noting)
    await played(night, twin, lambda view: view.legal[: view.pick][::-1])
    await played(night, other, lambda view: last_legal(view) if view.hand_number == 2 else view.legal[: view.pick])
    event = await lookup.find(room, night.id)
    found = await comparison.compare(room, you, event, Hand(1, 2), None, 0)
    rows = {row["player"]["id"]: row for row in found["holders"]}
    assert (found["count"], found["base"]["yours"], len(set(found["cards"]))) == (
        3,
        True,
        24 if game == "pisti" else 13,
    )
    assert set(dealt[0].hand) <= set(found["cards"])
    assert rows[twin.id]["parted"] is None
    assert rows[you.id]["margin"] == (await night.seen(you))["you"]["result"]["hands"][1]
    parted = rows[other.id]["parted"]
    assert (parted["choice"], parted["same_position"]) == (1, True)
    assert sorted(last_legal(dealt[0])) == parted["action"].split()
    first_hand = await comparison.compare(room, you, event, Hand(1, 1), None, 0)
    assert [row["parted"] for row in first_hand["holders"]] == [None] * 3
