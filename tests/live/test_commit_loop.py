"""Every command goes one way: it is decided in order, committed, and only then shown."""

import asyncio

import pytest

from deste.errors import DesteError, Refusal
from deste.live.loading import read_log
from deste.live.spectators import AT_ONCE
from deste.store.errors import Unavailable
from deste.tables import timing
from deste.tables.commands import Close, DoDue
from tests.support.room import Tab, first_legal, move, pass_time, running, started, until


@pytest.fixture
async def room(new_database):
    async with running(new_database()) as opened:
        yield opened


async def outcomes(*futures):
    answers = await asyncio.gather(*futures, return_exceptions=True)
    return [answer.code if isinstance(answer, DesteError) else answer for answer in answers]


async def test_nobody_sees_a_move_before_it_is_committed(room, monkeypatch):
    live = await started(room)
    tab, append, seen_at_commit = await Tab.open(room, live), room.database.append, []

    async def watched(appends):
        won = await append(appends)
        seen_at_commit.append((tab.messages[-1]["seq"], live.table.seq))
        return won

    monkeypatch.setattr(room.database, "append", watched)
    await move(room, live)
    assert (seen_at_commit, tab.messages[-1]["seq"]) == ([(3, 3)], 4)


@pytest.mark.parametrize("tap_first", [True, False])
async def test_a_tap_racing_the_clock_plays_exactly_one_card(room, tap_first):
    live = await started(room, turn_seconds=30)
    tap = first_legal(live.table)
    clock = (DoDue(timing.next_due(live.table, room.heartbeat.clocks_from), tap[0].action),)
    order = (tap, clock) if tap_first else (clock, tap)
    answers = await outcomes(*(room.commits.submit(live, *command) for command in order))
    assert (answers, live.table.turns) == ([True, False if tap_first else "stale_turn"], (1, 0))


async def test_a_fault_at_one_table_is_reported_and_refuses_no_move_at_another(room):
    faulty, sound = await started(room), await started(room)
    closing = room.commits.submit(faulty, Close("admin"), also=lambda conn: 1 / 0)
    fault, taken = await outcomes(closing, room.commits.submit(sound, *first_legal(sound.table)))
    assert (type(fault), taken, faulty.table.status) == (ZeroDivisionError, True, "playing")
    await move(room, faulty)


async def test_a_refusal_in_the_transaction_reaches_only_its_sender(room):
    live = await started(room)

    def refuse(conn):
        raise Refusal("banned", "You are banned.")

    refused = room.commits.submit(live, Close("admin"), also=refuse)
    assert await outcomes(refused, room.commits.submit(live, *first_legal(live.table))) == ["banned", True]


async def test_a_table_that_cannot_be_shown_keeps_no_other_from_being_shown(room, caplog):
    faulty, sound = await started(room), await started(room)
    broken, tab = await Tab.open(room, faulty), await Tab.open(room, sound)
    broken.send = lambda message: 1 / 0
    moves = [room.commits.submit(live, *first_legal(live.table)) for live in (faulty, sound)]
    assert (await outcomes(*moves), tab.messages[-1]["seq"]) == ([True, True], 4)
    assert "table_fault" in caplog.messages


async def test_a_commit_whose_answer_was_lost_is_found_and_not_made_twice(room, monkeypatch):
    live, append = await started(room), room.database.append
    command = first_legal(live.table)

    async def unanswered(appends):
        await append(appends)
        raise Unavailable("no answer")

    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(room.database, "append", unanswered)
        await room.commits.submit(live, *command)
    assert await outcomes(room.commits.submit(live, *command)) == ["stale_turn"]
    assert (live.table.turns, len(await read_log(room.database, live.id))) == ((1, 0), 5)


async def test_a_finished_match_is_heard_of_once_in_the_transaction_that_ends_it(room):
    heard = []

    def follower(conn, finished):
        heard.append(finished.outcome["scores"])
        assert len(heard) > 1

    room.on_finished.append(follower)
    live = await started(room)
    await move(room, live, 47)
    with pytest.raises(AssertionError):
        await move(room, live)
    assert (await room.registry.get(live.id)).table.status == "playing"
    await move(room, live)
    assert heard == [live.outcome["scores"]] * 2


async def test_a_move_during_the_rest_between_hands_brings_the_next_deadline_forward(room):
    live = await started(room, rules={"target": 1000}, turn_seconds=30)
    await Tab.open(room, live, live.table.players[0])
    await move(room, live, 48)
    rest_ends = live.table.since
    await move(room, live)
    await pass_time(room, 30_000)
    await until(lambda: sum(live.table.turns) == 50)
    assert live.table.at < rest_ends + 30_000


async def test_a_table_whose_people_have_gone_stops_and_leaves_memory(room):
    live = await started(room, people=1, seats=["me", "easy"], turn_seconds=12)
    (ana,) = live.table.players
    room.registry.unwatch(live, await Tab.open(room, live, ana))
    await pass_time(room, 60_000)
    await room.registry.let_go_of_idle()
    assert not room.registry.held
    state = (await Tab.open(room, live, ana)).messages[-1]
    assert (state["turn"], state["ms_left"] > 6000) == (0, True)


async def test_a_server_lets_go_of_a_table_that_is_played_only_on_another(postgres):
    url = postgres.new_database()
    async with running(url) as maker, running(url) as other:
        left_behind = await started(maker)
        used_at = left_behind.used_at
        live = await other.registry.get(left_behind.id)
        await until(lambda: None not in (live.watchers.elsewhere, left_behind.watchers.elsewhere))
        for _ in range(3):
            await move(other, live)
            await until(lambda: left_behind.table.seq == live.table.seq)
        assert left_behind.used_at == used_at
        await pass_time(maker, timing.GRACE_MS)
        await maker.registry.let_go_of_idle()
        await until(lambda: live.watchers.elsewhere is None)


async def test_many_spectators_are_written_to_after_the_players_and_end_on_the_last_move(room):
    live = await started(room)
    player = await Tab.open(room, live, live.table.players[0])
    spectators = [await Tab.open(room, live) for _ in range(20 * AT_ONCE)]
    await move(room, live, 5)
    assert [state["seq"] for state in player.messages] == list(range(3, 9))
    await until(lambda: all(tab.messages[-1]["seq"] == 8 for tab in spectators))
    for tab in spectators:
        shown = [state["seq"] for state in tab.messages]
        assert shown == sorted(set(shown))
