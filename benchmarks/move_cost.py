"""The server's CPU a move, flat out: beside a released version on SQLite, and on PostgreSQL beside SQLite."""

import argparse
from contextlib import ExitStack
from statistics import median

import uvloop

from benchmarks import released
from benchmarks.load.contenders import serving
from benchmarks.load.processes import allow_many_files, take_cores
from tests.support.postgres import Postgres


async def run(options: argparse.Namespace) -> None:
    core = take_cores()
    allow_many_files()
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(durable=True))
        loads = {
            released.COMMIT: stack.enter_context(serving("deste", core, source=released.source())),
            "SQLite": stack.enter_context(serving("deste", core)),
            "PostgreSQL": stack.enter_context(serving("deste", core, database_url=postgres.new_database())),
        }
        for load in loads.values():
            await load.grow(options.tables)
        costs = []
        # They take turns, so that a change in the machine's speed falls on all of them.
        for _ in range(options.runs):
            costs.append([await load.flat_out() for load in loads.values()])
            print("  ".join(f"{name} {cost:4.0f} µs" for name, cost in zip(loads, costs[-1], strict=True)), flush=True)
    for what, ratios in (
        (f"SQLite against {released.COMMIT}", [now / then for then, now, _ in costs]),
        ("PostgreSQL against SQLite", [other / now for _, now, other in costs]),
    ):
        print(f"{what}: {median(ratios):.2f} times the CPU a move ({min(ratios):.2f} to {max(ratios):.2f})")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench move_cost", description=__doc__)
    parser.add_argument("--tables", type=int, default=1000, help="each plays one hand a run (1000)")
    parser.add_argument("--runs", type=int, default=5, help="the ratios are their medians (5)")
    uvloop.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
