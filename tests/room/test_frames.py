"""A finished match's frames: the outline, one hand at a time, and all at once."""

import pytest

from deste.match import positions
from tests.support.sockets import play


@pytest.mark.parametrize(
    "body",
    [
        {"game": "hearts", "rules": {"target": 40}, "seats": ["me", *["easy"] * 3], "seat_draw": False},
        {"rules": {"hands": 3, "bluff": True}, "seats": ["me", "easy"]},
        {"seats": ["me", "easy"]},
    ],
    ids=["hearts", "bluffing", "one hand"],
)
def test_the_hands_are_the_whole_replay_and_each_ends_in_a_position_of_its_own(server, body):
    table, sockets = server.start_match(server.guest(), turn_seconds=0, **body)
    path = f"/api/tables/{table}/replay"
    for part in ("/hands", "/hands/1"):
        assert server.refused("GET", path + part) == (409, "match_not_over")
    final = play(*sockets)
    whole, outline = server.ok("GET", f"{path}?seat=1"), server.ok("GET", f"{path}/hands")
    states = [position.state for position in positions(server.ok("GET", f"/api/tables/{table}/record"))]
    assert [frame["view"] for frame in whole["frames"]] == [state.view(1).to_dict() for state in states]
    assert [frame["last"] and frame["last"]["card"] for frame in whole["frames"]] == [
        state.last and state.last[1] for state in states
    ]
    assert whole["result"] == outline["result"] == final["result"]
    assert len(outline["hands"]) == len(final["view"]["sheet"])

    for number, hand in enumerate(outline["hands"], 1):
        deal, *middle, end = server.ok("GET", f"{path}/hands/{number}?seat=1")["frames"]
        assert middle == whole["frames"][hand["first"] + 1 : hand["last"]]
        assert deal["view"] == whole["frames"][hand["first"]]["view"]
        assert (deal["events"][0]["type"], end["events"][-1]["type"]) == ("deal", "hand_end")
        assert (end["view"]["hand_number"], any(end["hands"])) == (number, False)
        assert end["view"]["scores"] == hand["scores"] == end["events"][-1]["totals"]
        assert deal["hands"] in [dealt["hands"] for dealt in outline["deals"]]
    for number in (0, len(outline["hands"]) + 1):
        assert server.refused("GET", f"{path}/hands/{number}")[1] == "unknown_hand"
    assert server.refused("GET", f"{path}?seat=9")[1] == "unknown_seat"
