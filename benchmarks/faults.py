"""Kills, freezes, a full disk and PostgreSQL restarts under tables and events, then an audit of all that they did."""

import argparse
import asyncio
import random
import statistics
import sys
from collections import Counter

from benchmarks.chaos import harness
from benchmarks.load.contenders import scratch_folder

SETUPS = {"sqlite": (1, harness.SQLITE_FAULTS), "postgresql": (3, harness.POSTGRES_FAULTS)}
TAKEOVER_SECONDS = 5
KILLS_TO_EACH_OTHER_FAULT = 10


def describe(report: harness.Report) -> None:
    seen, stored = report.seen, report.stored
    moves = Counter(
        entry.get("by", "person") for log in stored.logs.values() for _, entry in log if entry["t"] == "act"
    )
    rated = sum(bool(outcome["ratings"]) for outcome in stored.outcomes.values())
    refusals = Counter(code for code, _ in seen.refusals.elements())
    print(f"  {len(stored.logs):,} logs, {len(stored.outcomes):,} finished matches, {rated:,} of them rated")
    print(f"  {moves.total():,} moves: " + ", ".join(f"{count:,} by {who}" for who, count in moves.most_common()))
    print(f"  {sum(map(len, seen.states.values())):,} states seen by clients, {seen.cut_sockets:,} sockets cut")
    print(f"  {len(seen.standings):,} events, with {seen.rounds_started.total():,} rounds that a client saw start")
    print(f"  {len(stored.snapshots):,} snapshots")
    print("  refusals: " + ", ".join(f"{count:,} {code}" for code, count in refusals.most_common()))
    for fault, seconds in report.takeovers.items():
        if seconds:
            late = sum(taken > TAKEOVER_SECONDS for taken in seconds)
            print(
                f"  after a {fault}, the last table went on in {statistics.median(seconds):.1f} s (median), "
                f"{max(seconds):.1f} s at most; {late} of {len(seconds)} took over {TAKEOVER_SECONDS} s"
            )
    print(*report.problems[:50], f"  {len(report.problems)} problems", sep="\n", flush=True)


def one_run(database: str, kills: int, options: argparse.Namespace) -> bool:
    servers, others = SETUPS[database]
    faults = ["kill"] * kills + list(others) * max(1, kills // KILLS_TO_EACH_OTHER_FAULT)
    random.Random(options.seed).shuffle(faults)
    print(f"{database}, servers: {servers}, faults: {dict(Counter(faults))}", flush=True)

    def progress(fault: str) -> None:
        print(fault, end=" ", file=sys.stderr, flush=True)

    with scratch_folder() as folder:
        report = asyncio.run(
            harness.run(folder, faults, servers=servers, tables=options.tables, seed=options.seed, progress=progress)
        )
    print(file=sys.stderr)
    describe(report)
    return not report.problems and max(report.takeovers["kill"], default=0) <= TAKEOVER_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench faults", description=__doc__)
    parser.add_argument("--kills", type=int, default=20, help="shared between the databases (20)")
    parser.add_argument("--only", nargs="+", choices=list(SETUPS), default=list(SETUPS), help="the databases (both)")
    parser.add_argument("--tables", type=int, default=24, help="tables in play at once (24)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    passed = [one_run(database, -(-options.kills // len(options.only)), options) for database in options.only]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
