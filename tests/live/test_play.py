"""Tables over real sockets, on both databases."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from deste import Match
from deste.cards import CARDS
from deste.match import positions
from tests.support.server import wait_until
from tests.support.sockets import play


def cards_in(message):
    return {word for word in json.dumps(message).split('"') if word in CARDS}


def test_a_match_ends_in_a_record_that_keeps_its_commitment(room):
    ana, bek = room.guest(), room.guest()
    table = room.create_table(ana)
    assert room.join(table, bek) == room.join(table, bek) == 1
    sockets = [room.socket(table, player) for player in (ana, bek)]
    waiting = sockets[0].until()
    assert (waiting["status"], waiting["view"], waiting["ms_left"] is None) == ("waiting", None, False)
    for socket, entropy in zip(sockets, ("bir", "эки"), strict=True):
        socket.send(type="ready", entropy=entropy)
    play(*sockets, moves=47)
    for path in ("record", "replay", "reviews/0"):
        assert room.refused("GET", f"/api/tables/{table}/{path}") == (409, "match_not_over")
    final = play(*sockets)
    record = room.ok("GET", f"/api/tables/{table}/record")
    assert hashlib.sha256(bytes.fromhex(record["secret"])).hexdigest() == waiting["commitment"]
    assert record["entropy"] == ["bir", "эки"]
    assert Match.from_record(record).scores == final["view"]["scores"] == final["result"]["scores"]
    frames = room.ok("GET", f"/api/tables/{table}/replay?seat=0")["frames"]
    assert (len(frames), frames[-1]["view"]) == (49, final["view"])


@pytest.mark.parametrize(("game", "rules"), [("pisti", {"players": 4, "partners": True}), ("hearts", {"target": 1})])
def test_nobody_is_sent_a_card_that_they_may_not_see(room, game, rules):
    table, sockets = room.start_match(*(room.guest() for _ in range(4)), game=game, rules=rules, social=True)
    spectators = [room.socket(table), room.socket(table, room.guest())]
    play(*sockets, *spectators)
    record = room.ok("GET", f"/api/tables/{table}/record")
    states = [position.state for position in positions(record)]
    first_seq = sockets[0].state["seq"] - len(record["actions"])
    for socket in (*sockets, *spectators):
        seen = set()
        for message in socket.messages:
            if message.get("view"):
                view = states[message["seq"] - first_seq].view(message["seat"])
                seen |= {*view.hand, *(card for _, card in view.history)}
                assert message["view"] == view.to_dict()
            assert cards_in(message) <= seen
            assert record["secret"] not in json.dumps(message)
    assert [(socket.state["seat"], socket.state["turn"]) for socket in spectators] == [(None, None)] * 2


def test_four_passes_at_once_are_all_taken(room):
    _, sockets = room.start_match(*(room.guest() for _ in range(4)), game="hearts")
    for socket in sockets:
        socket.send(type="act", turn=0, action=", ".join(socket.state["view"]["hand"][:3]).lower())
    for socket in sockets:
        assert socket.until(lambda state: state["view"]["received"])["turn"] == 1


def test_of_people_racing_for_the_last_seat_one_gets_it(room):
    table, rivals = room.create_table(room.guest()), [room.guest() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda rival: room.call("POST", f"/api/tables/{table}/seats", rival), rivals))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    assert {answer.json()["error"]["code"] for answer in answers if answer.is_error} == {"table_full"}


def test_a_second_tab_has_the_same_seat_and_a_double_click_plays_one_card(room):
    ana = room.guest()
    table, (first, _) = room.start_match(ana, room.guest())
    second = room.socket(table, ana)
    assert second.until()["view"] == first.state["view"]
    for socket, card in zip((first, second), first.state["view"]["hand"], strict=False):
        socket.send(type="act", turn=0, action=card)
    assert first.errors() + second.errors() == ["stale_turn"]
    assert first.settle()["turn"] == second.settle()["turn"] == 1


def test_a_player_who_is_away_is_shown_so_and_the_table_waits_for_them(room):
    ana = room.guest()
    table, (socket,) = room.start_match(ana, seats=["me", "normal"], turn_seconds=3)
    paused = socket.until(lambda state: state["paused"])
    assert (paused["status"], paused["turn"], paused["ms_left"], paused["seats"][0]["away"]) == (
        "playing",
        2,
        None,
        True,
    )
    again = room.socket(table, ana)
    assert again.settle()["seq"] == paused["seq"]
    again.act()
    resumed = again.until(lambda state: state["view"]["legal"])
    assert (resumed["ms_left"] > 1500, resumed["seats"][0]["away"]) == (True, False)


def test_a_click_that_comes_too_late_still_says_that_its_player_is_back(room):
    _, (absent, present) = room.start_match(room.guest(), room.guest(), turn_seconds=3)
    present.until(lambda state: state["view"]["legal"])
    present.act()
    absent.until(lambda state: state["seats"][0]["away"])
    absent.send(type="act", turn=0, action="2C")
    assert absent.errors() == ["stale_turn"]
    assert not absent.state["seats"][0]["away"]


def test_a_move_sent_just_before_hanging_up_is_played(room):
    ana = room.guest()
    table, (socket, other) = room.start_match(ana, room.guest())
    hasty = room.socket(table, ana)
    hasty.send(type="act", turn=0, action=socket.state["view"]["hand"][0])
    hasty.close()
    assert other.until(lambda state: state["view"]["legal"])["view"]["last"]["seat"] == 0


def test_a_bot_finishes_for_someone_who_leaves(room):
    _, (leaver, stayer) = room.start_match(room.guest(), room.guest())
    leaver.send(type="leave")
    assert leaver.until(lambda state: state["seat"] is None)["view"]["hand"] == []
    seat = play(stayer)["seats"][0]
    assert (seat["kind"], seat["level"], seat["replaced"], seat["handed_over"]) == ("bot", "normal", True, False)


def test_a_rematch_is_one_table_for_both_with_the_lead_changed(room):
    ana, bek = room.guest(), room.guest()
    table, sockets = room.start_match(ana, bek)
    assert room.refused("POST", f"/api/tables/{table}/rematch", ana) == (409, "match_not_over")
    play(*sockets)
    assert room.refused("POST", f"/api/tables/{table}/rematch", room.guest()) == (403, "not_seated")
    with ThreadPoolExecutor(2) as pool:
        (new,) = set(pool.map(lambda player: room.ok("POST", f"/api/tables/{table}/rematch", player)["id"], (ana, bek)))
    assert sockets[0].until(lambda state: "rematch" in state)["rematch"] == new
    assert [mine["id"] for mine in room.ok("GET", "/api/me/tables", ana)["tables"]] == [new]
    assert room.ok("GET", f"/api/tables/{new}")["rules"]["leader"] == 1


def test_bots_alone_play_to_the_end(room):
    table = room.create_table(room.guest(), game="hearts", rules={"target": 1}, seats=["easy", "normal"] * 2)
    wait_until(lambda: room.call("GET", f"/api/tables/{table}/record").is_success)
    assert Match.from_record(room.ok("GET", f"/api/tables/{table}/record")).over


def test_a_crowd_of_spectators_all_reach_the_final_state(room):
    table, sockets = room.start_match(room.guest(), room.guest())
    crowd = [room.socket(table) for _ in range(40)]
    final = play(*sockets)
    assert {spectator.until(lambda state: state["status"] == "over")["seq"] for spectator in crowd} == {final["seq"]}
