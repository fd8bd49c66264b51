"""The table as a pure fold. Time is a number here, so nothing sleeps."""

import pytest
from msgspec.structs import replace

from deste import Match, bot
from deste.errors import DesteError
from deste.room.analysis.replays import record_of
from deste.room.settings import Settings
from deste.tables import commands, snapshot, timing
from deste.tables.fold import apply, fold, open_table
from deste.tables.opening import TableRequest, opening, rematch

SETTINGS = Settings.from_stored(0, {})
PEOPLE = ["ana", "bek", "can", "dil"]


class Bench:
    """A table, its log and a clock that moves when told to."""

    def __init__(self, people=2, *, start=True, secret=0, **request):
        entry = opening(TableRequest(**{"game": "pisti", "pace": "instant"} | request), "ana", False, SETTINGS, 0)
        self.open(entry | {"secret": f"{secret:064x}"})
        for player in PEOPLE[1:people]:
            self.do(commands.join, player, False, None)
        if start:
            self.start()

    def open(self, entry):
        self.now, self.log, self.table = entry["at"], [entry], open_table("t", entry)

    def start(self):
        for player in self.table.players:
            self.do(commands.ready, player, player)

    def append(self, entry):
        entry = entry | {"at": self.now}
        self.table, events = apply(self.table, entry)
        self.log.append(entry)
        assert fold("t", self.log) == self.table
        if self.table.status == "playing":
            assert repr(snapshot.load(snapshot.dump(self.table))) == repr(self.table)
        return [event["type"] for event in events]

    def do(self, command, *args):
        entry = command(self.table, *args)
        return entry and self.append(entry)

    def refused(self, command, *args):
        with pytest.raises(DesteError) as refusal:
            self.do(command, *args)
        return refusal.value.code

    @property
    def due(self):
        return timing.next_due(self.table, 0)

    def choice(self, seat):
        return bot("easy", 0).choose(self.table.match.view(seat))

    def play(self, seat=None):
        seat = self.table.match.to_act[0] if seat is None else seat
        return self.do(commands.act, self.table.seats[seat].player, self.table.turns[seat], self.choice(seat))

    def wait(self):
        due = self.due
        self.now = max(self.now, due.at)
        return self.append(commands.when_due(self.table, due, self.table.match and self.choice(due.seat)))


def test_play_starts_when_every_seat_is_filled_and_every_person_ready():
    bench = Bench(1, start=False)
    bench.do(commands.ready, "ana", "first")
    assert bench.do(commands.ready, "ana", "second") is None
    assert bench.refused(commands.act, "ana", 0, "2C") == "not_started"
    bench.do(commands.join, "bek", True, None)
    assert bench.refused(commands.join, "can", True, None) == "table_full"
    assert bench.table.status == "waiting"
    assert bench.do(commands.ready, "bek", None) == ["deal"]
    assert bench.table.lineup.shuffle.entropy == ("first",)


def test_first_entropy_stands_after_standing_up():
    bench = Bench(start=False)
    bench.do(commands.ready, "bek", "first")
    bench.do(commands.leave, "bek")
    bench.do(commands.join, "bek", False, 1)
    bench.start()
    assert bench.table.lineup.shuffle.entropy == ("ana", "first")


def test_only_the_host_arranges_seats_and_only_before_play():
    bench = Bench(start=False, rules={"players": 4, "partners": True})
    assert bench.refused(commands.remove, "bek", 0) == bench.refused(commands.fill, None, 2, "easy") == "not_host"
    assert bench.refused(commands.fill, "ana", 1, "easy") == "seat_taken"
    assert bench.refused(commands.fill, "ana", 2, "wizard") == "unknown_level"
    assert bench.refused(commands.swap, "ana", 1, 4) == "unknown_seat"
    bench.do(commands.swap, "ana", 1, 2)
    bench.do(commands.join, "bek", False, 3)
    assert [seat.player for seat in bench.table.seats] == ["ana", None, None, "bek"]
    bench.do(commands.leave, "ana")
    for seat in range(3):
        bench.do(commands.fill, "bek", seat, "easy")
    bench.start()
    assert bench.refused(commands.remove, "bek", 0) == "already_started"


def test_seats_cannot_be_rearranged_without_end():
    bench = Bench(1, start=False)
    bench.table = replace(bench.table, seq=commands.MAX_REARRANGING)
    assert bench.refused(commands.swap, "ana", 0, 1) == bench.refused(commands.join, "ana", False, 1) == "rate_limited"


def test_someone_not_ready_a_minute_after_a_listed_table_fills_loses_the_seat():
    bench = Bench(1, start=False)
    bench.now = 500_000
    bench.do(commands.join, "bek", False, None)
    bench.now += 30_000
    bench.do(commands.ready, "ana", None)
    assert bench.wait() == ["unseated"]
    assert (bench.now, bench.table.players, bench.due) == (560_000, ["ana"], None)
    assert Bench(start=False, listed=False).due is None


def test_two_timeouts_in_a_row_make_a_seat_away_until_its_owner_is_back():
    bench = Bench(pace="normal")
    assert bench.due == (20_000, "clock", 0)
    assert bench.wait()[:2] == ["timeout", "play"]
    bench.play(1)
    bench.play(0)
    for _ in range(2):
        assert not bench.table.seats[0].away
        bench.play(1)
        events = bench.wait()
    assert events[-1] == "away"
    bench.play(1)
    assert bench.due.at == bench.table.since + timing.BOT_PAUSE_MS
    assert bench.do(commands.back, "ana") == ["back"]
    assert bench.due.at == bench.table.since + 20_000


def test_a_click_that_the_clock_beat_plays_nothing():
    bench = Bench()
    bench.wait()
    bench.play(1)
    assert bench.refused(commands.act, "ana", 0, bench.choice(0)) == "stale_turn"


def test_an_unrated_table_pauses_while_everyone_is_away_and_gives_a_whole_turn_back():
    bench = Bench()
    for _ in range(4):
        bench.wait()
    assert bench.due is None
    bench.now += 10**8
    bench.do(commands.back, "ana")
    assert bench.due == (bench.now + 20_000, "clock", 0)


def test_an_outage_starts_the_clock_again_and_one_pass_does_not():
    bench = Bench(4, game="hearts", seat_draw=False)
    bench.now = 15_000
    bench.play(2)
    assert timing.clocks(bench.table, 0) == {0: 20_000, 1: 20_000, 3: 20_000}
    assert timing.clocks(bench.table, 90_000)[0] == 110_000


def test_a_bot_takes_over_from_someone_who_leaves_and_the_last_to_leave_closes_the_table():
    bench = Bench()
    bench.do(commands.leave, "ana")
    assert bench.due.kind == "bot"
    assert not bench.table.allows_hints
    assert bench.refused(commands.act, "ana", 0, "2C") == "not_seated"
    bench.do(commands.leave, "bek")
    assert (bench.table.status, bench.table.lineup.reason, bench.due) == ("closed", "abandoned", None)


def test_a_rated_match_reaches_its_result_with_nobody_there():
    bench = Bench(rated=True)
    bench.do(commands.leave, "ana")
    while bench.due:
        bench.wait()
    assert bench.table.status == "over"
    assert {seat.player: bool(seat.forfeited) for seat in bench.table.seats} == {"ana": True, "bek": False}


@pytest.mark.parametrize("outage", [False, True])
def test_two_minutes_away_forfeits_a_rated_match_unless_the_room_was_down(outage):
    bench = Bench(rated=True)
    for _ in range(2):
        bench.wait()
        bench.play(1)
    bench.now += 119_000
    bench.wait()
    assert not bench.table.seats[0].forfeited
    bench.now += 5000
    bench.append({"t": "back", "seat": 0} | ({"from": bench.now - 500} if outage else {}))
    assert bool(bench.table.seats[0].forfeited) is not outage


@pytest.mark.parametrize("secret", range(6))
def test_the_highest_card_picks_a_seat_and_the_lowest_deals(secret):
    bench = Bench(4, game="hearts", secret=secret, rules={"target": 1})
    cards = dict(zip(PEOPLE, bench.table.draw.cards, strict=True))
    lowest, *_, highest = sorted(cards, key=lambda player: cards[player].number)
    assert bench.refused(commands.sit, lowest, 0) == "not_your_choice"
    bench.do(commands.sit, highest, bench.table.seat_of(lowest))
    assert bench.table.seat_of(highest) == PEOPLE.index(lowest)
    assert bench.table.match.view(None).dealer == bench.table.seat_of(lowest)
    assert bench.table.turns == (0, 0, 0, 0)
    while bench.table.status != "over":
        bench.play()
    assert Match.from_record(record_of("t", bench.log)).result == bench.table.match.result


def test_a_chooser_who_does_not_pick_stays_put():
    bench = Bench(4, game="hearts", turn_seconds=0)
    bench.wait()
    assert (bench.now, bench.table.status, bench.table.players) == (timing.PICK_MS, "playing", PEOPLE)


def test_rated_seats_are_random_and_nobody_picks():
    benches = [Bench(4, game="hearts", rated=True, secret=secret) for secret in range(30)]
    assert {bench.table.seat_of("ana") for bench in benches} == {0, 1, 2, 3}
    assert {(bench.table.status, bench.table.chooser, bench.due.kind) for bench in benches} == {
        ("drawing", None, "sit")
    }


@pytest.mark.parametrize("rated", [False, True])
@pytest.mark.parametrize("secret", range(4))
def test_a_rematch_has_a_new_secret_and_the_other_player_leads(rated, secret):
    bench = Bench(rated=rated, secret=secret)
    first = bench.table
    bench.open(rematch(first, "bek", SETTINGS, 0))
    bench.start()
    assert bench.table.seats[bench.table.match.to_act[0]].player != first.seats[first.match.to_act[0]].player
    assert bench.table.setup.secret != first.setup.secret


def test_older_settings_never_undo_newer_point_values():
    bench = Bench()
    assert bench.do(commands.follow_points, 2, {"pisti": {"ace": 5, "jack": 1}}) == ["points"]
    assert bench.log[-1]["values"] == {"ace": 5}
    assert bench.do(commands.follow_points, 1, {"pisti": {"ace": 1}}) is None


def test_a_log_from_a_newer_version_is_refused():
    with pytest.raises(DesteError, match="newer"):
        open_table("t", Bench().log[0] | {"v": 2})
