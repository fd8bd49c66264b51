"""The lobby, profiles and the staff's pages in a room of 100,000 accounts and a million finished matches."""

import argparse
import random
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil

from deste.room.accounts.names import parse_name
from deste.store.usage import DAY_MS
from tests.support.server import Player, Server
from tests.support.sockets import play

OPEN_TABLES = 500
REPORTS = 10_000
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
            "VALUES (?, ?, ?, ?, 0, 0, ?, 0, ?)",
            (
                (player, *parse_name(f"member {number}"), number % 1000 == 0, number)
                for number, player in enumerate(ids)
            ),
        )
        conn.executemany(
            "INSERT INTO ratings VALUES (?, 'pisti', ?, 1.2, 20, ?)",
            ((player, chance.gauss(25, 2), chance.random() < 0.5) for player in ids),
        )
        conn.executemany("INSERT INTO sessions VALUES (?, ?, 0, NULL)", ((player, player) for player in ids))
        days = ((at // DAY_MS - ago, name) for ago in range(1, 1000) for name in ("players", "matches", "accounts"))
        conn.executemany("INSERT INTO daily_use VALUES (?, ?, 1000)", days)
        reported = [chance.sample(ids, 2) for _ in range(REPORTS)]
        conn.executemany("INSERT INTO reports VALUES (NULL, 0, ?, ?, NULL, 'rude', '[]', 1)", reported)
        conn.executemany("INSERT INTO admin_log VALUES (NULL, 0, ?, 'mute', ?, '{}')", reported)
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
    process, times = psutil.Process(server.process.pid), []
    cpu_before = sum(process.cpu_times()[:2])
    for number in range(REQUESTS):
        started = time.perf_counter()
        server.call("GET", paths[number % len(paths)], reader).raise_for_status()
        times.append((time.perf_counter() - started) * 1000)
    cpu = (sum(process.cpu_times()[:2]) - cpu_before) * 1000 / REQUESTS
    waits = f"first {times[0]:5.1f} ms   median {statistics.median(times):5.1f} ms   slowest {max(times):5.1f} ms"
    print(f"{label:34} {waits}   server's CPU {cpu:4.1f} ms")


def report_staff_pages(server: Server, admin: Player) -> None:
    """In a members-only room, so that each request also passes the gate."""
    server.ok("PATCH", "/api/admin/settings", admin, {"members_only": True, "about": "Be kind. " * 500})
    for number in range(100):
        server.ok("POST", "/api/admin/invitations", admin, {"note": f"guest {number}"})
    for label, path in {
        "About page": "/about",
        "Leaderboard of bots": "/leaderboard?bots=1",
        "Account page": "/account",
        "Sign-ins": "/api/me/sessions",
        "Use, 30 days": "/admin/use",
        "Use, 365 days": "/admin/use?days=365",
        "Newest players": "/api/admin/players",
        "Search for a rare name": "/api/admin/players?q=er 7777",
        "Muted or banned players": "/api/admin/players?only=restricted",
        "Staff": "/api/admin/players?only=staff",
        "One player's matches": "/api/admin/players/p00000000000/matches",
        "Reports": "/api/admin/reports",
        "Invitations": "/api/admin/invitations",
        "Log": "/api/admin/log",
    }.items():
        report(server, label, [path], admin)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench lobby", description=__doc__)
    parser.add_argument("--accounts", type=int, default=100_000)
    parser.add_argument("--matches", type=int, default=1_000_000)
    options, chance = parser.parse_args(), random.Random(2)
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/room.db") as server:
        host = server.admin()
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
        report_staff_pages(server, host)


if __name__ == "__main__":
    main()
