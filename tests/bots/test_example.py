"""The example bot, run as a user would run it against a real room."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.sockets import play

EXAMPLE = Path(__file__).parents[2] / "examples" / "socket_bot.py"


@contextmanager
def example(link):
    command, environment = [sys.executable, EXAMPLE, link], os.environ | {"no_proxy": "*"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as bot:
        try:
            yield bot
        finally:
            bot.kill()


@pytest.mark.parametrize(
    "table",
    [
        {"game": "pisti", "seats": ["me", "open"]},
        {"game": "hearts", "seats": ["me", "open", "easy", "easy"], "rules": {"target": 0}, "seat_draw": True},
    ],
    ids=["pisti", "hearts"],
)
def test_it_joins_a_table_and_plays_the_match_out(server, table):
    host = server.guest()
    table_id = server.create_table(host, turn_seconds=0, **table)
    with example(f"{server.url}/t/{table_id}") as bot:
        socket = server.socket(table_id, host)
        socket.send(type="ready")
        state = socket.until(lambda state: state["status"] != "waiting")
        if state["status"] == "drawing" and state["chooser"] == state["seat"]:
            socket.send(type="sit", seat=state["seat"])
        scores = play(socket)["view"]["scores"]
        output, errors = bot.communicate(timeout=30)
    assert (bot.returncode, errors) == (0, "")
    assert output.endswith(f"scores {scores}\n")


def test_it_says_why_it_cannot_join(server):
    table_id = server.create_table(server.guest(), seats=["me", "easy"])
    with example(f"{server.url}/t/{table_id}") as bot:
        _, errors = bot.communicate(timeout=30)
    refusal = server.call("POST", f"/api/tables/{table_id}/seats", server.guest(), {}).json()["error"]
    assert (bot.returncode, errors) == (1, refusal["message"] + "\n")
