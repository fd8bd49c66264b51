"""How long this disk takes to sync, with nothing else running. Every move waits for that."""

import argparse
import os
import time

from benchmarks.load.contenders import scratch_folder
from benchmarks.load.driver import LIMIT_MS, percentile

#: About what a busy server's commit writes, and as often.
COMMIT, REST_SECONDS, COMMITS_A_FILE = bytes(40_960), 0.008, 100


def sync_times(seconds: float) -> list[float]:
    times: list[float] = []
    with scratch_folder() as folder, (folder / "file").open("wb", buffering=0) as file:
        file.write(COMMIT * COMMITS_A_FILE)
        os.fsync(file)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            os.pwrite(file.fileno(), COMMIT, len(times) % COMMITS_A_FILE * len(COMMIT))
            started = time.perf_counter()
            os.fdatasync(file)
            times.append((time.perf_counter() - started) * 1000)
            time.sleep(REST_SECONDS)
    return times


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench disk", description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="how long to go on (120)")
    times = sync_times(parser.parse_args().seconds)
    stalls = sum(ms > LIMIT_MS for ms in times)
    print(f"{len(times):,} syncs: median {percentile(times, 0.5):.1f} ms, longest {max(times):.0f} ms")
    print(f"{stalls} took over {LIMIT_MS} ms")


if __name__ == "__main__":
    main()
