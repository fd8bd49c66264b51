"""Moves a second on one core: Deste, committing every move to SQLite, against boardgame.io and Colyseus."""

import argparse
import json
import math
import time
from typing import NamedTuple

import uvloop

from benchmarks.load import same_game
from benchmarks.load.contenders import CLIENTS, serving
from benchmarks.load.driver import LIMIT_MS, Load, Step
from benchmarks.load.processes import allow_many_files, take_cores

#: CPU a move is compared at these loads.
COMMON_RATES = (580, 2000)
PROBE_SECONDS = 2
STRIDE = 1.25
#: The search ends when the load that fails is within this factor of the one that passes.
PRECISION = 1.04
GENERATOR_SPENT = 0.9
LOWEST_RATE = 50
#: For each server, so that the whole run ends within ten minutes on a noisy machine too.
SEARCH_SECONDS = 130


class Outcome(NamedTuple):
    common: list[Step]
    best: Step | None
    #: The lowest load that failed.
    beyond: Step | None

    @property
    def rate(self) -> int:
        return round(self.best.rate) if self.best else 0


async def shown(load: Load, rate: float, seconds: float) -> Step:
    step = await load.step(rate, seconds)
    print(f"  {seconds:2.0f} s {step}", flush=True)
    return step


async def attempt(load: Load, rate: float, seconds: float) -> Step:
    """A load has two tries, so that one hiccup of the machine does not end the search."""
    step = await shown(load, rate, seconds)
    return step if step.passed else await shown(load, rate, seconds)


async def search(load: Load, seconds: float) -> Outcome:
    """Raise the load in short steps until it fails, then close in on the limit with long ones."""
    deadline = time.monotonic() + SEARCH_SECONDS
    common = [await shown(load, rate, seconds) for rate in COMMON_RATES]
    rate = float(COMMON_RATES[-1])
    while (await attempt(load, rate, PROBE_SECONDS)).passed:
        rate *= 1.4
    best: Step | None = None
    beyond: Step | None = None
    # Only long steps bound the answer: a short one can fail or pass by chance.
    rate /= STRIDE
    while rate > LOWEST_RATE and time.monotonic() < deadline:
        step = await attempt(load, rate, seconds)
        best, beyond = (step, beyond) if step.passed else (best, step)
        if not (best and beyond):
            rate = rate * STRIDE if best else rate / STRIDE
        elif beyond.rate > best.rate * PRECISION:
            rate = math.sqrt(best.rate * beyond.rate)
        else:
            break
    best = best or max((step for step in common if step.passed), default=None)
    return Outcome(common, best, beyond)


def report(outcomes: dict[str, Outcome]) -> None:
    print(f"\nThe most moves a second with the 99th percentile within {LIMIT_MS} ms, and the server's CPU a move")
    print(f"{'':14}{'moves/s':>8}{'µs there':>10}" + "".join(f"{f'at {rate}/s':>11}" for rate in COMMON_RATES))
    for name, outcome in outcomes.items():
        costs = "".join(f"{step.server_us_a_move:11.0f}" for step in outcome.common)
        print(f"{name:14}{outcome.rate:8,}{outcome.best.server_us_a_move if outcome.best else math.nan:10.0f}{costs}")
    for name, outcome in outcomes.items():
        if name != "deste" and "deste" in outcomes and outcome.rate:
            print(f"Deste makes {outcomes['deste'].rate / outcome.rate:.2f} times the moves of {name}.")
        if outcome.best:
            print(f"At its limit, {name} took up to {outcome.best.next_match_ms:,.0f} ms to begin a new match.")
        if not outcome.beyond or outcome.beyond.rate > outcome.rate * PRECISION + 1:
            print(f"The search for {name} ran out of time, so its limit may be higher.")
        if outcome.beyond and outcome.beyond.generator_busy > max(GENERATOR_SPENT, outcome.beyond.server_busy):
            print(f"The load generator gave out before {name} did: compare CPU a move at the same load instead.")


async def run(options: argparse.Namespace) -> None:
    core = take_cores()
    allow_many_files()
    outcomes: dict[str, Outcome] = {}
    for name in options.only or CLIENTS:
        with serving(name, core, options.target) as load:
            if name != "deste":
                await load.until(load.server.listening)
                same_game.check(name, load.server.port)
            load.at_random = True
            await load.grow(options.tables)
            print(f"{name}: {options.tables:,} tables, process {load.server.process.pid}", flush=True)
            for rate in options.rate or ():
                await shown(load, rate, options.seconds)
            if not options.rate:
                outcomes[name] = await search(load, options.seconds)
    if outcomes:
        report(outcomes)
    if options.json:
        print(json.dumps({"moves_per_second": {name: outcome.rate for name, outcome in outcomes.items()}}))


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench server", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(CLIENTS), help="the servers to run (all)")
    parser.add_argument("--rate", nargs="+", type=float, help="hold these loads instead of searching for the limit")
    parser.add_argument("--seconds", type=float, default=8, help="how long a load is held (8)")
    parser.add_argument("--tables", type=int, default=1000, help="tables in play at once (1000)")
    parser.add_argument("--target", type=int, default=0, help="play matches to this score (0: one hand)")
    parser.add_argument("--json", action="store_true", help="end with the result as one line of JSON")
    uvloop.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
