"""Generated requests and socket messages. Each may be refused, clearly, but none may be a fault."""

import json

import pytest
import requests
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from websockets.exceptions import ConnectionClosed

from deste.web.socket.protocol import MAX_MESSAGE
from tests.support.server import Server
from tests.support.sockets import play

ROLES = ("stranger", "player", "administrator")
#: It would leave every later request a stranger's.
SIGNS_OUT = "DELETE /api/sessions"
#: Given a real match, it would spend half a minute compiling the expert.
STARTS_THE_EXPERT = "POST /api/tables/{table_id}/reviews/{seat}"
NO_SHRINKING = settings(phases=[Phase.generate])


@pytest.fixture
def own_room(new_database):
    """The generated requests change its settings."""
    with Server(new_database()) as running:
        yield running


@pytest.mark.filterwarnings("ignore:Do not use the `random` module")
def test_no_request_that_schemathesis_makes_is_a_fault(own_room):
    server = own_room
    player, admin, other = server.account(), server.admin(), server.account()
    finished, seats = server.start_match(player, admin, rated=True)
    play(*seats)
    server.ok("POST", "/api/reports", other, {"player_id": player.id, "table_id": finished, "reason": "slow"})
    event = server.ok("POST", "/api/events", player, {"name": "Cuma", "game": "pisti", "format": "duplicate"})["id"]
    server.ok("POST", f"/api/events/{event}/entrants", other)
    real = {
        "event_id": [event],
        "game": ["pisti"],
        "number": [1],
        "table_id": [finished, server.create_table(player), server.start_match(player, other)[0]],
        "player_id": [other.id],
        "name": [player.name],
        "pool": ["pisti", "hearts"],
        "report_id": [1],
        "seat": [0, 1],
    }
    tokens = dict(zip(ROLES, (None, player.token, admin.token), strict=True))
    operations = [
        found.ok() for found in schemathesis.openapi.from_dict(server.ok("GET", "/openapi.json")).get_all_operations()
    ]
    assert len(operations) > 40
    served = set()

    def fuzz(operation, session):
        cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

        @settings(NO_SHRINKING, max_examples=8)
        @given(cases, st.randoms())
        def send(case, rng):
            for key in case.path_parameters or ():
                if key in real and operation.label != STARTS_THE_EXPERT and rng.random() < 0.7:
                    case.path_parameters[key] = rng.choice(real[key])
            for role, token in tokens.items():
                session.cookies.clear()
                headers = {"Authorization": f"Bearer {token}"} if token else {}
                response = case.call(server.url, session, headers=headers)
                assert response.status_code < 500, f"{role}: {case.as_curl_command()}"
                if response.status_code < 300:
                    served.add((role, operation.label))
                else:
                    assert response.json()["error"]["message"]

        send()

    with requests.Session() as session:
        session.trust_env = False
        for operation in sorted(operations, key=lambda operation: operation.label == SIGNS_OUT):
            fuzz(operation, session)
    # The roles held, so the requests reached the code behind the checks of who is asking.
    assert {("player", "GET /api/me/export"), ("administrator", "GET /api/admin/reports")} <= served
    assert not [label for role, label in served if "/admin/" in label and role != "administrator"]


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)
CARDS = st.lists(st.sampled_from(["2C", "QS", "qs", "10d", "A♥", "XX", ""]), max_size=4).map(" ".join)
SEATS = st.integers(-1, 4)
FIELDS = {
    "act": {"turn": st.integers(-1, 2), "action": CARDS},
    "ready": {"entropy": st.text()},
    "sit": {"seat": SEATS},
    "remove": {"seat": SEATS},
    "swap": {"seat": SEATS, "other": SEATS},
    "fill": {"seat": SEATS, "level": st.sampled_from(["easy", "random", "nobody"])},
    "chat": {"text": st.text(max_size=250)},
    "back": {},
}
MESSAGES = st.one_of(
    *(
        st.fixed_dictionaries({"type": st.just(kind), **{key: loosen(value) for key, value in fields.items()}}).map(
            json.dumps
        )
        for kind, fields in FIELDS.items()
        for loosen in (lambda value: value, lambda _: ANYTHING)
    ),
    ANYTHING.map(json.dumps),
    st.text(),
    st.binary(),
    st.sampled_from(
        ["[" * 2000, '{"type":"act","turn":1e999,"action":"\\ud800"}', '{"type":"sit","seat":' + "9" * 900]
    ),
)


@pytest.mark.parametrize("status", ["waiting", "playing", "over"])
def test_no_socket_message_is_a_fault_or_closes_the_socket(server, status):
    players = [server.account(), server.account()]
    if status == "waiting":
        table = server.create_table(players[0], game="hearts", turn_seconds=0)
        seats = [server.socket(table, players[0], social=True)]
    else:
        table, seats = server.start_match(*players, social=True, turn_seconds=0)
    if status == "over":
        play(*seats)
    senders = [*seats, server.socket(table)]

    @settings(NO_SHRINKING, max_examples=200)
    @given(MESSAGES)
    def send(message):
        for sender in senders:
            sender.raw.send(message)
            sender.send(type="ping")
            while (answer := sender.receive())["type"] != "pong":
                assert answer.get("code") != "server_error", message

    send()
    codes = {message["code"] for sender in senders for message in sender.messages if message["type"] == "error"}
    assert {"invalid_json", "unknown_type", "not_seated"} <= codes
    assert all(not (message.get("view") or {}).get("hand") for message in senders[-1].messages)

    senders[-1].raw.send("x" * (MAX_MESSAGE + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        senders[-1].next("pong")
