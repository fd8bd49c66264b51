"""The replay of Hearts to 1,000: what its page waits for, and what fetching all of it does to other tables' moves."""

import argparse
import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import httpx

from benchmarks import released
from tests.support.server import Server
from tests.support.sockets import play

LONG_MATCH = {"game": "hearts", "rules": {"target": 1000}, "seat_draw": False, "turn_seconds": 0}
FETCHES = 5


def fetch(url: str) -> tuple[float, int]:
    """Seconds, and compressed bytes. They are not unpacked, which would slow this process's own moves."""
    with httpx.Client(timeout=120, trust_env=False) as client:
        started = time.perf_counter()
        with client.stream("GET", url) as response:
            size = sum(map(len, response.raise_for_status().iter_raw()))
        return time.perf_counter() - started, size


def report_moves(server: Server, label: str, url: str | None) -> None:
    """Moves at another table, twenty a second, while the address is fetched again and again."""
    rules = {"target": 1000}
    _, sockets = server.start_match(server.guest(), server.guest(), rules=rules, turn_seconds=0)
    waits = []
    with ThreadPoolExecutor(1) as pool:
        fetches = [pool.submit(fetch, url) if url else pool.submit(time.sleep, 1) for _ in range(FETCHES)]
        while not fetches[-1].done():
            started = time.perf_counter()
            play(*sockets, moves=1)
            waits.append(1000 * (time.perf_counter() - started))
            time.sleep(0.05)
    print(f"  a move {label}: median {statistics.median(waits):.1f} ms, slowest {max(waits):.0f} ms of {len(waits)}")


def measure(server: Server, by_hand: bool) -> None:
    table, sockets = server.start_match(server.guest(), seats=["me", *["easy"] * 3], **LONG_MATCH)
    hands = len(play(*sockets)["view"]["sheet"])
    whole = f"{server.url}/api/tables/{table}/replay"
    parts = {f"all {hands} hands": f"{whole}?seat=0"}
    if by_hand:
        parts |= {"the outline": f"{whole}/hands", "the first hand": f"{whole}/hands/1?seat=0"}
        parts |= {"the last hand": f"{whole}/hands/{hands}?seat=0"}
    for label, url in parts.items():
        seconds, size = min(fetch(url) for _ in range(3))
        print(f"  {label}: {1000 * seconds:.0f} ms, {size / 1000:.0f} KB compressed")
    report_moves(server, "in a quiet room", None)
    report_moves(server, "while all hands are fetched", f"{whole}?seat=0")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    versions = {"Today": {}, f"At {released.COMMIT}": {"PYTHONPATH": str(released.source())}}
    for name, environment in versions.items():
        print(name, flush=True)
        with (
            tempfile.TemporaryDirectory() as folder,
            patch.dict(os.environ, environment),
            Server(f"sqlite:///{folder}/room.db") as server,
        ):
            measure(server, by_hand=not environment)


if __name__ == "__main__":
    main()
