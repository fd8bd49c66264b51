"""Who has which power, and what those whom it is used on are told."""

import pytest

from tests.support.server import PASSWORD

MODERATORS_ROUTES = {
    "GET /api/admin/tables",
    "POST /api/admin/tables/{table_id}/close",
    "GET /api/admin/players",
    "GET /api/admin/players/{player_id}",
    "PATCH /api/admin/players/{player_id}",
    "GET /api/admin/reports",
    "PATCH /api/admin/reports/{report_id}",
}


@pytest.fixture(scope="module")
def admin(room):
    return room.admin()


def appoint(room, admin, role="moderator"):
    player = room.account()
    room.ok("PUT", f"/api/admin/players/{player.id}/role", admin, {"role": role})
    return player


@pytest.fixture(scope="module")
def moderator(room, admin):
    return appoint(room, admin)


def latest_entry(room, admin):
    entry = room.ok("GET", "/api/admin/log", admin)["entries"][0]
    return entry["action"], entry["admin"]["id"], entry["player"] and entry["player"]["id"], entry["details"]


def test_every_admin_route_refuses_each_role_that_must_not_have_it(room, admin, moderator):
    guest, player, banned, dismissed = room.guest(), room.account(), appoint(room, admin), appoint(room, admin, "admin")
    room.ok("PATCH", f"/api/admin/players/{banned.id}", admin, {"banned": True})
    room.ok("PUT", f"/api/admin/players/{dismissed.id}/role", admin, {"role": "player"})
    table, paths = room.create_table(guest), room.ok("GET", "/openapi.json")["paths"]
    routes = {
        f"{verb.upper()} {path}" for path in paths if "admin" in path or path == "/metrics" for verb in paths[path]
    }
    assert routes > MODERATORS_ROUTES
    log = room.ok("GET", "/api/admin/log", admin)
    for route in routes:
        method, path = route.format(table_id=table, player_id=player.id, report_id=1, invitation_id=table).split()
        outsiders = [guest, player, banned, dismissed, *[moderator] * (route not in MODERATORS_ROUTES)]
        assert room.refused(method, path, None, {})[0] == 401, route
        assert {room.refused(method, path, who, {})[0] for who in outsiders} == {403}, route
    assert room.ok("GET", "/api/admin/log", admin) == log
    for section in ("", "/reports", "/tables", "/players", "/settings", "/invitations", "/use", "/log"):
        statuses = [room.call("GET", f"/admin{section}", who).status_code for who in (guest, player, moderator, admin)]
        assert statuses == [401, 403, 200 if section in ("", "/reports", "/tables", "/players") else 403, 200], section


def test_a_moderator_handles_reports_and_tables_but_has_no_power_over_the_staff(room, admin, moderator):
    rude, witness, colleague = room.guest(), room.guest(), appoint(room, admin)
    assert latest_entry(room, admin) == ("make_moderator", admin.id, colleague.id, {})
    for subject in (rude, colleague):
        room.ok("POST", "/api/reports", witness, {"player_id": subject.id, "reason": "rude"})
    about_colleague, about_guest = room.ok("GET", "/api/admin/reports", admin)["reports"]
    assert room.ok("GET", "/api/admin/reports", moderator)["reports"] == [about_guest]
    assert room.refused("PATCH", f"/api/admin/reports/{about_colleague['id']}", moderator, {"resolved": True})[0] == 403
    room.ok("PATCH", f"/api/admin/reports/{about_guest['id']}", moderator, {"resolved": True})
    for staff in (admin, colleague, moderator):
        assert room.refused("PATCH", f"/api/admin/players/{staff.id}", moderator, {"muted": True}) == (403, "forbidden")

    own, theirs = room.create_table(moderator, rated=True), room.create_table(rude)
    assert room.refused("POST", f"/api/admin/tables/{own}/close", moderator) == (403, "forbidden")
    room.ok("POST", f"/api/admin/tables/{theirs}/close", moderator)
    assert latest_entry(room, admin) == ("close_table", moderator.id, None, {"table_id": theirs})
    staff = room.ok("GET", "/api/admin/players?only=staff", moderator)["players"]
    assert {admin.id, colleague.id} <= {found["id"] for found in staff} - {rude.id}


def test_a_role_is_for_someone_elses_account(room, admin):
    for player, code in ((admin, "not_yourself"), (room.guest(), "cannot_be_staff")):
        assert room.refused("PUT", f"/api/admin/players/{player.id}/role", admin, {"role": "moderator"}) == (409, code)


def test_a_muted_or_banned_player_is_told_why_and_for_how_long_everywhere(room, admin, moderator):
    ali, namesake = room.guest("Ali"), room.guest("Ali")
    table, terms = room.create_table(namesake), {"minutes": 3 * 24 * 60, "reason": "<b>{spam}</b>"}
    socket, told = room.socket(table, ali, social=True), "This ends in 3 days. The reason given: <b>{spam}</b>"
    socket.next("hello")
    muted = room.ok("PATCH", f"/api/admin/players/{ali.id}", moderator, {"muted": True} | terms)
    assert latest_entry(room, admin) == (
        "mute",
        moderator.id,
        ali.id,
        {"until": muted["muted_until"], "reason": terms["reason"]},
    )
    assert socket.next("hello")["notices"][0]["text"].endswith(told)
    socket.send(type="chat", phrase="hello")
    assert socket.next("error")["message"].endswith(told)

    room.ok("PATCH", f"/api/admin/players/{ali.id}", moderator, {"banned": True} | terms)
    for closed in (socket, room.socket(table, ali)):
        assert closed.next("error")["message"] == f"You have been banned from this room. {told}"
        assert closed.close_code() == 4401
    for path, body in (("guests", {}), ("accounts", {"name": "Ali Two", "password": PASSWORD}), ("quick", {})):
        assert room.call("POST", f"/api/{path}", ali, body).json()["error"]["message"].endswith(told)
    for page in ("/", f"/t/{table}", "/account"):
        assert told.replace("<", "&lt;").replace(">", "&gt;") in room.call("GET", page, ali).text
    assert "через 3 дня" in room.call("GET", "/", ali, headers={"Accept-Language": "ru"}).text
    assert room.ok("GET", "/api/me", namesake)["player"]["muted"] is False


def test_a_renamed_account_is_told_and_signs_in_by_its_old_name_until_then(room, admin):
    player, taken = room.account("Kaba söz"), room.account()
    path = f"/api/admin/players/{player.id}/name"
    assert room.refused("PUT", path, admin, {"name": taken.name.upper()}) == (409, "name_taken")
    room.ok("PUT", path, admin, {"name": "Nazik"})
    assert latest_entry(room, admin) == ("rename", admin.id, player.id, {"names": ["Kaba söz", "Nazik"]})
    assert room.refused("GET", "/api/players/Kaba söz")[0] == 404
    assert "from Kaba söz to Nazik" in room.call("GET", "/", room.sign_in("kaba söz")).text
    room.ok("DELETE", "/api/me/former-name", player)
    assert room.refused("POST", "/api/sessions", body={"name": "Kaba söz", "password": PASSWORD})[0] == 401


def test_a_deleted_account_loses_its_seats_and_sign_ins(room, admin):
    player = room.account()
    _, (theirs, other) = room.start_match(player, room.guest())
    assert room.refused("DELETE", f"/api/admin/players/{admin.id}", admin) == (409, "is_admin")
    room.ok("DELETE", f"/api/admin/players/{player.id}", admin)
    assert latest_entry(room, admin) == ("delete", admin.id, player.id, {"name": player.name})
    assert theirs.close_code() == 4401
    assert other.until(lambda state: state["seats"][0]["kind"] == "bot")
    assert room.refused("GET", f"/api/admin/players/{player.id}", admin) == (404, "player_not_found")
