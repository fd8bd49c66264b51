"""A brief run of the fault harness on each database, and proof that its audit finds what it looks for."""

import asyncio
import copy
import json

import pytest

from benchmarks.chaos import harness
from benchmarks.chaos.audit import audit
from benchmarks.chaos.evidence import Outage
from deste.tables import snapshot
from deste.tables.fold import history


def run(folder, faults, servers):
    return asyncio.run(harness.run(folder, faults, servers=servers, tables=8, seed=7))


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return run(tmp_path_factory.mktemp("faults"), ["kill", "fill_disk", "freeze"], servers=1)


def check(report, outages):
    assert report.problems == []
    assert len(report.seen.standings) >= harness.EVENTS
    assert len(report.seen.outages) == outages
    assert "database_unavailable" in {code for code, _ in report.seen.refusals}
    assert sum(bool(outcome["ratings"]) for outcome in report.stored.outcomes.values()) >= 3


def test_one_server_on_sqlite_is_killed_frozen_and_out_of_disk(report):
    check(report, outages=3)


def test_servers_on_postgresql_are_killed_and_frozen_and_it_restarts(tmp_path):
    report = run(tmp_path, ["kill", "restart_postgres", "freeze"], servers=2)
    check(report, outages=1)
    assert [len(seconds) for seconds in report.takeovers.values()] == [1, 1]


def lose_the_last_move(seen, stored, table):
    stored.logs[table].pop()


def lose_a_move_in_the_middle(seen, stored, table):
    del stored.logs[table][20]


def lose_the_table(seen, stored, table):
    del stored.logs[table]


def play_a_move_twice(seen, stored, table):
    entries = [entry for _, entry in stored.logs[table]]
    stored.logs[table] = list(enumerate([*entries[:21], *entries[20:]]))


def show_another_move(seen, stored, table):
    seen.states[table] = {state._replace(events=0) if state.seq == 20 else state for state in seen.states[table]}


def make_moves_that_nobody_sent(seen, stored, table):
    seen.sent[table] = {(seat, turn + 1, cards) for seat, turn, cards in seen.sent[table]}


def store_other_scores(seen, stored, table):
    stored.outcomes[table]["scores"][0] += 1


def leave_a_match_unrated(seen, stored, table):
    stored.outcomes[table]["ratings"] = None


def rate_a_match_twice(seen, stored, table):
    key, (mu, matches) = stored.ratings.popitem()
    stored.ratings[key] = (mu, matches + 1)


def lose_a_rating_change(seen, stored, table):
    key, (mu, matches) = stored.ratings.popitem()
    stored.ratings[key] = (mu + 1, matches)


def count_a_match_twice(seen, stored, table):
    stored.matches_played.update([next(iter(stored.matches_played))])


def run_a_clock_through_an_outage(seen, stored, table):
    _, entry = next(row for row in stored.logs[table] if row[1]["t"] == "act")
    entry["by"] = "clock"
    seen.outages.append(Outage(entry["at"] - 5000, entry["at"] - 1000))


def keep_a_snapshot_of_another_position(seen, stored, table):
    *_, (_, earlier, _) = history(table, [json.dumps(entry) for _, entry in stored.logs[table][:20]])
    stored.snapshots[table] = (20, snapshot.dump(earlier))


def lose_an_entry(seen, stored, table):
    next(iter(seen.standings.values())).pop()


def pair_a_round_twice(seen, stored, table):
    stored.logs["again"] = next(
        log for log in stored.logs.values() if log[0][1].get("arranged") and "player" in str(log[0])
    )


def count_an_events_result_twice(seen, stored, table):
    next(row for rows in seen.standings.values() for row in rows if row["points"])["points"] *= 2


def refuse_unclearly(seen, stored, table):
    seen.refusal({"code": "server_error", "message": "Something went wrong on the server."})


@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        (lose_the_last_move, "lost"),
        (lose_a_move_in_the_middle, "gap"),
        (lose_the_table, "gap"),
        (play_a_move_twice, "replay"),
        (show_another_move, "changed"),
        (make_moves_that_nobody_sent, "unsent"),
        (store_other_scores, "result"),
        (leave_a_match_unrated, "rated"),
        (rate_a_match_twice, "rated"),
        (lose_a_rating_change, "rated"),
        (count_a_match_twice, "counted"),
        (run_a_clock_through_an_outage, "clock"),
        (keep_a_snapshot_of_another_position, "snapshot"),
        (lose_an_entry, "entry"),
        (pair_a_round_twice, "paired"),
        (count_an_events_result_twice, "standings"),
        (refuse_unclearly, "refusal"),
    ],
)
def test_the_audit_finds_it_if_the_server_were_to(report, spoil, kind):
    seen, stored = copy.deepcopy((report.seen, report.stored))
    table = next(table for table, results in seen.results.items() if results[0]["ratings"] and seen.sent[table])
    spoil(seen, stored, table)
    assert kind in {problem.partition(":")[0] for problem in audit(seen, stored)}
