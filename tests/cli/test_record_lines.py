"""`deste arena --records` and `deste export`."""

import json

from deste import Match
from tests.support.server import deste
from tests.support.sockets import play


def records_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_the_arena_writes_every_match_that_it_reports_on(tmp_path):
    done = deste("arena", "pisti", "easy", "random", "--deals", 20, "--json", "--records", tmp_path / "all.jsonl")
    records, margins = records_in(tmp_path / "all.jsonl"), []
    for record in records:
        scores, easy = Match.from_record(record).scores, [seat["level"] for seat in record["seats"]].index("easy")
        margins.append(scores[easy] - scores[1 - easy])
    assert (len(records), sum(margins) / 40) == (40, json.loads(done.stdout)["margin"])


def test_an_export_has_what_a_stranger_may_find_and_no_names(server, tmp_path):
    ana, file = server.account("Zeynep"), tmp_path / "room.jsonl"
    secrets = {}
    for listed in (True, False):
        table, sockets = server.start_match(ana, seats=["me", "easy"], listed=listed)
        play(*sockets)
        secrets[listed] = server.ok("GET", f"/api/tables/{table}/record")["secret"]
    server.start_match(ana, seats=["me", "easy"])
    body = {"name": "Cup", "game": "pisti", "format": "solo", "pace": "instant"}
    event = f"/api/events/{server.ok('POST', '/api/events', ana, body)['id']}"
    socket = server.socket(server.ok("POST", f"{event}/tables", ana)["id"], ana)
    socket.send(type="ready")
    play(socket)

    done = deste("export", file, "--database", server.database_url)
    assert (done.returncode, "3 of 3 matches" in done.stderr) == (0, True)
    (record,) = records_in(file)
    assert (record["secret"], Match.from_record(record).over) == (secrets[True], True)
    assert ana.name not in file.read_text()
    assert ana.id not in file.read_text()
    server.ok("POST", f"{event}/close", ana)
    deste("export", file, "--database", server.database_url)
    assert len(records_in(file)) == 2


def test_an_export_never_replaces_the_room_and_names_a_missing_folder_or_database(server, tmp_path):
    room = server.database_url.removeprefix("sqlite:///")
    for file, url, words in (
        (room, server.database_url, "does not hold records"),
        (tmp_path / "no" / "file", server.database_url, "cannot be written"),
        (tmp_path / "file", f"sqlite:///{tmp_path}/none.db", "no database"),
    ):
        done = deste("export", file, "--database", url)
        assert (done.returncode, words in done.stderr) == (1, True), done.stderr
