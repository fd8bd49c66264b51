"""The table as a pure fold. Time is a number here, so nothing sleeps."""

import json

import pytest

from deste import Match
from deste.errors import DesteError
from deste.tables import timing
from deste.tables.commands import Act, Back, Fill, FollowPoints, Join, Leave, Ready, Remove, Sit, Swap
from deste.tables.entries import read_first_entry
from deste.tables.opening import rematch
from deste.tables.replay import record_of
from tests.support.pure_table import PEOPLE, POINTS, PureTable


def test_play_starts_when_every_seat_is_filled_and_every_person_ready():
    pure = PureTable(1, start=False)
    pure.do(Ready("first"), "ana")
    assert pure.do(Ready("second"), "ana") is None
    assert pure.refused(Act(0, "2C"), "ana") == "not_started"
    pure.do(Join("bek", True, None))
    assert pure.refused(Join("can", True, None)) == "table_full"
    assert pure.table.status == "waiting"
    assert pure.do(Ready(None), "bek") == ["deal"]
    assert pure.table.lineup.shuffle.entropy == ("first",)


def test_first_entropy_stands_after_standing_up():
    pure = PureTable(start=False)
    pure.do(Ready("first"), "bek")
    pure.do(Leave(), "bek")
    pure.do(Join("bek", False, 1))
    pure.start()
    assert pure.table.lineup.shuffle.entropy == ("ana", "first")


def test_only_the_host_arranges_seats_and_only_before_play():
    pure = PureTable(start=False, rules={"players": 4, "partners": True})
    assert pure.refused(Remove(0), "bek") == pure.refused(Fill(2, "easy"), None) == "not_host"
    assert pure.refused(Fill(1, "easy"), "ana") == "seat_taken"
    assert pure.refused(Fill(2, "wizard"), "ana") == "unknown_level"
    assert pure.refused(Swap(1, 4), "ana") == "unknown_seat"
    pure.do(Swap(1, 2), "ana")
    pure.do(Join("bek", False, 3))
    assert [seat.player for seat in pure.table.seats] == ["ana", None, None, "bek"]
    pure.do(Leave(), "ana")
    for seat in range(3):
        pure.do(Fill(seat, "easy"), "bek")
    pure.start()
    assert pure.refused(Remove(0), "bek") == "already_started"


def test_someone_not_ready_a_minute_after_a_listed_table_fills_loses_the_seat():
    pure = PureTable(1, start=False)
    pure.now = 500_000
    pure.do(Join("bek", False, None))
    pure.now += 30_000
    pure.do(Ready(None), "ana")
    assert pure.wait() == ["unseated"]
    assert (pure.now, pure.table.players, pure.due) == (560_000, ["ana"], None)
    assert PureTable(start=False, listed=False).due is None


def test_two_timeouts_in_a_row_make_a_seat_away_until_its_owner_is_back():
    pure = PureTable(pace="normal")
    assert pure.due == timing.Due(20_000, "clock", 0, pure.table.turns[0])
    assert pure.wait()[:2] == ["timeout", "play"]
    pure.play(1)
    pure.play(0)
    for _ in range(2):
        assert not pure.table.seats[0].away
        pure.play(1)
        events = pure.wait()
    assert events[-1] == "away"
    pure.play(1)
    assert pure.due.at == pure.table.since + timing.BOT_PAUSE_MS["normal"]
    assert pure.do(Back(), "ana") == ["back"]
    assert pure.due.at == pure.table.since + 20_000


def test_a_click_that_the_clock_beat_plays_nothing():
    pure = PureTable()
    pure.wait()
    pure.play(1)
    assert pure.refused(Act(0, pure.choice(0)), "ana") == "stale_turn"


def test_an_unrated_table_pauses_while_everyone_is_away_and_gives_a_whole_turn_back():
    pure = PureTable()
    for _ in range(4):
        pure.wait()
    assert pure.due is None
    pure.now += 10**8
    pure.do(Back(), "ana")
    assert pure.due == timing.Due(pure.now + 20_000, "clock", 0, pure.table.turns[0])


def test_an_outage_starts_the_clock_again_and_one_pass_does_not():
    pure = PureTable(4, game="hearts", seat_draw=False)
    pure.now = 15_000
    pure.play(2)
    assert timing.clocks(pure.table, 0) == {0: 20_000, 1: 20_000, 3: 20_000}
    assert timing.clocks(pure.table, 90_000)[0] == 110_000


def test_a_bot_takes_over_from_someone_who_leaves_and_the_last_to_leave_closes_the_table():
    pure = PureTable()
    pure.do(Leave(), "ana")
    assert pure.due.kind == "bot"
    assert not pure.table.allows_hints
    assert pure.refused(Act(0, "2C"), "ana") == "not_seated"
    pure.do(Leave(), "bek")
    assert (pure.table.status, pure.table.lineup.reason, pure.due) == ("closed", "abandoned", None)


def test_a_rated_match_reaches_its_result_with_nobody_there():
    pure = PureTable(rated=True)
    pure.do(Leave(), "ana")
    while pure.due:
        pure.wait()
    assert pure.table.status == "over"
    assert {seat.player: bool(seat.forfeited) for seat in pure.table.seats} == {"ana": True, "bek": False}


@pytest.mark.parametrize("outage", [False, True])
def test_two_minutes_away_forfeits_a_rated_match_unless_the_room_was_down(outage):
    pure = PureTable(rated=True)
    for _ in range(2):
        pure.wait()
        pure.play(1)
    pure.now += 119_000
    pure.wait()
    assert not pure.table.seats[0].forfeited
    pure.now += 5000
    pure.clocks_from = pure.now - 500 if outage else 0
    pure.do(Back(), pure.table.seats[0].player)
    assert bool(pure.table.seats[0].forfeited) is not outage


@pytest.mark.parametrize("secret", range(6))
def test_the_highest_card_picks_a_seat_and_the_lowest_deals(secret):
    pure = PureTable(4, game="hearts", secret=secret, rules={"target": 1})
    cards = dict(zip(PEOPLE, pure.table.draw.cards, strict=True))
    lowest, *_, highest = sorted(cards, key=lambda player: cards[player].number)
    assert pure.refused(Sit(0), lowest) == "not_your_choice"
    pure.do(Sit(pure.table.seat_of(lowest)), highest)
    assert pure.table.seat_of(highest) == PEOPLE.index(lowest)
    assert pure.table.match.view(None).dealer == pure.table.seat_of(lowest)
    assert pure.table.turns == (0, 0, 0, 0)
    while pure.table.status != "over":
        pure.play()
    assert Match.from_record(record_of("t", pure.log)).result == pure.table.match.result


def test_a_chooser_who_does_not_pick_stays_put():
    pure = PureTable(4, game="hearts", turn_seconds=0)
    pure.wait()
    assert (pure.now, pure.table.status, pure.table.players) == (timing.PICK_MS, "playing", PEOPLE)


def test_rated_seats_are_random_and_nobody_picks():
    tables = [PureTable(4, game="hearts", rated=True, secret=secret) for secret in range(30)]
    assert {pure.table.seat_of("ana") for pure in tables} == {0, 1, 2, 3}
    assert {(pure.table.status, pure.table.chooser, pure.due.kind) for pure in tables} == {("drawing", None, "sit")}


@pytest.mark.parametrize("rated", [False, True])
@pytest.mark.parametrize("secret", range(4))
def test_a_rematch_has_a_new_secret_and_the_other_player_leads(rated, secret):
    pure = PureTable(rated=rated, secret=secret)
    first = pure.table
    pure.open(rematch(first, "bek", POINTS, 0))
    pure.start()
    assert pure.table.seats[pure.table.match.to_act[0]].player != first.seats[first.match.to_act[0]].player
    assert pure.table.setup.secret != first.setup.secret


def test_older_settings_never_undo_newer_point_values():
    pure = PureTable()
    assert pure.do(FollowPoints(2, {"pisti": {"ace": 5, "jack": 1}})) == ["points"]
    assert json.loads(pure.log[-1])["values"] == {"ace": 5}
    assert pure.do(FollowPoints(1, {"pisti": {"ace": 1}})) is None


def test_a_log_from_a_newer_version_is_refused():
    with pytest.raises(DesteError, match="newer"):
        read_first_entry('{"t": "open", "v": 99}')
