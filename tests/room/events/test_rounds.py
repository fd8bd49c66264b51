import asyncio
from statistics import fmean

import pytest

from deste.errors import DesteError
from deste.room.events import entering, organising, rounds
from deste.room.events.request import FORGOTTEN_MS, WEEK_MS
from deste.room.events.results import BREAK_MS
from deste.room.events.tables import GATHER_MS
from deste.room.moderation import staff_log
from deste.store import transfer
from deste.tables.commands import Ready
from tests.support.events import Night, play_out
from tests.support.room import account, guest, pass_time, running, until


async def refusal(call):
    with pytest.raises(DesteError) as caught:
        await call
    return caught.value.code


def start(night, room=None):
    return rounds.start_round(room or night.room, night.organiser, night.id)


def seated(event):
    return [{seat and seat["id"] for seat in table["seats"]} for table in event["tables"]]


async def test_a_swiss_night_runs_to_its_standings(new_database):
    async with running(new_database()) as room:
        night = await Night.make(room, 5, rounds=2)
        assert [(await night.seen())[key] for key in ("status", "round")] == ["open", 0]
        expected, secrets = dict.fromkeys((player.id for player in night.players), 0), set()
        for number in (1, 2):
            assert await start(night) == number
            assert await refusal(start(night)) == "round_in_play"
            secrets |= {(await night.table(player)).table.setup.secret for player in night.players}
            await night.finish_round()
            for table in (await night.seen())["tables"]:
                for seat, own, other in zip(table["seats"], table["scores"], table["scores"][::-1], strict=True):
                    if seat:
                        expected[seat["id"]] += (own > other) + (own == other) / 2
        event = await night.seen()
        assert (event["status"], len(secrets)) == ("over", 6)
        assert {row["players"][0]["id"]: row["points"] for row in event["standings"]} == expected
        assert await refusal(start(night)) == await refusal(night.enter()) == "event_over"


@pytest.mark.parametrize(("game", "rules", "entrants"), [("pisti", {}, 2), ("hearts", {"hands": 1}, 6)])
async def test_duplicate_tables_share_decks_and_each_seat_is_scored_against_its_holders(room, game, rules, entrants):
    night = await Night.make(room, entrants, "duplicate", game, rules=rules, rounds=2)
    promised = (await night.seen())["commitments"]
    await start(night)
    await night.finish_round()
    event, sign = await night.seen(), -1 if game == "hearts" else 1
    lives = [await room.registry.get(table["id"]) for table in event["tables"]]
    assert [live.table.lineup.shuffle.commitment for live in lives] == [promised[0]] * 2 != [promised[1]] * 2
    margins = [
        [sign * (own - (sum(scores) - own) / (len(scores) - 1)) for own in scores]
        for scores in (table["scores"] for table in event["tables"])
    ]
    expected = {
        seat["id"]: own[number] - fmean(table[number] for table in margins)
        for table, own in zip(event["tables"], margins, strict=True)
        for number, seat in enumerate(table["seats"])
        if seat
    }
    assert {row["players"][0]["id"]: row["points"] for row in event["standings"]} == pytest.approx(expected)


async def test_two_servers_asked_at_once_start_one_round_and_share_its_results(postgres):
    url = postgres.new_database()
    async with running(url) as one, running(url) as other:
        night = await Night.make(one, 8, rounds=2)
        answers = await asyncio.gather(*(start(night, room) for room in (one, other) * 3), return_exceptions=True)
        assert sorted(getattr(answer, "code", "started") for answer in answers) == ["round_in_play"] * 5 + ["started"]
        ids = [table["id"] for table in (await night.seen())["tables"]]
        lives = [(room, await room.registry.get(key)) for room, key in zip((one, other) * 2, ids, strict=True)]
        await asyncio.gather(*(play_out(room, live) for room, live in lives))
        event = await night.seen()
        assert (event["round"], event["tables_left"], sum(row["points"] for row in event["standings"])) == (1, 0, 4)


async def test_a_round_survives_a_restart_and_the_absent_hold_nobody_up(tmp_path):
    url = f"sqlite:///{tmp_path}/room.db"
    async with running(url) as room:
        night = await Night.make(room, 2, rounds=1)
        await start(night)
        table_id = (await night.table(night.players[0])).id
    async with running(url) as night.room:
        await until(lambda: table_id in night.room.registry.held)
        await pass_time(night.room, 60_000)
        await until(lambda: night.room.registry.held[table_id].table.status == "over")
        event = await night.seen()
        assert (event["status"], sum(row["points"] for row in event["standings"])) == ("over", 1)
    assert GATHER_MS < 60_000


async def test_rounds_follow_by_themselves_after_a_break(room):
    night = await Night.make(room, 2, rounds=3, auto_rounds=True)
    assert (await night.seen())["next_round_in_ms"] is None
    await start(night)
    await night.finish_round()
    await rounds.do_what_is_due(room)
    assert (await night.seen())["round"] == 1
    await pass_time(room, BREAK_MS)
    await rounds.do_what_is_due(room)
    assert (await night.seen())["round"] == 2
    await night.finish_round()
    await organising.change(room, night.organiser, night.id, {"auto_rounds": False})
    assert (await night.seen())["next_round_in_ms"] is None
    await organising.change(room, night.organiser, night.id, {"auto_rounds": True})
    await entering.withdraw(room, night.players[0], night.id)
    await pass_time(room, BREAK_MS)
    await rounds.do_what_is_due(room)
    assert [(await night.seen())[key] for key in ("round", "next_round_in_ms")] == [2, None]


async def test_who_withdraws_in_mid_round_is_played_by_the_clock_counts_and_is_not_paired_again(room):
    night = await Night.make(room, 4)
    leaver = night.players[0]
    await start(night)
    await entering.withdraw(room, leaver, night.id)
    assert (await night.table(leaver)).table.seat_of(leaver.id) is None
    await night.finish_round()
    await start(night)
    event = await night.seen(leaver)
    (row,) = [row for row in event["standings"] if row["players"][0]["id"] == leaver.id]
    assert row["rounds"][0] is not None
    assert event["you"] == {"state": "withdrawn", "table": None}
    assert leaver.id not in set.union(*seated(event))
    assert await refusal(night.table(leaver)) == "no_table"


async def test_the_organiser_admits_latecomers_and_removes_entrants(room):
    night = await Night.make(room, 3, late_entry=False)
    unwanted, stranger = night.players[0], await guest(room)
    assert await refusal(entering.remove(room, stranger, night.id, unwanted.id)) == "not_organiser"
    assert await refusal(entering.remove(room, night.organiser, night.id, stranger.id)) == "entrant_not_found"
    await entering.remove(room, night.organiser, night.id, unwanted.id)
    await entering.withdraw(room, unwanted, night.id)
    assert await refusal(night.enter(unwanted)) == "removed_from_event"
    await start(night)
    admitted, ignored = await night.enter(), await night.enter()
    assert [person["id"] for person in (await night.seen(night.organiser))["waiting"]] == [admitted.id, ignored.id]
    await entering.admit(room, night.organiser, night.id, admitted.id)
    await night.finish_round()
    await start(night)
    event = await night.seen()
    assert set.union(*seated(event)) == {admitted.id, *(player.id for player in night.players[1:]), None}
    assert len(event["standings"]) == 3


async def test_what_the_staff_do_in_an_organisers_place_is_logged(room):
    moderator = (await account(room))._replace(moderator=True)
    for standing_in in (False, True):
        night = await Night.make(room, 3)
        who, entrant = moderator if standing_in else night.organiser, night.players[0]
        await entering.remove(room, who, night.id, entrant.id)
        await entering.admit(room, who, night.id, entrant.id)
        await organising.change(room, who, night.id, {"late_entry": False})
        await rounds.start_round(room, who, night.id)
        await organising.close(room, who, night.id)
        await organising.run_again(room, who, night.id)
    entries = (await room.database.read(staff_log.page, None))["entries"][::-1]
    assert [(entry["action"], entry["player"]["id"]) for entry in entries] == [
        *((action, entrant.id) for action in ("remove_entrant", "admit_entrant")),
        *((action, night.organiser.id) for action in ("change_event", "start_round", "close_event", "repeat_event")),
    ]
    assert {(entry["admin"]["id"], entry["details"]["event_id"]) for entry in entries} == {(moderator.id, night.id)}


async def test_partners_sit_across_and_those_who_came_alone_are_paired(room):
    night = await Night.make(room, 2, rules={"players": 4, "partners": True})
    first, second = night.players
    assert await refusal(start(night)) == "too_few_entrants"
    chosen, third, odd = await night.enter(partner=first), await night.enter(), await night.enter()
    assert await refusal(night.enter(odd, partner=first)) == "partner_unavailable"

    async def sides():
        tables = [[seat and seat["id"] for seat in table["seats"]] for table in (await night.seen())["tables"]]
        return {frozenset(seats[side::2]) for seats in tables for side in (0, 1)} - {frozenset([None])}

    await start(night)
    pairs = {frozenset([first.id, chosen.id]), frozenset([second.id, third.id])}
    assert await sides() == {*pairs, frozenset([odd.id, None])}
    await night.finish_round()
    late = await night.enter()
    await start(night)
    assert await sides() == {*pairs, frozenset([odd.id, late.id])}
    assert f"{first.name} & {chosen.name}" in [row["name"] for row in (await night.seen())["standings"]]


async def test_a_table_that_an_administrator_closes_gives_no_points_and_ends_its_round(room):
    night = await Night.make(room, 2)
    await start(night)
    await room.moderation.close_table(night.organiser, (await night.table(night.players[0])).id)
    assert [row["rounds"] for row in (await night.seen())["standings"]] == [[None], [None]]
    assert await start(night) == 2


async def test_a_match_that_ends_after_the_close_does_not_count(room):
    night = await Night.make(room, 4)
    await start(night)
    early, late = [await room.registry.get(table["id"]) for table in (await night.seen())["tables"]]
    await play_out(room, early)
    assert await refusal(organising.close(room, night.players[0], night.id)) == "not_organiser"
    await organising.close(room, night.organiser, night.id)
    await play_out(room, late)
    event = await night.seen()
    assert (event["status"], sum(row["points"] for row in event["standings"])) == ("over", 1)


async def test_a_deleted_player_leaves_the_standings_whole_and_is_not_paired(room):
    night = await Night.make(room, 4)
    await start(night)
    await night.finish_round()
    before = (await night.seen())["standings"]
    await room.accounts.erase(night.players[0])
    await room.accounts.erase(night.organiser)
    after = (await night.seen())["standings"]
    assert [(row["place"], row["points"]) for row in after] == [(row["place"], row["points"]) for row in before]
    assert [row["name"] for row in after].count(None) == 1
    await rounds.start_round(room, (await account(room))._replace(admin=True), night.id)
    assert night.players[0].id not in set.union(*seated(await night.seen()))


async def test_point_values_stay_as_they_were_until_the_event_is_run_again(room):
    closes_at = room.heartbeat.now() + 3600_000
    night = await Night.make(room, 2, closes_at=closes_at, rules={"hands": 2})
    await room.admin.change_settings(night.organiser, {"pisti": {"ace": 7}})
    await start(night)
    live = await night.table(night.players[0])
    await room.commits.submit(live, Ready(), night.players[0].id)
    assert live.table.lineup.rules.ace == 1
    again = {await organising.run_again(room, night.organiser, night.id) for _ in range(2)}
    assert again == {(await night.seen())["next_event"]}
    new = await rounds.lookup.find(room, *again)
    assert (new.rules["ace"], new.rules["hands"], new.closes_at, new.status) == (7, 2, closes_at + WEEK_MS, "open")


async def test_an_event_ends_at_its_time_or_when_it_is_forgotten(room):
    timed, untimed = await Night.make(room, closes_at=room.heartbeat.now() + 5000), await Night.make(room)
    for ms, statuses in ((5000, ["over", "open"]), (FORGOTTEN_MS, ["over", "over"])):
        await pass_time(room, ms)
        await rounds.do_what_is_due(room)
        assert [(await rounds.lookup.find(room, night.id)).status for night in (timed, untimed)] == statuses


async def test_a_full_event_says_its_limit_and_a_solo_one_has_none(room, monkeypatch):
    monkeypatch.setattr(entering, "MAX_ENTRANTS", 3)
    await Night.make(room, 4, "solo")
    night = await Night.make(room, 3)
    await night.enter(night.players[0])
    with pytest.raises(DesteError, match="takes 3 entrants; only a solo one has no limit"):
        await night.enter()
    await entering.withdraw(room, night.players[0], night.id)
    await night.enter()


async def test_a_backup_and_a_copy_carry_an_event_in_mid_round(room, tmp_path, postgres):
    night = await Night.make(room, 4, "duplicate", rounds=1)
    await start(night)
    await play_out(room, await night.table(night.players[0]))
    before, moved = await night.seen(night.players[0]), postgres.new_database()
    transfer.backup(f"sqlite:///{tmp_path}/room.db", tmp_path / "backup.db")
    transfer.copy(f"sqlite:///{tmp_path}/backup.db", moved)
    async with running(moved) as night.room:
        assert await night.seen(night.players[0]) == before
        await night.finish_round()
        assert (await night.seen())["status"] == "over"
