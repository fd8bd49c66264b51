"""What each mechanism that exists only for speed buys: the same load with all of them, and then without each."""

import argparse
import timeit

import uvloop

from benchmarks.load.contenders import serving
from benchmarks.load.processes import allow_many_files, take_cores
from benchmarks.load.without import MECHANISMS
from deste.tables import snapshot
from deste.tables.fold import history
from tests.support.pure_table import PureTable

SECONDS_A_MOVE = 4


def snapshots() -> None:
    pure = PureTable(4, game="hearts", seat_draw=False)
    while pure.table.seq < 300:
        pure.play()
    stored = snapshot.dump(pure.table)
    folding = timeit.timeit(lambda: list(history("t", pure.log)), number=20) / 20
    loading = timeit.timeit(lambda: snapshot.load(stored), number=2000) / 2000
    print(f"Hearts after 300 entries: {folding * 1e6:,.0f} µs from its log, {loading * 1e6:,.0f} µs from a snapshot")


async def run(options: argparse.Namespace) -> None:
    core = take_cores()
    allow_many_files()
    for name in (None, *MECHANISMS):
        module = ("benchmarks.load.without", name) if name else ("deste",)
        with serving("deste", core, module=module) as load:
            await load.grow(options.tables)
            step = await load.step(options.tables / SECONDS_A_MOVE, options.seconds)
            print(f"{f'without {name}' if name else 'with all':21}{step}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench mechanisms", description=__doc__)
    parser.add_argument("--tables", type=int, default=5000, help="each moves every 4 s (5000)")
    parser.add_argument("--seconds", type=float, default=15, help="how long each load is held (15)")
    options = parser.parse_args()
    snapshots()
    uvloop.run(run(options))


if __name__ == "__main__":
    main()
