"""One server on one core: ten thousand live tables, a restart under them, and a thousand spectators at one table."""

import argparse
from typing import cast

import uvloop

from benchmarks.load.clients import DesteTable
from benchmarks.load.contenders import serving
from benchmarks.load.driver import Load
from benchmarks.load.net import LoadError
from benchmarks.load.processes import allow_many_files, take_cores
from benchmarks.load.restart import restart
from benchmarks.load.spectators import watching

SECONDS_A_MOVE = 4
#: For the database, the listener and HTTP connections.
SPARE_FILES = 100
WATCHED_MOVES_A_SECOND = 10


async def live_tables(load: Load, most: int, seconds: float) -> None:
    # What the first matches load, such as the rating code, is not a cost of each table.
    await load.grow(1)
    await load.step(100, 1)
    empty = load.server.resident_bytes()
    print(
        f"Live tables, a move every {SECONDS_A_MOVE} s at each. With one table the server holds {empty / 1e6:.0f} MB."
    )
    for tables in (round(most / 10, -2) or 10, most):
        await load.grow(int(tables))
        step = await load.step(tables / SECONDS_A_MOVE, seconds)
        a_table = (load.server.resident_bytes() - empty) / tables
        print(f"{tables:>8,.0f} tables  {a_table / 1000:5.1f} KB a table {step}", flush=True)


async def spectators(load: Load, count: int, seconds: float) -> None:
    await load.grow(1)
    table = cast(DesteTable, load.tables[0])
    print(f"One table\n{0:>8,} spectators {await load.step(WATCHED_MOVES_A_SECOND, seconds)}", flush=True)
    async with watching(load.server.port, table.path, count) as positions:
        print(f"{count:>8,} spectators {await load.step(WATCHED_MOVES_A_SECOND, seconds)}", flush=True)
    if positions != [table.seq] * count:
        raise LoadError("some spectators never saw the last move")


async def run(options: argparse.Namespace) -> None:
    core, files = take_cores(), allow_many_files()
    tables = min(options.tables, (files - SPARE_FILES) // 2)
    if tables < options.tables:
        print(f"A process may open {files:,} files here (ulimit -Hn), which is enough for {tables:,} tables.")
    if tables:
        with serving("deste", core, database_url=options.database) as load:
            await live_tables(load, tables, options.seconds)
            for pages in (False, True):
                await restart(load, pages=pages)
    if options.spectators:
        with serving("deste", core, target=1000, database_url=options.database) as load:
            await spectators(load, options.spectators, options.seconds)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench scale", description=__doc__)
    parser.add_argument("--tables", type=int, default=10_000, help="a tenth of them come first; 0 for none (10000)")
    parser.add_argument("--spectators", type=int, default=1000, help="0 for none (1000)")
    parser.add_argument("--seconds", type=float, default=25, help="how long each load is held (25)")
    parser.add_argument("--database", metavar="URL", help="instead of a new SQLite file beside the code")
    uvloop.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
