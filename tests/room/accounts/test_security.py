"""Recovery codes, sign-ins and the cookie."""

import httpx

from tests.support.server import PASSWORD, Player, Server

FIREFOX = {"User-Agent": "Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0"}


def test_a_recovery_code_works_once_however_it_is_typed(room):
    made = room.ok("POST", "/api/accounts", body={"name": "Unutkan", "password": PASSWORD})
    old = Player(made["player"]["id"], "Unutkan", made["token"])
    claim = {
        "name": "unutkan",
        "code": f" {made['recovery_code'].upper().replace('-', ' ')}\n",
        "password": "a new one",
    }
    for wrong in ({"code": ""}, {"name": "Nobody"}, {"name": room.account().name}):
        assert room.refused("POST", "/api/recovery", body=claim | wrong) == (401, "wrong_code")
    assert room.refused("POST", "/api/recovery", body=claim | {"password": "short"}) == (422, "invalid_password")
    second = room.ok("POST", "/api/recovery", body=claim)["recovery_code"]
    assert room.refused("POST", "/api/recovery", body=claim) == (401, "wrong_code")
    assert room.ok("GET", "/api/me", old)["player"] is None

    player = room.sign_in("Unutkan", "a new one")
    assert room.refused("POST", "/api/me/recovery-code", player, {"password": PASSWORD}) == (401, "wrong_password")
    third = room.ok("POST", "/api/me/recovery-code", player, {"password": "a new one"})["recovery_code"]
    assert room.refused("POST", "/api/recovery", body=claim | {"code": second}) == (401, "wrong_code")
    room.ok("POST", f"/api/admin/players/{player.id}/password", room.admin())
    assert room.refused("POST", "/api/recovery", body=claim | {"code": third}) == (401, "wrong_code")


def test_an_account_lists_and_ends_its_own_sign_ins(room):
    here, stranger = room.account(), room.account()
    token = room.ok("POST", "/api/sessions", body={"name": here.name, "password": PASSWORD}, headers=FIREFOX)["token"]
    phone, table = Player(here.id, here.name, token), room.create_table(here)
    socket = room.socket(table, phone)
    own, other = room.ok("GET", "/api/me/sessions", here)["sessions"]
    assert [(one["current"], one["device"]) for one in (own, other)] == [(True, None), (False, "Firefox, Android")]
    room.ok("DELETE", f"/api/me/sessions/{other['id']}", stranger)
    assert room.ok("GET", "/api/me", phone)["player"]
    room.ok("DELETE", f"/api/me/sessions/{other['id']}", here)
    assert socket.close_code() == room.socket(table, phone).close_code() == 4401
    room.sign_in(here.name)
    room.ok("DELETE", "/api/me/sessions", here)
    assert room.ok("GET", "/api/me/sessions", here)["sessions"] == [own]


def test_two_rooms_on_one_host_keep_their_own_cookies_and_read_the_shared_one(server, tmp_path):
    with Server(f"sqlite:///{tmp_path}/other.db") as other, httpx.Client(trust_env=False) as browser:

        def name_in(room):
            player = browser.get(f"{room.url}/api/me").json()["player"]
            return player and player["name"]

        # An earlier version signed this browser in at the first room.
        browser.cookies.set("deste_token", server.guest("Eski").token, "127.0.0.1")
        assert (name_in(server), name_in(other)) == ("Eski", None)
        browser.get(other.url)
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}
        assert other.socket(other.create_table(other.guest()), headers=cookies).until()["seat"] is None
        browser.post(f"{other.url}/api/guests", json={"name": "Yeni"})
        assert (name_in(server), name_in(other)) == ("Eski", "Yeni")
        browser.post(f"{server.url}/api/guests", json={"name": "Üçüncü"})
        assert (name_in(server), name_in(other)) == ("Üçüncü", "Yeni")
        browser.delete(f"{server.url}/api/sessions")
        assert (name_in(server), name_in(other)) == (None, "Yeni")


def test_a_token_is_found_in_any_of_several_cookie_lines(server):
    guest = server.guest()
    lines = [("Cookie", "theme=dark"), ("Cookie", f"deste_token={guest.token}"), ("Cookie", "other=1")]
    assert httpx.get(f"{server.url}/api/me", headers=lines, trust_env=False).json()["player"]["id"] == guest.id
