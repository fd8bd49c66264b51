"""A game that the source does not know is added to the list of games, and the room plays it with no other change."""

import pytest

from deste import Match
from deste.games import GAMES
from tests.support import high_card
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('room')}/room.db", module=high_card.__name__) as running:
        yield running


def test_it_is_played_rated_and_recorded_with_actions_that_are_not_cards(server, monkeypatch):
    ana, bek = server.account(), server.account()
    table, (first, second) = server.start_match(ana, bek, game="high_card", rated=True)
    assert (first.state["view"]["calls"], second.state["view"]["calls"]) == (["keep", "swap"], [])
    assert first.refused(type="act", turn=0, action="QS") == "unknown_call"
    first.act("swap")
    second.until(lambda state: state["view"]["calls"])
    result = second.act("keep")["result"]
    assert sorted(result["scores"]) == [0, 1]
    assert server.rating(ana, "high_card")["matches"] == 1

    record = server.ok("GET", f"/api/tables/{table}/record")
    monkeypatch.setitem(GAMES, "high_card", high_card.GAME)
    assert Match.from_record(record).scores == result["scores"]
    assert len(server.ok("GET", f"/api/tables/{table}/replay")["frames"]) == 3


def test_a_bot_plays_it_and_it_outlives_a_restart(server):
    ana = server.guest()
    table, (before,) = server.start_match(ana, game="high_card", seats=["me", "normal"])
    server.kill()
    server.start()
    socket = server.socket(table, ana)
    assert socket.until()["view"] == before.state["view"]
    socket.act("keep")
    assert socket.until(lambda state: state["status"] == "over")["result"]["places"] in ([1, 2], [2, 1])


def test_quick_match_finds_its_pool(server):
    seek = {"pool": "high_card"}
    assert [server.ok("POST", "/api/quick", server.guest(), seek)["status"] for _ in range(2)] == ["waiting", "matched"]


def test_the_pages_are_drawn_from_its_descriptor(server):
    admin = server.admin()
    assert server.ok("PATCH", "/api/admin/settings", admin, {"high_card": {"prize": 5}})["high_card"] == {"prize": 5}
    _, (socket,) = server.start_match(admin, game="high_card", seats=["me", "easy"])
    socket.act("swap")
    assert sorted(socket.until(lambda state: state["status"] == "over")["result"]["scores"]) == [0, 5]
    pages = {
        "/": "High card",
        "/leaderboard": "High card",
        "/admin": "The prize",
        f"/players/{admin.name}": "Swaps made",
    }
    for path, words in pages.items():
        assert words in server.call("GET", path, admin).text
