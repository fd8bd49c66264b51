"""A room that each released version stored still opens whole, and moves whole between databases."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from deste.store import schema
from deste.store.database import Database
from deste.store.errors import StoreError
from deste.store.files import sole_server
from tests.support.server import Server, deste

SAMPLES = Path(__file__).parents[1] / "data/formats"


def restored(sample, folder):
    with closing(sqlite3.connect(folder / "old.db")) as conn, conn:
        conn.executescript(sample.read_text(encoding="utf-8"))
        # Or the unfinished match would be closed as seven days old.
        conn.execute("UPDATE tables SET active_at = 9000000000000")
    return f"sqlite:///{folder}/old.db"


def rows(url):
    with closing(Database(url)) as database, database.engine.connect() as conn:
        return {
            table.name: sorted(repr(tuple(row)) for row in conn.execute(select(table)))
            for table in schema.metadata.sorted_tables
        }


def test_a_room_that_was_killed_with_entries_in_its_journal_opens_whole(tmp_path):
    url = restored(SAMPLES / "database-0002.sql", tmp_path)
    with closing(sqlite3.connect(tmp_path / "old.db")) as conn, conn:
        commits = [json.loads(entries) for (entries,) in conn.execute("SELECT entries FROM journal")]
        # The kill may also come after an entry was filed, and before its row of the journal was deleted.
        conn.execute("INSERT OR IGNORE INTO log VALUES (?, ?, ?)", commits[-1][0])
        whole = {*conn.execute("SELECT * FROM log"), *(tuple(row) for commit in commits for row in commit)}
        assert len(whole) > conn.execute("SELECT count(*) FROM log").fetchone()[0]
    assert rows(url)["log"] == sorted(map(repr, whole))


def test_a_file_is_not_migrated_under_a_server_that_is_using_it(tmp_path):
    url = restored(SAMPLES / "database-0002.sql", tmp_path)
    with sole_server(tmp_path / "old.db"), pytest.raises(StoreError, match="already using"):
        Database(url)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("database-*.sql")), ids=lambda path: path.name)
def test_a_stored_room_is_copied_whole_and_plays_on(sample, tmp_path, new_database):
    source, target = restored(sample, tmp_path), new_database()
    assert deste("copy", source, target).returncode == 0
    assert rows(target) == rows(source)
    again = deste("copy", source, target)
    assert (again.returncode, "already holds a room" in again.stderr) == (1, True)

    with Server(target) as server:
        ipek, admin = server.sign_in("ipek"), server.sign_in("Keeper")
        assert server.rating(ipek) == {"rating": 1395, "matches": 1, "provisional": True}
        settings = server.ok("GET", "/api/admin/settings", admin)
        assert (settings["members_only"], settings["announcement"]) == (False, "")
        for game in ("hearts", "pisti"):
            record = json.loads((SAMPLES / f"record-1-{game}.json").read_bytes())
            served = server.ok("GET", f"/api/tables/{record['table']['id']}/record")
            assert {key: served[key] for key in record} == record
        review = server.ok("GET", f"/api/tables/{record['table']['id']}/reviews/0")["review"]
        reasons = [choice["reason"] for choice in review["choices"] if choice["reason"]]
        assert reasons and all(reason["sentence"] and "{" not in reason["text"] for reason in reasons)
        assert server.ok("GET", "/api/admin/reports", admin)["reports"][0]["chat"] == ["Merhaba"]
        assert server.ok("PATCH", "/api/admin/settings", admin, {"room_name": "Yeni"})["pisti"]["ace"] == 2

        (unfinished,) = server.ok("GET", "/api/me/tables", ipek)["tables"]
        socket = server.socket(unfinished["id"], ipek)
        assert (socket.until()["seq"], socket.state["view"]["hand"]) == (12, ["JH"])
        socket.send(type="chat", text="Devam")
        assert socket.errors() == []
        socket.send(type="leave")
        assert socket.until(lambda state: state["seats"][0]["kind"] == "bot")


def test_a_stored_event_keeps_its_standings_and_its_bluffs(tmp_path):
    with Server(restored(SAMPLES / "database-0008.sql", tmp_path)) as server:
        standings = server.ok("GET", "/api/events/meK3xeNWFjua")["standings"]
        assert [(row["name"], row["points"]) for row in standings] == [("Çağla", 1), ("Айгүл", 0)]
        record = server.ok("GET", "/api/tables/3zrhVRB29Cim/record")
        assert (record["version"], record["result"]["scores"]) == (2, [97, 83])
        assert sum("bluff" in json.dumps(action) for action in record["actions"]) == 11
        bots = server.ok("GET", "/api/me/bots", server.sign_in("Айгүл"))["bots"]
        assert [bot["name"] for bot in bots] == ["Тулпар"]


def test_stored_matches_say_which_ratings_are_provisional_and_how_the_room_was_used(tmp_path):
    url = restored(SAMPLES / "database-0002.sql", tmp_path)
    with closing(sqlite3.connect(tmp_path / "old.db")) as conn, conn:
        conn.execute("UPDATE ratings SET matches = 10")
        ids = [row[0] for row in conn.execute("SELECT player_id FROM ratings WHERE pool = 'pisti'")]
        for number in range(2):
            conn.execute("INSERT INTO players SELECT ?, NULL, NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL", [f"p{number}"])
            conn.execute("INSERT INTO tables SELECT ?, 'pisti', 'over', 1, '{}', 0, 0, NULL, NULL", [f"t{number}"])
            for seat, player in enumerate((ids[0], f"p{number}")):
                conn.execute("INSERT INTO seats VALUES (?, ?, ?, 5, 'pisti', 1500)", [f"t{number}", seat, player])
    Database(url).close()
    with closing(sqlite3.connect(tmp_path / "old.db")) as conn:
        assert dict(conn.execute("SELECT player_id, provisional FROM ratings")) == {ids[0]: 0, ids[1]: 1}
        assert dict(conn.execute("SELECT name, total FROM daily_use WHERE day = 0")) == {
            "matches": 2,
            "players": 3,
            "accounts": 2,
        }
