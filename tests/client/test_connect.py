"""`deste connect`, as someone who has written a bot would run it."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deste import Match, client
from deste.bots.loading import load_bot
from deste.client.links import Link, parse_link, play_event
from deste.client.remote_room import RemoteRoom
from deste.client.table import TablePlayer, view_from
from deste.encoding import encode
from deste.errors import Refusal
from deste.live.messages import with_whole_view
from deste.match import positions
from tests.support.matches import RULES, SEEDS, random_action
from tests.support.server import wait_until
from tests.support.sockets import play

BOTS = """
def first(view):
    print(repr(view), file=open("views.txt", "a"))
    return " ".join(view.legal[: view.pick]) or view.calls[0]
def broken(view):
    return 1 / 0
def cheat(view):
    return "2C 3C"
def silent(view):
    pass
"""


@pytest.fixture
def connect(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)

    @contextmanager
    def running(*args):
        command = [sys.executable, "-m", "deste", "connect", *args]
        with subprocess.Popen(command, cwd=tmp_path, text=True, stdout=-1, stderr=-1) as process:
            try:
                yield process
            finally:
                process.kill()

    return running


def ending(process):
    _, errors = process.communicate(timeout=90)
    return process.returncode, errors


@pytest.mark.parametrize("game", ["pisti", "hearts"])
@given(data=st.data(), seed=SEEDS)
def test_a_view_comes_through_the_socket_unchanged(game, data, seed):
    match, chance = Match(game, data.draw(RULES[game]), seed), Random(seed)
    for _ in range(chance.randrange(70)):
        if not match.over:
            match.act(*random_action(match, chance))
    view = match.view(chance.randrange(len(match.scores)))
    state = with_whole_view({"table": {"game": game, "rules": view.rules.to_dict()}, "view": {}}, view)
    assert repr(view_from(json.loads(encode(state)))) == repr(view)


def test_a_bot_is_marked_gets_the_arenas_views_and_plays_on_through_a_restart(server, connect, tmp_path):
    ana = server.guest()
    table = server.create_table(ana, rules={"bluff": True}, turn_seconds=0)
    socket = server.socket(table, ana)
    socket.send(type="ready")
    with connect(f"{server.url}/t/{table}", "mine:first") as bot:
        socket.until(lambda state: state["status"] == "playing")
        assert [seat["program"] for seat in play(socket, moves=5)["seats"]] == [False, True]
        assert "bot_view" not in socket.state
        server.kill()
        server.start()
        play(server.socket(table, ana))
        assert ending(bot) == (0, "")
    record = server.ok("GET", f"/api/tables/{table}/record")
    views = [repr(state.view(1)) for state, _, choice in positions(record) if choice and choice[0] == 1]
    assert (tmp_path / "views.txt").read_text().splitlines() == views


@pytest.mark.parametrize(
    ("bot", "words"),
    [("broken", "raised ZeroDivisionError"), ("cheat", "Play exactly one card"), ("silent", "chose None")],
)
def test_a_bot_that_fails_stops_with_one_line(server, connect, bot, words):
    table = server.create_table(server.guest(), seats=["open", "easy"])
    with connect(f"{server.url}/t/{table}", f"mine:{bot}") as process:
        code, errors = ending(process)
    assert (code, len(errors.splitlines()), f"mine:{bot}" in errors, words in errors) == (1, 1, True, True)


def test_a_wrong_link_or_token_is_named_in_one_line(server, connect):
    for args, words in (
        ((f"{server.url}/t/AAAAAAAAAAAA", "easy"), "no such table"),
        ((server.url, "easy"), "--token"),
        ((server.url, "easy", "--token", "wrong"), "token"),
        ((f"{server.url}/elsewhere/t/AAAAAAAAAAAA", "easy"), "No room answers"),
        (("table 5", "easy"), "not the address"),
    ):
        with connect(*args) as process:
            code, errors = ending(process)
        assert (code, len(errors.splitlines()), words in errors) == (1, 1, True), errors


def test_a_link_is_read_as_people_paste_it():
    assert parse_link(" https://example.org/cards/t/abc/?x=1#y\n") == Link("https://example.org/cards", "abc", None)
    assert parse_link("http://[::1]:8000/e/abc") == Link("http://[::1]:8000", None, "abc")
    assert parse_link("https://example.org/") == Link("https://example.org", None, None)


def test_two_bots_play_every_round_of_an_event(server, connect):
    organiser = server.account()
    body = {"name": "Class", "game": "hearts", "format": "swiss", "rules": {"hands": 1}, "rounds": 2, "pace": "instant"}
    event = server.ok("POST", "/api/events", organiser, body)
    path = f"/api/events/{event['id']}"
    with connect(event["url"], "easy", "--name", "Ayşe") as one, connect(event["url"], "mine:first") as two:
        wait_until(lambda: server.ok("GET", path)["entrants"] == 2, 60)
        for _ in range(2):
            wait_until(lambda: server.call("POST", f"{path}/rounds", organiser).status_code == 201, 60)
        assert ending(one) == ending(two) == (0, "")
    assert "Ayşe" in [row["name"] for row in server.ok("GET", path)["standings"]]


def test_a_bot_does_not_enter_an_event_for_people(server):
    body = {"name": "Class", "game": "hearts", "format": "swiss", "allow_programs": False}
    event = server.ok("POST", "/api/events", server.account(), body)
    room = RemoteRoom(parse_link(event["url"]).room, server.guest().token)
    with pytest.raises(Refusal, match="for people"):
        play_event(room, event["id"], print)
    assert server.ok("GET", f"/api/events/{event['id']}")["entrants"] == 0


def test_the_tutorial_runs_from_its_first_bot_into_a_room(server, connect, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")
    (tmp_path / "mine.py").write_text("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)))
    first, second, joining = (command.split()[1:] for command in re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    for command in (first, [*second, "--deals", "2"]):
        arena = [sys.executable, "-m", "deste", *command, "--json", "--workers", "1"]
        report = json.loads(subprocess.check_output(arena, cwd=tmp_path))
        assert report["deals"] == 2 or report["interval"][0] > 0
    assert len((tmp_path / "matches.jsonl").read_text().splitlines()) == 4
    table = server.create_table(server.guest(), seats=["open", "normal"])
    with connect(f"{server.url}/t/{table}", joining[-1]) as bot:
        assert ending(bot) == (0, "")


def test_a_bot_with_an_account_waits_in_the_room_and_accepts_a_challenge(server, connect):
    ana, program = server.account(), server.account()
    with connect(server.url, "normal", "--token", program.token) as bot:
        server.ok("POST", "/api/challenges", ana, {"name": program.name, "game": "pisti", "pace": "instant"})
        table = wait_until(lambda: server.ok("GET", "/api/challenges", ana)["sent"][0]["table_id"], 60)
        socket = server.socket(table, ana)
        socket.send(type="ready")
        assert (play(socket)["status"], bot.poll()) == ("over", None)


def test_a_bot_that_others_are_waiting_for_leaves_a_table_where_nobody_plays(server):
    ana, program = server.guest(), server.account()
    socket = server.socket(table := server.create_table(ana), ana)
    with pytest.raises(Refusal, match="has left"):
        TablePlayer(RemoteRoom(server.url, program.token), table, "easy", load_bot("easy")).play(idle_seconds=0.2)
    assert socket.until(lambda state: {"type": "unseated", "seat": 1} in state["events"])["seats"][1]["kind"] == "open"


def test_a_socket_that_is_always_refused_is_named_and_not_tried_for_ever(server, monkeypatch):
    addresses, connect = [], client.table.connect

    def misrouted(address, **options):
        addresses.append(address)
        assert len(addresses) == 1
        return connect(f"{address}/elsewhere", **options)

    monkeypatch.setattr(client.table, "connect", misrouted)
    table = server.create_table(server.guest())
    with pytest.raises(Refusal, match="HTTP 404"):
        TablePlayer(RemoteRoom(server.url, server.guest().token), table, "easy", load_bot("easy")).play()
