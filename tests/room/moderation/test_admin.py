"""The administrator's routes, on both databases."""

import re

import pytest

from deste import Match
from tests.support.server import PASSWORD, Server
from tests.support.sockets import play

SETTINGS = "/api/admin/settings"


@pytest.fixture(scope="module")
def admin(room):
    return room.admin()


@pytest.fixture(autouse=True)
def _restore_settings(room, admin):
    before = room.ok("GET", SETTINGS, admin)
    yield
    room.ok("PATCH", SETTINGS, admin, before)


def test_only_the_keys_given_change_and_the_change_is_logged(room, admin):
    before = room.ok("GET", SETTINGS, admin)
    after = room.ok("PATCH", SETTINGS, admin, {"pisti": {"ace": 0}, "turn_seconds": 45})
    assert after == before | {"pisti": before["pisti"] | {"ace": 0}, "turn_seconds": 45}
    entry = room.ok("GET", "/api/admin/log", admin)["entries"][0]
    assert (entry["admin"]["name"], entry["details"]) == (admin.name, {"pisti.ace": [1, 0], "turn_seconds": [20, 45]})
    table = room.ok("GET", f"/api/tables/{room.create_table(admin)}")
    assert (table["turn_seconds"], table["rules"]["ace"]) == (45, 0)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        *(({"pisti": {"jack": 2, "ace": bad}}, "ace") for bad in (-1, 101, 1.5, "2", True, None)),
        ({"pisti": {"players": 4}}, "players"),
        ({"pisti": None}, "pisti"),
        ({"mars_weight": 0}, "mars_weight"),
        ({"mars_weight": True}, "mars_weight"),
        ({"turn_seconds": 1}, "turn_seconds"),
        ({"room_name": " \n"}, "room_name"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(room, admin, change, named):
    before = room.ok("GET", SETTINGS, admin)
    response = room.call("PATCH", SETTINGS, admin, change)
    assert response.status_code == 422
    assert named in response.json()["error"]["message"]
    assert room.ok("GET", SETTINGS, admin) == before


def test_counters_in_play_follow_at_once_and_finished_hands_never_change(room, admin):
    table, sockets = room.start_match(room.guest(), room.guest())
    before = play(*sockets, moves=46)["view"]["scores"]
    doubled = {key: 2 * value for key, value in room.ok("GET", SETTINGS, admin)["pisti"].items()}
    room.ok("PATCH", SETTINGS, admin, {"pisti": doubled})
    told = sockets[1].next("state")
    assert (told["events"], told["view"]["scores"]) == (
        [{"type": "points", "values": doubled}],
        [2 * n for n in before],
    )
    final = play(*sockets)
    record = room.ok("GET", f"/api/tables/{table}/record")
    room.ok("PATCH", SETTINGS, admin, {"pisti": {"jack": 50}})
    assert room.ok("GET", f"/api/tables/{table}/record") == record
    assert Match.from_record(record).scores == final["view"]["scores"] == room.socket(table).until()["view"]["scores"]


def test_a_mars_multiplies_both_changes_by_the_weight_in_force(room, admin):
    def rated_win(**settings):
        room.ok("PATCH", SETTINGS, admin, settings)
        while (
            len((result := play(*room.start_match(room.account(), room.account(), rated=True)[1])["result"])["winners"])
            > 1
        ):
            pass
        return result["mars_weight"], sorted(change["after"] - change["before"] for change in result["ratings"])

    no_weight, plain = rated_win(pisti={"mars_margin": 100, "pisti": 1})
    weight, mars = rated_win(pisti={"mars_margin": 0}, mars_weight=3)
    assert (no_weight, weight, plain[0] < 0 < plain[1]) == (None, 3, True)
    assert mars == pytest.approx([3 * change for change in plain], abs=2)


def test_closing_a_table_voids_its_rated_match(room, admin):
    ana = room.account()
    table, sockets = room.start_match(ana, room.account(), rated=True, listed=False)
    assert table in [live["id"] for live in room.ok("GET", "/api/admin/tables", admin)["tables"]]
    assert room.socket(table, admin).until()["view"]["hand"] == []
    room.ok("POST", f"/api/admin/tables/{table}/close", admin)
    assert sockets[0].until(lambda state: state["status"] == "closed")["reason"] == "admin"
    assert sockets[0].refused(type="act", turn=0, action="2C") == "table_closed"
    assert room.refused("GET", f"/api/tables/{table}/record") == (409, "table_closed")
    assert room.rating(ana)["matches"] == 0


def test_a_report_keeps_what_was_said_and_a_mute_and_a_ban_take_effect_at_once(room, admin):
    rude, other = room.account("Kaba Işık"), room.account()
    table, (loud, quiet) = room.start_match(rude, other, social=True)
    loud.send(type="chat", text="<script>\n%s")
    quiet.next("chat")
    room.ok("POST", "/api/reports", other, {"player_id": rude.id, "table_id": table, "reason": "rude"})
    (report,) = room.ok("GET", "/api/admin/reports", admin)["reports"]
    assert (report["player"]["name"], report["chat"], report["resolved"]) == (rude.name, ["<script> %s"], False)
    assert [found["id"] for found in room.ok("GET", "/api/admin/players?q=IŞIK", admin)["players"]] == [rude.id]
    assert room.ok("GET", "/api/admin/players?q=%25", admin)["players"] == []

    room.ok("PATCH", f"/api/admin/players/{rude.id}", admin, {"muted": True})
    while loud.next("hello")["free_text"]:
        pass
    assert loud.refused(type="chat", phrase="hello") == "muted"
    room.ok("PATCH", f"/api/admin/players/{rude.id}", admin, {"banned": True})
    assert loud.close_code() == 4401
    assert quiet.until(lambda state: state["seats"][0]["kind"] == "bot")
    assert room.refused("POST", "/api/tables", rude, {"game": "pisti"}) == (403, "banned")
    assert room.refused("POST", "/api/sessions", body={"name": rude.name, "password": PASSWORD}) == (403, "banned")
    room.ok("PATCH", f"/api/admin/reports/{report['id']}", admin, {"resolved": True})
    actions = [entry["action"] for entry in room.ok("GET", "/api/admin/log", admin)["entries"]]
    assert actions[:3] == ["resolve_report", "ban", "mute"]
    assert room.refused("PATCH", f"/api/admin/players/{admin.id}", admin, {"banned": True}) == (409, "is_admin")


def test_a_reset_password_works_and_ends_the_old_sign_ins(room, admin):
    player = room.account()
    password = room.ok("POST", f"/api/admin/players/{player.id}/password", admin)["password"]
    assert room.ok("GET", "/api/me", player)["player"] is None
    assert room.sign_in(player.name, password).id == player.id


def test_guests_and_sign_ups_can_be_turned_off(room, admin):
    guest = room.guest()
    room.ok("PATCH", SETTINGS, admin, {"allow_guests": False, "allow_signups": False})
    assert room.refused("POST", "/api/guests") == (403, "guests_not_allowed")
    assert room.refused("POST", "/api/tables", guest, {"game": "pisti"}) == (403, "guests_not_allowed")
    assert room.refused("POST", "/api/accounts", body={"name": "Yeni", "password": PASSWORD}) == (
        403,
        "signups_not_allowed",
    )


def test_the_printed_link_makes_one_administrator(new_database):
    with Server(new_database()) as server:
        claim = {"code": re.search(r"/setup#(\S+)", server.output)[1], "name": "First", "password": PASSWORD}
        assert server.refused("POST", "/api/setup", body=claim | {"code": "guess"}) == (410, "link_expired")
        assert server.refused("POST", "/api/setup", body=claim | {"password": "short"}) == (422, "invalid_password")
        owner = server.account("First", "not the claimant's")
        assert server.refused("POST", "/api/setup", body=claim) == (409, "name_taken")
        assert not server.ok("GET", "/api/me", owner)["player"]["admin"]
        assert server.ok("POST", "/api/setup", body=claim | {"password": owner.password})["player"]["admin"]
        (entry,) = server.ok("GET", "/api/admin/log", owner)["entries"]
        assert (entry["action"], entry["admin"]["id"]) == ("set_up", owner.id)
        assert server.refused("DELETE", "/api/me", owner, {"password": owner.password}) == (409, "last_admin")
        assert server.refused("POST", "/api/setup", body=claim | {"name": "Second"}) == (410, "link_expired")
        server.stop()
        server.start()
        assert server.output.count("/setup#") == 1
