"""Who holds a seat, who held it first, and tables whose seats are arranged."""

import pytest
from msgspec.structs import replace

from deste.errors import DesteError
from deste.tables import timing
from deste.tables.arranged import Arranged
from deste.tables.commands import Fill, FollowPoints, Join, Leave, NoteRematch, Ready, Remove, Replace, Swap
from deste.tables.decide import MOST_JOINS
from deste.tables.entries import read_first_entry
from deste.tables.opening import rematch
from tests.support.pure_table import POINTS, PureTable


@pytest.mark.parametrize("secret", range(8))
def test_a_bot_keeps_its_persona_through_the_draw_a_takeover_and_a_rematch(secret):
    pure = PureTable(game="hearts", seats=["me", "open", "easy", "random"], secret=secret)
    personas = {seat.level: seat.persona for seat in pure.table.seats if seat.level}
    pure.do(Leave(), "bek")
    pure.wait()
    after = {seat.level: seat.persona for seat in pure.table.seats if seat.level}
    assert (len(set(after.values())), personas.items() < after.items()) == (3, True)
    assert [(seat.level, seat.first) for seat in pure.table.seats if seat.first] == [("normal", "bek")]
    pure.open(rematch(pure.table, "ana", POINTS, 0), "another")
    assert {seat.level: seat.persona for seat in pure.table.seats if seat.level} == after


def test_the_seat_of_someone_who_has_gone_is_handed_to_a_bot_until_they_take_it_back():
    pure = PureTable(turn_seconds=0)
    assert pure.refused(Replace(0), "bek") == "still_here"
    pure.gone = {"ana"}
    assert pure.refused(Replace(0), "can") == "not_seated"
    assert (pure.do(Replace(0), "bek"), pure.do(Replace(0), "bek")) == (["left"], None)
    pure.wait()
    assert pure.refused(Join("can", True)) == "table_full"
    assert (pure.do(Join("ana", True)), pure.table.seat_of("ana"), pure.table.turns) == (["back"], 0, (1, 0))


def test_someone_who_resigns_cannot_take_the_seat_back_and_a_rated_seat_is_never_handed_over():
    pure, rated = PureTable(), PureTable(rated=True)
    pure.do(Leave(), "ana")
    rated.gone = {"ana", "bek"}
    assert (pure.refused(Join("ana", True)), rated.refused(Replace(0), "bek")) == ("table_full", "cannot_be_rated")


def test_a_table_whose_host_went_before_play_starts_with_a_bot():
    pure = PureTable(start=False)
    pure.do(Ready(), "bek")
    pure.gone = {"ana"}
    assert (pure.do(Replace(0), "bek"), pure.table.lineup.host) == (["joined", "deal"], "bek")


@pytest.mark.parametrize("standing_up", [False, True])
def test_someone_who_keeps_changing_seats_stops_only_themselves(standing_up):
    pure = PureTable(1, start=False, rules={"players": 3})
    with pytest.raises(DesteError, match="too often"):
        for number in range(MOST_JOINS + 1):
            pure.do(Join("pest", True, 1 + number % 2))
            if standing_up:
                pure.do(Leave(), "pest")
    for seat in (1, 2):
        pure.do(Remove(seat), "ana")
    pure.do(Join("bek", True))
    pure.do(Fill(2, "easy"), "ana")
    pure.start()
    assert pure.table.status == "playing"


def arranged(seats=("me", "open"), **changes):
    pure = PureTable(1, start=False, seats=seats)
    first = read_first_entry(pure.log[0])
    taken = [replace(seat, player=seat.player or (None if seat.level else "bek")) for seat in first.seats]
    pure.open(replace(first, seats=taken, arranged=replace(Arranged("club", True, 60_000, False), **changes)))
    return pure


def test_an_arranged_table_starts_without_the_absent_and_reaches_its_result_with_nobody_there():
    pure = arranged()
    pure.do(Ready("mine"), "ana")
    assert (pure.wait(), pure.now, pure.table.lineup.shuffle.entropy) == (["deal"], 60_000, ())
    assert [seat.away for seat in pure.table.seats] == [False, True]
    assert pure.do(Ready(), "bek") == ["back"]
    pure.do(Leave(), "ana")
    while pure.due:
        pure.wait()
    assert (pure.table.status, pure.table.players) == ("over", ["ana", "bek"])


def test_an_arranged_table_keeps_its_seats_and_point_values():
    pure = arranged()
    refusals = {pure.refused(command, "ana") for command in (Swap(0, 1), Remove(1), Replace(1), NoteRematch("t"))}
    assert (refusals, pure.do(FollowPoints(9, {"pisti": {"ace": 5}}))) == ({"seats_fixed"}, None)


def test_an_arranged_table_that_pauses_waits_for_its_player_until_they_leave():
    pure = arranged(("me", "easy"), starts_by=None, pauses=True)
    assert (pure.due, pure.table.allows_hints) == (None, False)
    pure.start()
    while pure.due:
        pure.wait()
    assert pure.table.status == "playing"
    pure.do(Leave(), "ana")
    while pure.due:
        pure.wait()
    assert pure.table.status == "over"


def test_a_waiting_table_whose_log_has_grown_too_long_is_closed():
    pure = PureTable(1, start=False)
    pure.table = replace(pure.table, seq=timing.MOST_ENTRIES_WAITING)
    pure.wait()
    assert (pure.table.lineup.reason, pure.due) == ("too_long", None)
