"""Events over HTTP and the socket, and who sees what from every side."""

import csv
import io

import pytest

from tests.support.sockets import play

HIDDEN = (403, "event_in_progress")


@pytest.fixture(scope="module")
def organiser(server):
    return server.account()


def make(server, organiser, **body):
    body = {
        "name": "Cuma akşamı",
        "game": "pisti",
        "format": "duplicate",
        "pace": "instant",
        "turn_seconds": 300,
    } | body
    answer = server.call("POST", "/api/events", organiser, body)
    assert answer.status_code == 201, answer.text
    assert answer.json()["url"].endswith(f"/e/{answer.json()['id']}")
    return f"/api/events/{answer.json()['id']}"


def sit(server, table, *players):
    sockets = [server.socket(table, player) for player in players]
    for socket in sockets:
        socket.send(type="ready", entropy=str(id(socket)))
    for socket in sockets:
        socket.until(lambda state: state["status"] == "playing")
    return sockets


def sees(server, table, viewer):
    """Whether the socket and every route that shows play agree in letting the viewer in."""
    socket = server.socket(table, viewer)
    shown = socket.receive()["type"] == "state"
    assert shown or socket.close_code() == 4403
    socket.close()
    paths = ["", "/replay", "/replay/hands", "/replay/hands/1", "/reviews/0"]
    for method, path in [*(("GET", path) for path in paths), *([] if shown else [("POST", "/reviews/0")])]:
        answer = server.call(method, f"/api/tables/{table}{path}", viewer)
        code = answer.json().get("error", {}).get("code")
        assert code in (None, "match_not_over") if shown else (answer.status_code, code) == HIDDEN, path
    assert server.call("GET", f"/t/{table}", viewer).status_code == (200 if shown else 403)
    assert server.call("GET", f"/replay/{table}", viewer).status_code == (200 if shown else 403)
    return shown


def test_who_sees_a_duplicate_round(server, organiser):
    event = make(server, organiser, rounds=2)
    players, outsider, admin = [server.account() for _ in range(4)], server.guest(), server.admin()
    tables = {}
    for player in players:
        assert server.call("POST", f"{event}/entrants", player).status_code == 200
    assert server.refused("POST", f"{event}/rounds", players[0]) == (403, "not_organiser")
    assert server.call("POST", f"{event}/rounds", organiser).status_code == 201
    assert server.refused("POST", f"{event}/rounds", organiser) == (409, "round_in_play")
    assert server.refused("POST", f"{event}/tables", organiser) == (409, "no_table")
    for player in players:
        tables.setdefault(server.ok("POST", f"{event}/tables", player)["id"], []).append(player)
    (done, (finished, _)), (going, (playing, _)) = tables.items()
    quick, slow = (sit(server, table, *pair) for table, pair in tables.items())
    assert [side.state["view"]["hand"] for side in sorted(quick, key=lambda side: side.state["seat"])] == [
        side.state["view"]["hand"] for side in sorted(slow, key=lambda side: side.state["seat"])
    ]
    assert server.refused("POST", f"/api/tables/{going}/hint", playing) == (403, "no_hints")
    scores = play(*quick)["result"]["scores"]

    for viewer in (None, outsider, organiser, admin, playing, finished):
        assert sees(server, done, viewer) == (viewer is finished)
        assert sees(server, going, viewer) == (viewer in (playing, finished))
        assert server.refused("GET", f"/api/tables/{done}/record", viewer) == HIDDEN
        assert server.refused("GET", f"/api/tables/{done}/record?download=true", viewer) == HIDDEN
        assert server.call("GET", f"{event}/rounds/1/hands/1", viewer).status_code == (
            200 if viewer is finished else 403
        )
        profile = server.ok("GET", f"/api/players/{finished.name}", viewer)
        assert profile["matches"][0]["id"] == (done if viewer is finished else None)
        assert [seat["score"] for seat in profile["matches"][0]["seats"]] == scores
        assert "jacks" not in profile["stats"]["pisti"]
        shown = server.ok("GET", event, viewer)["tables"]
        assert scores in [table["scores"] for table in shown]
        assert (done in [table["id"] for table in shown]) == (viewer is finished)
    paths = [event, f"{event}/standings.csv", f"/api/tables/{done}", f"/t/{done}", "/api/me/export", "/api/tables"]
    paths += [f"/replay/{done}", f"/api/tables/{done}/replay", f"/e/{event.rpartition('/')[2]}"]
    sent_early = "".join(server.call("GET", path, finished).text for path in paths) + str(quick[0].messages)
    assert done not in server.call("GET", "/api/tables").text

    play(*slow)
    assert sees(server, done, None)
    record = server.ok("GET", f"/api/tables/{done}/record")
    assert record["commitment"] == server.ok("GET", event)["commitments"][0]
    assert record["secret"] not in sent_early
    assert server.ok("GET", f"/api/players/{finished.name}")["matches"][0]["id"] == done

    # Having finished one round's decks opens nothing of the next one's.
    server.ok("POST", f"{event}/rounds", organiser)
    own = server.ok("POST", f"{event}/tables", finished)["id"]
    (other,) = {server.ok("POST", f"{event}/tables", player)["id"] for player in players} - {own}
    assert sees(server, done, outsider)
    assert not sees(server, other, finished)


def test_who_sees_a_solo_table(server, organiser):
    event = make(server, organiser, format="solo")
    finished, playing, entered = server.guest(), server.guest(), server.guest()
    server.ok("POST", f"{event}/entrants", entered)
    done, going = (server.ok("POST", f"{event}/tables", player)["id"] for player in (finished, playing))
    sit(server, going, playing)
    assert server.refused("POST", f"/api/tables/{going}/hint", playing) == (403, "no_hints")
    play(*sit(server, done, finished))
    for viewer in (None, organiser, entered, playing, finished):
        assert sees(server, done, viewer) == (viewer is finished)
        assert server.refused("GET", f"/api/tables/{done}/record", viewer) == HIDDEN
    assert sees(server, going, finished)
    assert server.call("POST", f"{event}/close", organiser).status_code == 200
    assert sees(server, done, None)
    assert server.ok("GET", f"/api/tables/{done}/record")["game"] == "pisti"


def test_a_swiss_table_is_open_to_all_and_its_standings_download(server, organiser):
    event = make(server, organiser, format="swiss", rounds=2)
    players = [server.guest("Işıl Ğ"), server.guest("Өмүрбек"), server.guest()]
    for player in players:
        server.ok("POST", f"{event}/entrants", player)
    assert server.call("DELETE", f"{event}/entrants", players.pop()).status_code == 200
    server.ok("POST", f"{event}/rounds", organiser)
    table = server.ok("POST", f"{event}/tables", players[0])["id"]
    sockets = sit(server, table, *players)
    assert sees(server, table, None)
    revision = server.ok("GET", event)["revision"]
    assert server.call("GET", f"{event}?unless={revision}").status_code == 204
    play(*sockets)
    standings = server.ok("GET", f"{event}?unless={revision}")["standings"]
    file = server.call("GET", f"{event}/standings.csv").content
    assert file.startswith("\ufeffplace,name,points,round 1,round 2\r\n".encode())
    rows = list(csv.reader(io.StringIO(file.decode("utf-8-sig"))))[1:]
    assert [(int(place), name, float(points)) for place, name, points, *_ in rows] == [
        (row["place"], row["name"], row["points"]) for row in standings
    ]
    turkish = server.call("GET", f"{event}/standings.csv?separator=;", headers={"Accept-Language": "tr"})
    assert turkish.text.lstrip("\ufeff").startswith("sıra;ad;puan;")
    assert [each["id"] for each in server.ok("GET", "/api/me/export", players[0])["events"]] == [event[-12:]]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"name": " "}, "invalid_text"),
        ({"game": "chess"}, "unknown_game"),
        ({"format": "knockout"}, "invalid_field"),
        ({"rounds": 0}, "invalid_rounds"),
        ({"rounds": 21}, "invalid_rounds"),
        ({"format": "solo", "rounds": 2}, "invalid_rounds"),
        ({"rules": {"hands": 21}}, "invalid_rules"),
        ({"rules": {"ace": 5}}, "room_sets_points"),
        ({"bots": "genius"}, "unknown_level"),
        ({"turn_seconds": 0}, "invalid_clock"),
        ({"turn_seconds": 1}, "invalid_clock"),
        ({"closes_at": "2020-01-01T00:00:00+03:00"}, "closes_in_past"),
        ({"closes_at": "1970-01-01T00:00:00Z"}, "closes_in_past"),
        ({"closes_at": "2999-01-01T00:00:00"}, "invalid_time"),
        ({"closes_at": "9999-12-31T23:59:59-23:00"}, "invalid_time"),
        ({"closes_at": "next Friday"}, "invalid_time"),
    ],
)
def test_a_bad_request_names_its_cause(server, organiser, change, code):
    body = {"name": "x", "game": "pisti", "format": "swiss"} | change
    assert server.refused("POST", "/api/events", organiser, body) == (422, code)


def test_who_may_organise(server, organiser):
    body, admin = {"name": "x", "game": "hearts", "format": "swiss"}, server.admin()
    assert server.refused("POST", "/api/events", None, body) == (401, "unauthorized")
    assert server.refused("POST", "/api/events", server.guest(), body) == (403, "account_required")
    server.ok("PATCH", "/api/admin/settings", admin, {"only_admins_organise": True})
    assert server.refused("POST", "/api/events", organiser, body) == (403, "organisers_restricted")
    event = make(server, admin)
    server.ok("PATCH", "/api/admin/settings", admin, {"only_admins_organise": False})
    assert server.refused("POST", f"{event}/rounds", admin) == (409, "too_few_entrants")
    unwanted = make(server, organiser)
    server.ok("POST", f"{unwanted}/close", admin)
    assert not server.ok("GET", unwanted)["listed"]
    assert server.refused("GET", "/api/events/nothing") == (404, "event_not_found")


def test_the_list_pages_through_listed_events_with_the_unfinished_first(server, organiser):
    made = [make(server, organiser)[-12:] for _ in range(35)]
    unlisted = make(server, organiser, listed=False)[-12:]
    server.ok("POST", f"/api/events/{made[-1]}/close", organiser)
    first = server.ok("GET", "/api/events")
    events = first["events"] + server.ok("GET", f"/api/events?after={first['next']}")["events"]
    ids, over = [event["id"] for event in events], [event["status"] == "over" for event in events]
    assert set(made) <= set(ids) - {unlisted}
    assert (len(set(ids)), over, unlisted in ids) == (len(ids), sorted(over), False)


def test_the_daily_deal_is_one_event_for_each_game(server):
    for game, hands in (("pisti", 3), ("hearts", 4)):
        daily = server.ok("GET", f"/api/daily/{game}")
        assert server.ok("GET", f"/api/daily/{game}") == daily
        event = server.ok("GET", f"/api/events/{daily['id']}")
        assert (event["format"], event["rules"]["hands"], event["standings"]) == ("solo", hands, [])
    assert server.refused("GET", "/api/daily/chess") == (422, "unknown_game")
