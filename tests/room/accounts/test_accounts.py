"""Guests, accounts and rated matches, on both databases."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from deste.store.engine import open_engine
from deste.store.schema import metadata
from deste.store.urls import parse_url
from tests.support.server import PASSWORD, Player
from tests.support.sockets import play


def everything_stored(room):
    engine = open_engine(parse_url(room.database_url))
    with engine.connect() as conn:
        dump = repr([conn.execute(select(table)).all() for table in metadata.sorted_tables])
    engine.dispose()
    return dump


@pytest.mark.parametrize(("name", "twin"), [("İpek", "ipek"), ("IŞIK", "ışık"), ("Өмүр", " өмүр\u200b")])
def test_names_that_read_the_same_are_one_account(room, name, twin):
    owner = room.account(name)
    for path, body in (("accounts", {"password": PASSWORD}), ("guests", {})):
        assert room.refused("POST", f"/api/{path}", body={"name": twin} | body) == (409, "name_taken")
    assert room.sign_in(twin).id == owner.id
    assert room.ok("GET", f"/api/players/{twin}")["name"] == name


def test_of_people_racing_for_a_name_one_gets_it(room):
    def sign_up(name):
        return room.call("POST", "/api/accounts", body={"name": name, "password": PASSWORD}).status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(sign_up, ["Yarış", "YARIŞ", "yarış", "yariş"])) == [201, 409, 409, 409]


def test_a_guest_loses_a_name_that_an_account_takes_and_is_told(room):
    guest = room.guest("Selin")
    room.account("SELİN")
    now = room.ok("GET", "/api/me", guest)["player"]["name"]
    told = f"The name Selin is no longer free, so you are now {now}."
    assert now.startswith("Guest ")
    assert told in room.call("GET", "/leaderboard", guest).text
    assert told in room.socket(room.create_table(guest), guest, social=True).next("hello")["notices"][0]["text"]
    room.ok("DELETE", "/api/me/former-name", guest)
    assert "Selin" not in room.call("GET", "/leaderboard", guest).text
    assert room.refused("POST", "/api/accounts", body={"name": "Yönetici", "password": PASSWORD}) == (409, "name_taken")
    assert room.refused("PATCH", "/api/me", guest, {"name": "Expert bot"}) == (409, "name_taken")


def test_neither_tokens_nor_passwords_are_stored(room):
    player = room.account(password="bir iki üç dört")
    stored = everything_stored(room)
    assert "$argon2id$" in stored
    assert player.token not in stored
    assert "bir iki" not in stored
    for name in (player.name, "nobody at all", "a\x00"):
        assert room.refused("POST", "/api/sessions", body={"name": name, "password": "wrong"}) == (
            401,
            "wrong_password",
        )


def test_a_guest_who_signs_up_keeps_their_matches(room):
    guest = room.guest()
    table, sockets = room.start_match(guest, seats=["me", "easy"], listed=False)
    play(*sockets)
    account = room.account(guest=guest)
    assert account.id == guest.id
    assert [match["id"] for match in room.ok("GET", "/api/me/matches", account)["matches"]] == [table]
    public = room.ok("GET", f"/api/players/{account.name}")
    assert table not in json.dumps(public)
    assert (public["stats"]["pisti"]["cards"], public["stats"]["pisti"]["expected"]) == (24, 1.8)


def test_a_guest_carries_their_seat_to_another_browser_once(room):
    guest = room.guest()
    table, (socket,) = room.start_match(guest, seats=["me", "easy"])
    code = room.ok("POST", "/api/handovers", guest)
    carried = Player(guest.id, guest.name, room.ok("POST", "/api/handovers/redeem", body=code)["token"])
    assert room.socket(table, carried).until()["view"] == socket.state["view"]
    assert room.refused("POST", "/api/handovers/redeem", body=code) == (410, "link_expired")


def test_changing_the_password_ends_other_sign_ins_and_their_sockets(room):
    here = room.account()
    there = room.sign_in(here.name)
    _, (socket,) = room.start_match(there, seats=["me", "easy"])
    change = {"old_password": "not it", "password": "a new password"}
    assert room.refused("PUT", "/api/me/password", here, change) == (401, "wrong_password")
    room.ok("PUT", "/api/me/password", here, change | {"old_password": PASSWORD})
    assert socket.close_code() == 4401
    assert room.ok("GET", "/api/me", there)["player"] is None
    assert room.sign_in(here.name, "a new password").id == room.ok("GET", "/api/me", here)["player"]["id"]
    room.ok("DELETE", "/api/sessions", here)
    assert room.refused("GET", "/api/me/tables", here) == (401, "unauthorized")


def test_a_deleted_account_leaves_its_matches_but_not_its_name(room):
    gone, stays = room.account("Unutulan"), room.account()
    table, sockets = room.start_match(gone, stays, rated=True)
    for socket in sockets:
        socket.send(type="chat", phrase="hello")
    play(*sockets)
    export = room.ok("GET", "/api/me/export", gone)
    assert (export["matches"][0]["id"], export["chat"][0]["phrase"]) == (table, "hello")
    assert room.refused("DELETE", "/api/me", gone, {"password": "not it"}) == (401, "wrong_password")
    room.ok("DELETE", "/api/me", gone, {"password": PASSWORD})
    assert "nutulan" not in everything_stored(room)
    assert {seat["name"] for seat in room.ok("GET", f"/api/tables/{table}/record")["seats"]} == {None, stays.name}
    assert {seat["name"] for seat in room.ok("GET", "/api/me/matches", stays)["matches"][0]["seats"]} == {
        None,
        stays.name,
    }
    assert room.account("Unutulan").id != gone.id


def test_only_some_tables_can_be_rated(room):
    account, guest = room.account(), room.guest()
    for change in (
        {"seats": ["me", "easy"]},
        {"turn_seconds": 0},
        {"rules": {"jack_pisti": True}},
        {"rules": {"players": 4}},
    ):
        assert room.refused("POST", "/api/tables", account, {"game": "pisti", "rated": True} | change) == (
            422,
            "cannot_be_rated",
        )
    assert room.refused("POST", "/api/tables", guest, {"game": "pisti", "rated": True}) == (403, "account_required")
    table = room.create_table(account, rated=True)
    assert room.refused("POST", f"/api/tables/{table}/seats", guest) == (403, "account_required")
    assert room.socket(table, account).refused(type="fill", seat=1, level="easy") == "cannot_be_rated"


@pytest.mark.parametrize(
    ("pool", "options"),
    [("hearts", {"game": "hearts"}), ("pisti_partners", {"rules": {"players": 4, "partners": True, "target": 151}})],
)
def test_leaving_a_rated_match_ranks_last_and_is_counted(room, pool, options):
    people = [room.account() for _ in range(4)]
    _, sockets = room.start_match(*people, rated=True, **options)
    leaver = next(player for player in people if player.id == sockets[0].state["seats"][0]["id"])
    sockets[0].send(type="leave")
    result = play(*sockets[1:])["result"]
    assert (result["forfeits"], result["places"][0]) == ([0], max(result["places"]))
    assert room.rating(leaver, pool) == {"rating": result["ratings"][0]["after"], "matches": 1, "provisional": True}
    assert result["ratings"][0]["after"] < 1500
    assert (result["ratings"][0] == result["ratings"][2]) is (pool == "pisti_partners")
    assert room.rating(leaver) == {"rating": 1500, "matches": 0, "provisional": True}
    profile = room.ok("GET", f"/api/players/{leaver.name}")
    assert (profile["abandoned"], profile["charts"][pool]) == (
        1,
        [[result["finished_at"], result["ratings"][0]["after"]]],
    )
    assert room.ok("GET", f"/api/leaderboards/{pool}")["players"] == []
