"""What an operator relies on: metrics, logs, a backup of a live room, and a clean stop."""

import json
import re
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families
from typer.main import get_command
from websockets.exceptions import ConnectionClosed

from deste.cli import app
from deste.runtime import limits
from deste.web.server.request_checks import MAX_BODY
from deste.web.socket.protocol import MAX_MESSAGE, MAX_UNSENT
from tests.support.server import PASSWORD, Player, Server, deste
from tests.support.sockets import play

SCRAPER = Player("", "", "a-token-for-prometheus")
MANUAL = (Path(__file__).parents[3] / "docs" / "operations.md").read_text(encoding="utf-8")
CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('room')}/room.db", "--metrics-token", SCRAPER.token) as running:
        yield running


def scrape(server):
    families = text_string_to_metric_families(server.call("GET", "/metrics", SCRAPER).text)
    return {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}


def test_metrics_are_for_the_administrator_and_the_token(server):
    assert server.refused("GET", "/metrics") == (401, "unauthorized")
    assert server.refused("GET", "/metrics", Player("", "", SCRAPER.token[:-1])) == (401, "unauthorized")
    assert server.refused("GET", "/metrics", server.account()) == (403, "forbidden")
    assert server.refused("GET", "/api/admin/settings", SCRAPER) == (401, "unauthorized")
    for reader in (SCRAPER, server.admin()):
        assert "deste_database_up 1.0" in server.call("GET", "/metrics", reader).text


def test_metrics_count_what_happens_and_are_all_in_the_manual(server):
    _, seats = server.start_match(server.guest(), server.guest())
    before = scrape(server)
    play(*seats, moves=5)
    assert seats[0].refused(type="act", turn=0, action="2C") == "stale_turn"
    after = scrape(server)
    for key, rise in {
        ("deste_log_entries_total",): 5,
        ("deste_commit_seconds_count",): 5,
        ("deste_refusals_total", "stale_turn"): 1,
    }.items():
        assert after[key] - before.get(key, 0) == rise
    assert after["deste_sockets",] == 2
    names = {re.sub("_(bucket|count|sum)$", "", name) for name, *_ in after if not name.endswith("_created")}
    assert {name for name in names if name.startswith("deste_")} == set(re.findall(r"`(deste_\w+)` \|", MANUAL))


def test_a_backup_of_a_room_in_play_restores_to_a_position_that_players_saw(server, tmp_path):
    players = [server.account(), server.account()]
    play(*server.start_match(*players, rated=True)[1])
    table, seats = server.start_match(*players, rules={"target": 1000})
    before = play(*seats, moves=3)["seq"]
    with ThreadPoolExecutor() as pool:
        backup = pool.submit(deste, "backup", tmp_path / "backup.db", "--database", server.database_url)
        while not backup.done() and seats[0].state["seq"] < 1500:
            play(*seats, moves=1)
    assert backup.result().returncode == 0, backup.result().stderr
    assert stat.S_IMODE((tmp_path / "backup.db").stat().st_mode) == 0o600

    shutil.copy(tmp_path / "backup.db", tmp_path / "restored.db")
    with Server(f"sqlite:///{tmp_path}/restored.db") as restored:
        again = [restored.socket(table, player) for player in players]
        for old, new in zip(seats, again, strict=True):
            assert new.until()["seq"] > before
            assert (new.state["turn"], new.state["view"]) in [(seen["turn"], seen["view"]) for seen in old.messages]
        position = again[0].state["seq"]
        assert play(*again, moves=4)["seq"] == position + 4
        assert restored.rating(players[0]) == server.rating(players[0])
        assert restored.rating(players[0])["matches"] == 1
        assert restored.sign_in(players[0].name).id == players[0].id


def test_sigterm_stops_cleanly_and_the_match_goes_on_after_a_start(server):
    players = [server.guest(), server.guest()]
    table, seats = server.start_match(*players)
    last = play(*seats, moves=7)
    assert server.stop() == 0
    with pytest.raises(ConnectionClosed) as closed:
        seats[0].receive()
    assert closed.value.rcvd.code == 1012
    assert json.loads(server.output.splitlines()[-1])["event"] == "stopped"
    assert not Path(server.database_url.removeprefix("sqlite:///") + "-wal").exists()

    server.start()
    seats = [server.socket(table, player) for player in players]
    assert seats[0].until()["view"] == last["view"]
    assert play(*seats)["status"] == "over"


def test_logs_are_json_and_with_the_metrics_hold_no_card_token_or_password(server):
    players = [server.account(), server.guest()]
    table, seats = server.start_match(*players)
    hidden = " ".join(seats[1].state["view"]["hand"])
    seats[1].refused(type="act", turn=0, action=hidden)
    seats[1].refused(type=hidden, action=players[1].token)
    server.refused("POST", "/api/sessions", body={"name": players[0].name, "password": PASSWORD + "!"})
    server.refused("GET", f"/api/{hidden}?token={players[0].token}", players[0])
    secret = play(*seats) and server.ok("GET", f"/api/tables/{table}/record")["secret"]

    lines = [line for line in server.output.splitlines() if not re.match("Deste is|Only this|Its data|To become", line)]
    assert all({"time", "level", "event"} <= json.loads(line).keys() for line in lines)
    written = "\n".join(lines) + server.call("GET", "/metrics", SCRAPER).text
    assert '"started"' in written
    assert not CARD.search(written)
    for private in (PASSWORD, SCRAPER.token, secret, *(player.token for player in players)):
        assert private not in written


def test_the_manual_has_every_limit_and_setting():
    rows = [
        f"| {limit.name} | {limit.burst:,} | {limit.a_minute:,} |"
        for limit in vars(limits).values()
        if isinstance(limit, limits.Limit)
    ]
    rows += [f"address | {limits.SOCKETS_AT_ADDRESS:,} |", f"player | {limits.SOCKETS_OF_PLAYER} |"]
    rows += [f"| {size // 1024} KB" for size in (MAX_BODY, MAX_MESSAGE, MAX_UNSENT)]
    rows += [f"| `{option.opts[0]}` | `{option.envvar}` |" for option in get_command(app).commands["serve"].params]
    assert [row for row in rows if row not in MANUAL] == []
