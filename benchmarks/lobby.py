"""The lobby, a leaderboard and a profile in a room of 100,000 accounts and a million finished matches."""

import argparse
import random
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from deste.room.accounts.names import parse_name
from tests.support.server import Player, Server
from tests.support.sockets import play

OPEN_TABLES = 500
REQUESTS = 200
#: The first account has played one match in this many.
REGULAR = 50


def grow(path: Path, accounts: int, matches: int) -> None:
    """Copy the room's one real rated match between many more accounts. None of these pages reads a table's log."""
    chance = random.Random(1)
    ids = [f"p{number:011}" for number in range(accounts)]
    with closing(sqlite3.connect(path)) as conn, conn:
        conn.executescript("PRAGMA synchronous=OFF; PRAGMA journal_mode=OFF; PRAGMA cache_size=-1000000")
        table, summary, outcome, at = conn.execute("SELECT id, summary, outcome, active_at FROM tables").fetchone()
        first, second = (row[0] for row in conn.execute("SELECT player_id FROM seats WHERE table_id = ?", (table,)))
        conn.executemany(
            "INSERT INTO players (id, name, name_key, look_key, guest, admin, muted, banned, created_at) "
            "VALUES (?, ?, ?, ?, 0, 0, 0, 0, 0)",
            ((player, *parse_name(f"member {number}")) for number, player in enumerate(ids)),
        )
        conn.executemany(
            "INSERT INTO ratings VALUES (?, 'pisti', ?, 3, 20)", ((id_, chance.gauss(25, 5)) for id_ in ids)
        )
        copy_stats = "INSERT INTO stats SELECT ?, game, name, total FROM stats WHERE player_id = ?"
        conn.executemany(copy_stats, ((player, first) for player in ids))
        for number in range(matches):
            one, other = chance.sample(ids[1:], 2)
            one = one if number % REGULAR else ids[0]
            table, when = f"{chance.getrandbits(48):012x}", at - 1000 * (matches - number)
            seated = summary.replace(first, one).replace(second, other)
            row = (table, seated, when, when, outcome.replace(str(at), str(when)))
            conn.execute("INSERT INTO tables VALUES (?, 'pisti', 'over', 1, ?, ?, ?, NULL, ?)", row)
            seats = [(table, seat, player, when) for seat, player in enumerate((one, other))]
            conn.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, 'pisti', 1500)", seats)


def report(server: Server, label: str, paths: list[str], reader: Player | None = None) -> None:
    times = []
    for number in range(REQUESTS):
        started = time.perf_counter()
        server.call("GET", paths[number % len(paths)], reader).raise_for_status()
        times.append((time.perf_counter() - started) * 1000)
    median = statistics.median(times)
    print(f"{label:34} first {times[0]:5.1f} ms   median {median:5.1f} ms   slowest {max(times):5.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench lobby", description=__doc__)
    parser.add_argument("--accounts", type=int, default=100_000)
    parser.add_argument("--matches", type=int, default=1_000_000)
    options, chance = parser.parse_args(), random.Random(2)
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/room.db") as server:
        host = server.account()
        play(*server.start_match(host, server.account(), rated=True)[1])
        server.stop()
        grow(Path(folder) / "room.db", options.accounts, options.matches)
        server.start()
        for _ in range(OPEN_TABLES):
            server.create_table(host)
        print(f"{options.accounts:,} accounts, {options.matches:,} finished matches, {OPEN_TABLES} open tables")
        report(server, "Lobby", ["/api/tables"])
        for kind, prefix, leaders in (("JSON", "/api", "/api/leaderboards/pisti"), ("page", "", "/leaderboard")):
            anyone = [f"{prefix}/players/member {chance.randrange(options.accounts)}" for _ in range(REQUESTS)]
            report(server, f"Leaderboard, {kind}", [leaders])
            report(server, f"Any profile, {kind}", anyone)
            report(server, f"Profile of {options.matches // REGULAR:,} matches, {kind}", [f"{prefix}/players/member 0"])


if __name__ == "__main__":
    main()
