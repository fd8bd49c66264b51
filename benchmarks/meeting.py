"""Who is here, follows, challenges and records, in a room of 100,000 accounts with 5,000 people present."""

import argparse
import asyncio
import sqlite3
import tempfile
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

from benchmarks.load.processes import allow_many_files
from benchmarks.lobby import REGULAR, grow, report
from deste.room.meeting.people import MOST_FOLLOWED
from deste.runtime.ids import token_hash
from tests.support.server import Player, Server
from tests.support.sockets import play

CHALLENGES = 200
IDLE_SECONDS = 30


def cpu_share(process: psutil.Process) -> float:
    before = sum(process.cpu_times()[:2])
    time.sleep(IDLE_SECONDS)
    return (sum(process.cpu_times()[:2]) - before) / IDLE_SECONDS


def measure(server: Server, people: list[Player], matches: int) -> None:
    regular = people[0]
    for other in people[1 : MOST_FOLLOWED + 1]:
        server.ok("PUT", f"/api/me/follows/{other.id}", regular)
    for number, sender in enumerate(people[-CHALLENGES:]):
        server.ok("POST", "/api/challenges", sender, {"player_id": people[number // 5].id, "game": "pisti"})
    print(f"{server.ok('GET', '/api/here')['count']:,} are here, and {CHALLENGES} challenges are open")
    print(f"The reader follows {MOST_FOLLOWED} and has played {matches // REGULAR:,} matches")
    report(server, "Who is here", ["/api/here"], regular)
    report(server, "Its page", ["/players"], regular)
    report(server, "Followed players", ["/api/me/follows"], regular)
    report(server, "Challenges", ["/api/challenges"], regular)
    report(server, "A profile, with the record", [f"/players/member {number}" for number in range(1, 200)], regular)


async def with_everyone_present(server: Server, people: list[Player], matches: int) -> None:
    process = psutil.Process(server.process.pid)
    empty, memory = await asyncio.to_thread(cpu_share, process), process.memory_info().rss
    async with AsyncExitStack() as sockets:
        for player in people:
            address, headers = (
                f"ws://127.0.0.1:{server.port}/api/me/socket",
                {"Authorization": f"Bearer {player.token}"},
            )
            await sockets.enter_async_context(
                connect(address, additional_headers=headers, proxy=None, ping_interval=None)
            )
        each = (process.memory_info().rss - memory) / len(people) / 1000
        await asyncio.to_thread(measure, server, people, matches)
        full = await asyncio.to_thread(cpu_share, process)
        print(
            f"At rest the server uses {full:.1%} of a core, against {empty:.1%} when empty, and {each:.0f} kB a person"
        )


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench meeting", description=__doc__)
    parser.add_argument("--accounts", type=int, default=100_000)
    parser.add_argument("--matches", type=int, default=200_000)
    parser.add_argument("--present", type=int, default=5000)
    options = parser.parse_args()
    allow_many_files()
    people = [Player(f"p{number:011}", "", f"token-{number}") for number in range(options.present)]
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/room.db") as server:
        play(*server.start_match(server.account(), server.account(), rated=True)[1])
        server.stop()
        grow(Path(folder) / "room.db", options.accounts, options.matches)
        with closing(sqlite3.connect(Path(folder) / "room.db")) as conn, conn:
            sign_in = "INSERT INTO sessions (token_hash, player_id, created_at) VALUES (?, ?, 0)"
            conn.executemany(sign_in, [(token_hash(player.token), player.id) for player in people])
        server.start()
        asyncio.run(with_everyone_present(server, people, options.matches))


if __name__ == "__main__":
    main()
