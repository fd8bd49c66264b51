"""The queue of reviews, and the progress and puzzles that come of finished matches."""

import asyncio

import pytest

from deste.bots import warm_up
from deste.bots.puzzle_stock import stock
from deste.errors import DesteError
from deste.room.analysis import background_reviews, hints, jobs, progress, puzzles, reviews
from deste.room.analysis.puzzles import Wish
from deste.room.events import organising
from deste.store import players
from deste.tables.commands import Act, Ready
from tests.support.events import Night, play_by_hand
from tests.support.room import Tab, guest, move, pass_time, running, started, until


class StandInWorkers:
    """Does jobs in this process, in the order asked, each only when the test allows."""

    def __init__(self, allowed=10**6):
        self.allowed, self.done = asyncio.Semaphore(allowed), []

    def wake(self):
        pass

    async def run(self, _priority, job, *args):
        await self.allowed.acquire()
        await asyncio.sleep(0)
        self.done.append(job)
        return job(*args)


@pytest.fixture(scope="module")
def compiled():
    """Before any room runs, whose event loop the compiler would hold up."""
    warm_up("pisti")


@pytest.fixture
async def room(new_database, compiled):
    async with running(new_database()) as room:
        room.workers, room.background_reviews.share = StandInWorkers(), 1
        yield room


async def badly_played(room):
    """The table's id, and the player in seat 0. Everyone avoids a capture whenever they can."""
    live = await started(room)
    while live.table.status != "over":
        table = live.table
        seat = table.match.to_act[0]
        view = table.match.view(seat)
        card = min(view.legal, key=lambda card: card[0] != "J" if view.top is None else card[0] == view.top[0])
        await room.commits.submit(live, Act(table.turns[seat], card), table.seats[seat].player)
    return live.id, await room.accounts.find(live.table.seats[0].player)


async def finished(room, table_id, seat):
    return (await room.reviews.status(None, table_id, seat))["status"] == "done"


async def test_one_askers_many_reviews_do_not_hold_up_anothers(room):
    tables = [(await badly_played(room))[0] for _ in range(3)]
    room.workers = StandInWorkers(0)
    for table_id in tables:
        for seat in (0, 1):
            await room.reviews.request(None, "greedy", table_id, seat)
    await room.reviews.request(None, "modest", tables[-1], 1)
    # Enough for two reviews of 18 choices, taking turns, and too few for three.
    for _ in range(50):
        room.workers.allowed.release()
    await until(lambda: len(room.workers.done) == 50)
    assert [await finished(room, table_id, 1) for table_id in tables] == [False, False, True]


async def test_only_its_asker_cancels_a_review_and_may_ask_again(room, monkeypatch):
    table_id, ana = await badly_played(room)
    room.workers = StandInWorkers(3)
    await room.reviews.request(ana, "here", table_id, 0)
    await until(lambda: len(room.workers.done) == 3)
    assert (await room.reviews.cancel(await guest(room), "here", table_id, 0))["status"] == "running"
    monkeypatch.setattr(reviews, "MOST_OF_ONE_ASKER", 1)
    with pytest.raises(DesteError, match="cannot answer"):
        await room.reviews.request(ana, "here", table_id, 1)
    for _ in range(2):
        assert (await room.reviews.cancel(ana, "here", table_id, 0))["status"] == "none"
    assert (await room.reviews.request(ana, "here", table_id, 0))["status"] == "queued"


async def test_progress_follows_by_itself_and_is_downloaded_and_deleted_with_its_player(room):
    table_id, ana = await badly_played(room)
    assert await progress.of_player(room, ana) == {"waiting": 1, "series": []}
    await room.background_reviews.catch_up()
    await room.reviews.request(ana, "here", table_id, 0)
    await until(lambda: not room.reviews._asked)
    review = (await room.reviews.status(ana, table_id, 0))["review"]
    (series,) = (await progress.of_player(room, ana))["series"]
    assert [(hand["loss"], hand["mean"]) for hand in series["hands"]] == [(review["total_loss"], None)]
    assert series["levels"]["easy"] > series["levels"]["normal"] > series["levels"]["expert"]
    assert 1 <= len(series["themes"]) <= 2

    assert (await room.profiles.export(ana))["progress"][0]["losses"] == [review["total_loss"]]
    await room.database.write(players.erase, ana.id)
    assert await room.database.read(progress.for_download, ana.id) == {"progress": [], "puzzles": []}


async def test_a_player_deleted_during_the_match_and_a_share_of_nothing_leave_no_progress(room):
    live = await started(room)
    gone, stays = live.table.players
    await move(room, live, 47)
    await room.database.write(players.change, gone, name=None)
    await move(room, live)
    room.background_reviews.share = 0
    _, ana = await badly_played(room)
    rows = [(await room.database.read(progress.for_download, each))["progress"] for each in (gone, stays, ana.id)]
    assert list(map(len, rows)) == [0, 1, 0]


async def test_what_a_players_program_chose_is_not_their_progress(room):
    live = await started(room)
    await room.commits.submit(live, Ready(program=True), live.table.players[0])
    await move(room, live, 48)
    rows = [(await room.database.read(progress.for_download, each))["progress"] for each in live.table.players]
    assert list(map(len, rows)) == [0, 1]


async def test_a_hand_in_which_the_clock_chose_is_not_counted(room):
    live = await started(room, turn_seconds=30)
    late = live.table.seats[live.table.match.to_act[0]].player
    await Tab.open(room, live, late)
    await pass_time(room, 40_000)
    await until(lambda: sum(live.table.turns))
    await move(room, live, 48 - sum(live.table.turns))
    await room.background_reviews.catch_up()
    for player in live.table.players:
        found = await progress.of_player(room, await room.accounts.find(player))
        assert (found["waiting"], len(found["series"])) == (0, player != late)


async def test_an_events_open_decks_give_no_hint_and_wait_for_its_close(room):
    night = await Night.make(room, format="solo", rounds=1, rules={"hands": 1})
    ana = await guest(room)
    live = await night.table(ana)
    with pytest.raises(DesteError, match="Hints are only"):
        await hints.hint(room, ana, live.id)
    await play_by_hand(room, live)
    with pytest.raises(DesteError) as refusal:
        await room.reviews.request(await guest(room), "here", live.id, 0)
    assert refusal.value.code == "event_in_progress"
    await room.background_reviews.catch_up()
    assert await progress.of_player(room, ana) == {"waiting": 1, "series": []}

    await organising.close(room, night.organiser, night.id)
    await pass_time(room, background_reviews.RETRY_MS + 1000)
    await room.background_reviews.catch_up()
    assert len((await progress.of_player(room, ana))["series"]) == 1


async def test_background_reviews_rest_so_as_to_keep_to_their_share(room, monkeypatch):
    rests = []

    class Resting:
        @staticmethod
        async def sleep(seconds):
            rests.append(seconds)

    await badly_played(room)
    monkeypatch.setattr(background_reviews, "asyncio", Resting)
    monkeypatch.setattr(jobs, "timed", lambda job, *args: (job(*args), 1.0))
    room.background_reviews.share = 0.2
    await room.background_reviews.catch_up()
    assert rests == [4.0] * len(room.workers.done) != []


def test_the_interval_is_wide_for_few_hands_and_absent_for_fewer():
    assert progress.average([1, 9])["mean"] is None
    assert progress.average([4, 6, 8]) == {"mean": 6, "low": 1.03, "high": 10.97}
    assert progress.average([4, 8] * 10) == {"mean": 6, "low": 5.04, "high": 6.96}


async def test_an_own_mistake_is_nobody_elses_and_returns_until_it_is_solved(room):
    for _ in range(5):
        _, ana = await badly_played(room)
        await room.background_reviews.catch_up()
        if own := (await room.profiles.export(ana))["puzzles"]:
            break
    first = await puzzles.next_puzzle(room, ana, "pisti", Wish())
    assert (first["own"], first["own_left"]) == (True, len(own))
    wrong = next(iter(next(each for each in own if each["question"] == first["question"])["losses"]))
    with pytest.raises(DesteError, match="no such puzzle"):
        await puzzles.answer(room, await guest(room), "pisti", first["id"], wrong)
    verdict = await puzzles.answer(room, ana, "pisti", first["id"], wrong)
    assert (verdict["right"], verdict["loss"] >= 1, bool(verdict["reason"]["text"])) == (False, True, True)

    met = []
    while (puzzle := await puzzles.next_puzzle(room, ana, "pisti", Wish()))["own"]:
        met.append(puzzle["id"])
        answers = next(each for each in own if each["question"] == puzzle["question"])["answers"]
        assert (await puzzles.answer(room, ana, "pisti", puzzle["id"], answers[0]))["right"]
    assert first["id"] not in met
    await pass_time(room, puzzles.RETURN_MS + 1000)
    assert (await puzzles.next_puzzle(room, ana, "pisti", Wish()))["id"] == first["id"]
    assert (await puzzles.answer(room, ana, "pisti", first["id"], verdict["answers"][0]))["right"]
    assert (await puzzles.next_puzzle(room, ana, "pisti", Wish(own=True)))["question"] is None


async def test_the_stock_is_served_by_theme_and_difficulty_without_its_answers(room):
    fitting = [puzzle for puzzle in stock("hearts") if (puzzle.theme, puzzle.difficulty) == ("queen", 3)]
    served = [await puzzles.next_puzzle(room, None, "hearts", Wish("queen", 3, seen=n)) for n in range(len(fitting))]
    assert len({puzzle["id"] for puzzle in served}) == len(fitting) > 5
    assert {(each["question"]["theme"], each["question"]["difficulty"]) for each in served} == {("queen", 3)}
    assert not {"answers", "losses", "reason"} & {*served[0], *served[0]["question"]}
    for game, puzzle_id, action, code in [
        ("hearts", served[0]["id"], "ZZ", "not_a_choice"),
        ("hearts", "-1", "2C", "puzzle_not_found"),
        ("chess", "0", "2C", "puzzle_not_found"),
    ]:
        with pytest.raises(DesteError) as refusal:
            await puzzles.answer(room, None, game, puzzle_id, action)
        assert refusal.value.code == code
