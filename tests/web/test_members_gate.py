"""A members-only room, its invitations, and what the room says on every page."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from deste.web import members_gate
from deste.web.api import ROUTERS
from deste.web.pages import routes
from tests.support.server import PASSWORD, Player

SETTINGS = "/api/admin/settings"
SECRET = "<i>Gizli duyuru</i>"


@pytest.fixture(scope="module")
def admin(server):
    return server.admin()


@pytest.fixture
def change(server, admin):
    before = server.ok("GET", SETTINGS, admin)
    yield lambda **changes: server.ok("PATCH", SETTINGS, admin, changes)
    server.ok("PATCH", SETTINGS, admin, before)


def all_routes(routers):
    for route in (route for router in routers for route in router.routes):
        if included := getattr(route, "original_router", None):
            yield from all_routes([included])
        else:
            yield from ((method, route.path) for method in route.methods)


def test_nothing_is_visible_without_signing_in(server, admin, change):
    member, guest = server.account(), server.guest()
    table = server.create_table(member)
    watching = [server.socket(table, who) for who in (None, guest, member)]
    for socket in watching:
        socket.until()
    change(members_only=True, announcement=SECRET, about=SECRET)
    assert [socket.close_code() for socket in watching[:2]] == [4401, 4401]
    assert watching[2].errors() == []

    found = {*all_routes([*ROUTERS, routes.router]), ("GET", "/openapi.json"), ("GET", "/added/later")}
    assert {("GET", "/api/tables/{table_id}/qr.svg"), ("GET", "/t/{table_id}"), ("GET", "/admin")} < found
    for who in (None, guest):
        socket = server.socket(table, who, social=True)
        assert (socket.close_code(), [message.get("code") for message in socket.messages]) == (4401, ["members_only"])
        for method, pattern in found:
            path = re.sub(r"\{.*?\}", table, pattern.replace("{name}", member.name))
            if path in members_gate.OPEN_PATHS or path.startswith(members_gate.OPEN_PREFIXES):
                if method == "GET":
                    assert "Gizli" not in server.call(method, path, who).text, path
            elif (response := server.call(method, path, who)).status_code == 303:
                assert response.headers["location"].startswith("/account?next=/"), path
            else:
                assert (response.status_code, response.json()["error"]["code"]) == (401, "members_only"), path
    assert server.call("GET", f"/t/{table}", server.sign_in(member.name)).status_code == 200
    assert server.refused("POST", "/api/guests", member) == (403, "guests_not_allowed")
    assert server.refused("GET", "/metrics")[0] == 401


def test_an_invitation_admits_as_many_as_it_says(server, admin, change):
    def sign_up(name, invitation=None, guest=None):
        body = {"name": name, "password": PASSWORD, "invitation": invitation}
        return server.call("POST", "/api/accounts", guest, body)

    guest = server.guest()
    change(members_only=True)
    made = server.ok("POST", "/api/admin/invitations", admin, {"note": "Cuma grubu", "uses": 3})
    for refused in (sign_up("Davetsiz"), sign_up(admin.name, "wrong"), sign_up("Davetsiz", "=")):
        assert (refused.status_code, refused.json()["error"]["code"]) == (403, "invitation_needed")
    assert sign_up(admin.name, made["code"]).status_code == 409
    joined = sign_up("Birinci", made["url"], guest).json()
    assert server.ok("GET", "/api/me", Player("", "", joined["token"]))["player"]["id"] == guest.id
    assert server.ok("GET", "/api/admin/invitations", admin)["invitations"][0]["uses_left"] == 2
    with ThreadPoolExecutor(3) as pool:
        racing = pool.map(lambda name: sign_up(name, made["code"].upper()).status_code, ["Aa", "Bb", "Cc"])
        assert sorted(racing) == [201, 201, 403]

    change(members_only=False, allow_signups=False)
    kept, withdrawn = (server.ok("POST", "/api/admin/invitations", admin, {"note": note}) for note in "ab")
    server.ok("DELETE", f"/api/admin/invitations/{withdrawn['id']}", admin)
    assert [sign_up("Sonuncu", one["code"]).status_code for one in (withdrawn, kept)] == [403, 201]
    actions = [entry["action"] for entry in server.ok("GET", "/api/admin/log", admin)["entries"]]
    assert actions[:3] == ["use_invitation", "withdraw_invitation", "invite"]


def test_the_announcement_and_the_about_page_stay_text(server, admin, change):
    table = server.create_table(admin)
    socket, escaped = server.socket(table, social=True), "&lt;i&gt;Gizli duyuru&lt;/i&gt;"
    assert socket.next("hello")["notices"] == []
    assert change(announcement=SECRET, about=f"Bir\r\n\r\n{SECRET}\x00", contact="a@b.c")["about"] == f"Bir\n\n{SECRET}"
    assert socket.next("hello")["notices"] == [{"kind": "announcement", "text": SECRET}]
    for path in ("/", "/account", f"/t/{table}", f"/replay/{table}", "/nothing", "/about"):
        page = server.call("GET", path).text
        assert (page.count(escaped), SECRET in page) == (1 + (path == "/about"), False), path
    assert server.refused("PATCH", SETTINGS, admin, {"announcement": "x" * 301}) == (422, "invalid_text")
