"""A killed server, and time passing while tables lie idle."""

import json

from sqlalchemy import text

from deste import Match
from deste.store.engine import open_engine
from deste.store.urls import parse_url
from tests.support.server import Server, wait_until
from tests.support.sockets import play


def test_after_a_kill_tables_are_as_last_seen_and_nobody_has_lost_a_turn(new_database):
    with Server(new_database()) as server:
        matches = []
        for rated, game in ((False, "hearts"), (True, "pisti")):
            people = [server.account() for _ in range(4 if game == "hearts" else 2)]
            options = {"rated": rated, "game": game, "turn_seconds": 4, "rules": {} if rated else {"target": 1}}
            matches.append((people, options))
        matches = [(people, *server.start_match(*people, **options)) for people, options in matches]
        for _, _, sockets in matches:
            play(*sockets, moves=7)
        server.kill()
        for _, table, _ in matches:
            age(server.database_url, table, 1)
        server.start()
        back = [[server.socket(table, player) for player in people] for people, table, _ in matches]
        for (_, _, before), after in zip(matches, back, strict=True):
            for socket in after:
                now, then = socket.until(), before[socket.state["seat"]].state
                assert (now["view"], now["turn"]) == (then["view"], then["turn"])
                assert now["ms_left"] > 0
        for (_, table, _), sockets in zip(matches, back, strict=True):
            assert (
                play(*sockets)["result"]["scores"]
                == Match.from_record(server.ok("GET", f"/api/tables/{table}/record")).scores
            )


def test_a_rated_match_goes_on_after_a_restart_with_nobody_there_and_is_rated_once(new_database):
    with Server(new_database()) as server:
        ana, bek = server.account(), server.account()
        table, sockets = server.start_match(ana, bek, rated=True, turn_seconds=3)
        play(*sockets, moves=47)
        server.kill()
        server.start()
        wait_until(lambda: server.ok("GET", f"/api/players/{ana.name}")["matches"])
        server.kill()
        server.start()
        assert server.socket(table, ana).until()["result"]["ratings"]
        assert [server.ok("GET", f"/api/players/{who.name}")["ratings"]["pisti"]["matches"] for who in (ana, bek)] == [
            1,
            1,
        ]


def age(url, table, days):
    """Rewrite a table's times as if all of it had happened that long ago."""
    engine, ms = open_engine(parse_url(url)), days * 24 * 3600_000
    with engine.connect() as conn:
        conn.execute(text("DELETE FROM snapshots"))
        conn.execute(text("UPDATE tables SET active_at = active_at - :ms WHERE id = :id"), {"ms": ms, "id": table})
        for seq, entry in conn.execute(text("SELECT seq, entry FROM log WHERE table_id = :id"), {"id": table}).all():
            older = json.loads(entry)
            older["at"] -= ms
            older.pop("from", None)
            values = {"entry": json.dumps(older), "id": table, "seq": seq}
            conn.execute(text("UPDATE log SET entry = :entry WHERE table_id = :id AND seq = :seq"), values)
    engine.dispose()


def test_an_idle_table_can_be_resumed_for_seven_days_and_then_closes(new_database):
    with Server(new_database()) as server:
        ana = server.guest()
        recent, old = (server.start_match(ana, seats=["me", "easy"])[0] for _ in range(2))
        server.stop()
        age(server.database_url, recent, 6)
        age(server.database_url, old, 8)
        server.start()
        wait_until(lambda: len(server.ok("GET", "/api/me/tables", ana)["tables"]) == 1)
        assert server.socket(old, ana).until()["reason"] == "expired"
        assert server.ok("GET", "/api/tables")["tables"] == []
        assert server.socket(recent).until()["paused"]
        resumed = server.socket(recent, ana)
        assert (resumed.until()["turn"], resumed.state["paused"]) == (0, False)
        assert play(resumed)["status"] == "over"


def test_a_table_is_back_in_the_lobby_when_its_player_returns_after_a_restart(new_database):
    with Server(new_database()) as server:
        ana = server.guest()
        table, _ = server.start_match(ana, seats=["me", "easy"])
        server.stop()
        age(server.database_url, table, 1)
        server.start()
        assert server.ok("GET", "/api/tables")["tables"] == []
        server.socket(table, ana).until()
        wait_until(lambda: [listed["id"] for listed in server.ok("GET", "/api/tables")["tables"]] == [table])
