"""Accounts for programs, on both databases."""

from contextlib import closing

import pytest
from sqlalchemy import insert

from deste.room.accounts.bot_accounts import MOST_BOTS
from deste.store import schema
from deste.store.database import Database
from tests.support.server import PASSWORD, Player

BOTS = "/api/me/bots"


@pytest.fixture(scope="module")
def admin(room):
    return room.admin()


def new_bot(room, owner, name):
    response = room.call("POST", BOTS, owner, {"name": name})
    assert (response.status_code, "set-cookie" in response.headers) == (201, False), response.text
    return Player(response.json()["player"]["id"], name, response.json()["token"])


def test_a_person_makes_a_few_bots_and_only_they_renew_or_delete_them(room):
    owner, other = room.account(), room.account()
    bot, *_ = [new_bot(room, owner, f"Example bot {number}") for number in range(MOST_BOTS)]
    assert room.refused("POST", BOTS, owner, {"name": "One more"}) == (409, "too_many_bots")
    assert room.refused("POST", BOTS, other, {"name": owner.name}) == (409, "name_taken")
    for maker in (bot, room.guest()):
        assert room.refused("POST", BOTS, maker, {"name": "Grandchild"}) == (403, "account_required")
    for method, path in (("POST", f"{BOTS}/{bot.id}/token"), ("DELETE", f"{BOTS}/{bot.id}")):
        assert [room.refused(method, path, who)[0] for who in (None, other, bot)] == [401, 404, 404]

    socket = room.socket(room.create_table(bot), bot)
    socket.until()
    renewed = Player(bot.id, bot.name, room.ok("POST", f"{BOTS}/{bot.id}/token", owner)["token"])
    assert socket.close_code() == 4401
    assert [room.ok("GET", "/api/me", who)["player"] is None for who in (bot, renewed)] == [True, False]
    room.ok("DELETE", f"{BOTS}/{bot.id}", owner)
    assert (room.ok("GET", "/api/me", renewed)["player"], len(room.ok("GET", BOTS, owner)["bots"])) == (None, 4)


def test_a_bot_is_marked_and_kept_from_what_is_for_people(room, admin):
    owner = room.account()
    bot = new_bot(room, owner, "Marked")
    assert [room.ok("GET", f"/api/players/{who.name}")["bot"] for who in (bot, owner)] == [True, False]
    _, (socket, _) = room.start_match(bot, owner)
    assert [seat["program"] for seat in socket.state["seats"]] == [True, False]
    assert room.refused("POST", "/api/quick", bot, {"pool": "pisti"}) == (403, "people_only")
    path = f"/api/admin/players/{bot.id}"
    assert room.refused("PUT", f"{path}/role", admin, {"role": "moderator"}) == (409, "cannot_be_staff")
    assert room.refused("POST", f"{path}/password", admin) == (409, "no_password")

    event = {"name": "Contest", "game": "pisti", "format": "duplicate"}
    contest, for_people = (
        room.ok("POST", "/api/events", owner, event | more)["id"] for more in ({}, {"allow_programs": False})
    )
    room.ok("POST", f"/api/events/{contest}/entrants", bot)
    assert room.ok("GET", f"/api/events/{contest}")["standings"][0]["players"][0]["bot"]
    assert room.refused("POST", f"/api/events/{for_people}/entrants", bot) == (403, "people_only")

    new_bot(room, owner, "Unrated")
    settled = {"pool": "hearts", "mu": 30, "sigma": 1, "matches": 10, "provisional": False}
    with closing(Database(room.database_url)) as database, database.engine.connect() as conn:
        conn.execute(insert(schema.ratings), [settled | {"player_id": who.id} for who in (bot, owner)])
    for query, who in (("", owner), ("?bots=true", bot)):
        assert [one["name"] for one in room.ok("GET", f"/api/leaderboards/hearts{query}")["players"]] == [who.name]


def test_bots_share_their_owners_mute_ban_and_deletion(room, admin):
    def restrict(player, **change):
        room.ok("PATCH", f"/api/admin/players/{player.id}", admin, change)

    owner = room.account()
    rude = new_bot(room, owner, "Rude")
    restrict(rude, banned=True, reason="its own")
    restrict(owner, muted=True)
    bot = new_bot(room, owner, "Follower")
    assert room.ok("GET", "/api/me", bot)["player"]["muted"]
    _, (socket, other) = room.start_match(bot, room.guest())
    restrict(owner, banned=True, minutes=5)
    assert socket.close_code() == 4401
    assert other.until(lambda state: state["seats"][0]["kind"] == "bot")
    restrict(owner, banned=False)
    assert [found["banned"] for found in room.ok("GET", BOTS, owner)["bots"]] == [True, False]

    _, (socket, other) = room.start_match(bot, room.guest())
    room.ok("DELETE", "/api/me", owner, {"password": PASSWORD})
    assert socket.close_code() == 4401
    assert other.until(lambda state: state["seats"][0]["kind"] == "bot")
    assert room.refused("GET", "/api/players/Follower")[0] == 404
