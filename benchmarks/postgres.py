"""What a move costs a durable PostgreSQL, with two servers and each table's players on different ones."""

import argparse
from contextlib import suppress
from typing import NamedTuple

import psutil
import psycopg
import uvloop

from benchmarks.load.contenders import serving
from benchmarks.load.processes import allow_many_files, postmaster_of, take_cores
from tests.support.postgres import Postgres

_WRITTEN = """
    SELECT (pg_current_wal_lsn() - '0/0')::float8, pg_snapshot_xmax(pg_current_snapshot())::text::float8,
        pg_database_size(current_database())::float8
"""


class Usage(NamedTuple):
    cpu_seconds: float
    wal_bytes: float
    commits: float
    stored_bytes: float


def usage(postmaster: psutil.Process, url: str) -> Usage:
    cpu_seconds = sum(postmaster.cpu_times()[:4])
    for child in postmaster.children():
        with suppress(psutil.NoSuchProcess):
            cpu_seconds += sum(child.cpu_times()[:2])
    with psycopg.connect(url) as conn:
        return Usage(cpu_seconds, *conn.execute(_WRITTEN).fetchall()[0])


async def run(options: argparse.Namespace) -> None:
    core = take_cores()
    allow_many_files()
    # PostgreSQL shares this process's core, and both servers have the other.
    with Postgres(durable=True) as postgres:
        url = postgres.new_database()
        postmaster = postmaster_of(postgres)
        with serving("deste", core, database_url=url) as load, serving("deste", core, database_url=url) as other:
            await other.until(other.server.listening)
            load.ports[1] = other.server.port
            await load.grow(options.tables)
            print(
                f"{options.tables:,} tables. The costs are for one move, with its share of opening and ending matches."
            )
            for rate in options.rate:
                # The step would do this itself, and its moves would be counted here.
                await load.spread()
                before, other_before = usage(postmaster, url), other.server.cpu_seconds()
                step = await load.step(rate, options.seconds)
                after, other_us = usage(postmaster, url), (other.server.cpu_seconds() - other_before) * 1e6 / step.moves
                cost = Usage(*((new - old) / step.moves for old, new in zip(before, after, strict=True)))
                print(
                    f"{rate:>7,.0f} moves/s  p50 {step.p50_ms:5.1f} ms  p99 {step.p99_ms:6.1f} ms  "
                    f"PostgreSQL {cost.cpu_seconds * 1e6:4.0f} µs of CPU, {cost.commits:.2f} commits, "
                    f"{cost.wal_bytes:4.0f} B of WAL, {cost.stored_bytes:3.0f} B stored  "
                    f"servers {step.server_us_a_move + other_us:4.0f} µs{'' if step.kept_up else '  fell behind'}",
                    flush=True,
                )


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench postgres", description=__doc__)
    parser.add_argument("--tables", type=int, default=2000, help="tables in play at once (2000)")
    parser.add_argument("--rate", nargs="+", type=float, default=[500, 1000, 2000], help="moves a second")
    parser.add_argument("--seconds", type=float, default=10, help="how long each load is held (10)")
    uvloop.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
