"""Starting a round of 500 while another table plays, and the standings of a daily deal with 50,000 players."""

import argparse
import json
import random
import sqlite3
import statistics
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.lobby import report
from deste.room.accounts.names import parse_name
from deste.room.events.entering import MAX_ENTRANTS
from deste.room.events.request import MAX_ROUNDS
from tests.support.server import Player, Server
from tests.support.sockets import play

KINDS = (("pisti", "swiss", 2), ("hearts", "swiss", 4), ("hearts", "duplicate", 4))
_AROUND_SECONDS = 1.5
_ENTER = (
    "INSERT INTO entrants (event_id, player_id, team, state, entered_at, table_id, points) VALUES (?,?,?,'in',0,?,?)"
)
_SEAT = (
    "INSERT INTO event_tables (table_id, event_id, round, number, teams, players, state, scores, sheet) "
    "VALUES (?, ?, ?, ?, ?, ?, 'counted', ?, ?)"
)


def add_players(conn: sqlite3.Connection, count: int) -> list[str]:
    ids = [f"p{number:011}" for number in range(count)]
    conn.executemany(
        "INSERT INTO players (id, name, name_key, look_key, guest, admin, muted, banned, created_at) "
        "VALUES (?, ?, ?, ?, 0, 0, 0, 0, 0)",
        ((player, *parse_name(f"member {number}")) for number, player in enumerate(ids)),
    )
    return ids


def add_rounds(conn: sqlite3.Connection, event: str, players: Sequence[str], sides: int, rounds: int) -> None:
    """Everyone enters, and so many rounds have been played, with seats and scores at random."""
    chance = random.Random(rounds)
    conn.executemany(_ENTER, ((event, player, player, None, None) for player in players))
    for number in range(1, rounds + 1):
        order = chance.sample(players, len(players))
        for table, start in enumerate(range(0, len(order), sides), 1):
            seated, scores = json.dumps(order[start : start + sides]), [chance.randrange(40) for _ in range(sides)]
            where = (f"{event} {number} {table}", event, number, table)
            conn.execute(_SEAT, (*where, seated, seated, json.dumps(scores), json.dumps([scores])))
    conn.execute("UPDATE events SET round = ? WHERE id = ?", (rounds, event))


def start_round(server: Server, organiser: Player, event: str, label: str) -> None:
    """Two people at another table move as fast as they can, before the round is started and for a while after."""
    moves: list[tuple[float, float]] = []
    sockets = server.start_match(server.guest(), server.guest(), rules={"target": 1000}, turn_seconds=0)[1]
    done = threading.Event()

    def keep_moving() -> None:
        while not done.wait(0.005):
            began = time.perf_counter()
            play(*sockets, moves=1)
            moves.append((began, (time.perf_counter() - began) * 1000))

    (mover := threading.Thread(target=keep_moving)).start()
    time.sleep(_AROUND_SECONDS)
    started = time.perf_counter()
    server.ok("POST", f"/api/events/{event}/rounds", organiser)
    seconds = time.perf_counter() - started
    time.sleep(_AROUND_SECONDS)
    done.set()
    mover.join()
    before, during = ([ms for at, ms in moves if (at + ms / 1000 >= started) == late] for late in (False, True))
    print(
        f"{label:30} paired and seated in {seconds:.2f} s; another table's slowest move took {max(during):.0f} ms "
        f"(median {statistics.median(during):.1f}), and before it {max(before):.0f} ms"
    )
    server.ok("POST", f"/api/events/{event}/close", organiser)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench events", description=__doc__)
    parser.add_argument("--daily", type=int, default=50_000, help="players of the daily deal (50,000)")
    options, chance = parser.parse_args(), random.Random(1)
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/room.db") as server:
        organiser, daily, nights = server.account(), server.ok("GET", "/api/daily/pisti")["id"], {}
        with closing(sqlite3.connect(Path(folder) / "room.db", isolation_level=None)) as conn:
            # Par is known, so that the expert is not at work meanwhile.
            conn.execute("UPDATE events SET par = 0")
            for game, format_, sides in KINDS:
                for played in (0, MAX_ROUNDS - 1):
                    body = {"name": "Night", "game": game, "format": format_, "rounds": MAX_ROUNDS}
                    event = server.ok("POST", "/api/events", organiser, body)["id"]
                    nights[event] = (f"{game}, {format_}, round {played + 1}", sides, played)
            server.stop()
            conn.execute("BEGIN")
            players = add_players(conn, options.daily)
            conn.executemany(_ENTER, ((daily, player, player, None, round(chance.gauss(0, 35))) for player in players))
            for event, (_, sides, played) in nights.items():
                add_rounds(conn, event, players[:MAX_ENTRANTS], sides, played)
            conn.execute("COMMIT")
        server.start()
        print(f"The daily deal with {options.daily:,} players")
        for label, skip in (("First", 0), ("Middle", options.daily // 2), ("Last", options.daily - 100)):
            report(server, f"{label} page of standings", [f"/api/events/{daily}?after={skip}"])
        print(f"Rounds of {MAX_ENTRANTS}")
        for event, (label, _, _) in nights.items():
            start_round(server, organiser, event, label)


if __name__ == "__main__":
    main()
