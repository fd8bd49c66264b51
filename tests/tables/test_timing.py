"""Changing the pace, playing out a decided hand, and matches that would never end."""

from msgspec.structs import replace

from deste import Match
from deste.tables import timing
from deste.tables.commands import Finish, FollowPoints, Leave, SetPace, Skip
from deste.tables.replay import record_of
from tests.support.pure_table import PureTable


def test_someone_alone_with_bots_changes_the_pace_and_skips_a_rest():
    pure = PureTable(1, seats=["me", "easy"], pace="normal")
    while pure.table.since <= pure.now:
        pure.play() if pure.table.match.to_act == (0,) else pure.wait()
    assert (pure.do(Skip(), "ana"), pure.table.since, pure.do(Skip(), "ana")) == ([], pure.now, None)
    pure.do(SetPace("instant"), "ana")
    if pure.table.match.to_act == (0,):
        pure.play()
    assert (pure.due.at, pure.due.kind) == (pure.now, "bot")
    assert pure.refused(Skip(), "bek") == "not_seated"


def test_nobody_sets_the_pace_for_other_people():
    pure = PureTable()
    assert pure.refused(SetPace("fast"), "ana") == pure.refused(Skip(), "ana") == "not_alone"


def test_a_decided_hand_is_played_out_at_once_as_ordinary_moves_and_the_next_is_not():
    pure = PureTable(4, game="hearts", seat_draw=False, pace="normal", secret=3)
    game = pure.table.setup.game
    assert pure.refused(Finish(), "ana") == "not_decided"
    while not (able := [seat for seat in range(4) if game.can_finish(pure.table.match.view(seat))]):
        pure.play()
    player, asked_at = pure.table.players[able[-1]], pure.now
    assert (pure.do(Finish(), player), pure.do(Finish(), player)) == ([], None)
    while pure.due.kind == "finish":
        assert pure.wait()[:2] == ["finish", "play"]
    assert (pure.now, pure.table.turns, pure.due.kind) == (asked_at, (14,) * 4, "clock")
    assert Match.from_record(record_of("t", pure.log)).scores == list(pure.table.match.scores)
    assert PureTable().refused(Finish(), "ana") == "not_decided"


def test_a_match_in_which_nobody_can_score_is_closed():
    pure = PureTable(1, seats=["random", "random"], rules={"target": 101})
    pure.do(FollowPoints(1, {"pisti": dict.fromkeys(pure.table.setup.game.points, 0)}))
    while pure.due:
        pure.wait()
    assert (pure.table.status, pure.table.lineup.reason) == ("closed", "too_long")


def test_any_match_is_closed_in_the_end_and_the_host_of_bots_may_close_it_sooner():
    endless, stopped = (PureTable(1, seats=["easy", "easy"]) for _ in range(2))
    endless.table = replace(endless.table, seq=timing.MOST_ENTRIES)
    endless.wait()
    assert stopped.refused(Leave(), "bek") == "not_seated"
    stopped.do(Leave(), "ana")
    assert [pure.table.lineup.reason for pure in (endless, stopped)] == ["too_long", "abandoned"]
