"""The lobby, quick match and chat, on both databases."""

from deste.room.lobby.quick_match import pick_group
from deste.store.seeks import Seek
from tests.support.sockets import play


def said(socket):
    socket.settle()
    lines = {line["id"]: line for message in socket.messages if message["type"] == "chat" for line in message["lines"]}
    return [line.get("text") or line["phrase"] for line in lines.values()]


def say(socket, **line):
    socket.send(type="chat", **line)
    socket.settle()


def test_the_lobby_pages_through_listed_tables_only(room):
    host = room.guest()
    playing, _ = room.start_match(host, seats=["me", "easy"])
    waiting = [room.create_table(host, game="hearts") for _ in range(55)]
    hidden = [room.create_table(host, listed=False), room.create_table(host, turn_seconds=0), room.create_table(host)]
    deserted = room.socket(hidden[2], host)
    deserted.send(type="leave")
    deserted.until(lambda state: state["seat"] is None)
    first = room.ok("GET", "/api/tables")
    second = room.ok("GET", f"/api/tables?after={first['next']}")
    listed = [table["id"] for table in first["tables"] + second["tables"]]
    assert (sorted(listed[:-1]), listed[-1], second["next"]) == (sorted(waiting), playing, None)
    assert [table["id"] for table in room.ok("GET", "/api/tables?game=pisti&status=playing")["tables"]] == [playing]
    assert [seat.get("name") for seat in first["tables"][0]["seats"]] == [host.name, None, None, None]
    assert room.refused("GET", "/api/tables?after=x") == (422, "invalid_cursor")


def test_history_pages_through_every_match(room):
    player = room.account()
    tables = []
    for _ in range(22):
        table, (socket,) = room.start_match(player, seats=["me", "easy", "easy", "easy"], rules={"players": 4})
        play(socket)
        tables.append(table)
    first = room.ok("GET", f"/api/players/{player.name}")
    rest = room.ok("GET", f"/api/players/{player.name}/matches?before={first['next']}")
    assert [match["id"] for match in first["matches"] + rest["matches"]] == tables[::-1]


def test_quick_match_seats_accounts_at_a_rated_table_but_never_with_someone_blocked(room):
    def seek(player):
        return room.ok("POST", "/api/quick", player, {"pool": "pisti"})

    ana, foe, guest, bek = room.account(), room.account(), room.guest(), room.account()
    room.ok("PUT", f"/api/me/blocks/{foe.id}", ana)
    assert [seek(player)["status"] for player in (ana, foe, guest, ana)] == ["waiting"] * 4
    room.ok("DELETE", "/api/quick", foe)
    found = seek(bek)
    assert seek(ana) == found
    table = room.ok("GET", f"/api/tables/{found['id']}")
    assert (table["rated"], {seat["id"] for seat in table["seats"]}) == (True, {ana.id, bek.id})


def test_the_rating_gap_allowed_grows_with_waiting():
    me, far, near = (
        Seek(name, "pisti", True, rating, 0, 0) for name, rating in (("me", 1500), ("far", 1900), ("near", 1550))
    )
    assert pick_group(me, [near, far], set(), 2, now=0) == [me, near]
    assert pick_group(me, [far], set(), 2, now=5000) is None
    assert pick_group(me, [far], set(), 2, now=15_000) == [me, far]
    assert pick_group(me, [near, far], {frozenset(("near", "far"))}, 3, now=60_000) is None


def test_spectators_chat_reaches_players_only_after_the_match(room):
    ana = room.account()
    table, players = room.start_match(ana, room.account(), social=True)
    watching, watching_too = room.socket(table, room.account(), social=True), room.socket(table, social=True)
    say(watching, text="she has a jack")
    say(players[0], phrase="good_luck")
    assert said(watching_too) == ["she has a jack", "good_luck"]
    assert said(players[1]) == said(room.socket(table, ana, social=True)) == ["good_luck"]
    play(*players)
    say(watching, phrase="good_game")
    assert said(players[1]) == ["good_luck", "good_game"]


def test_guests_type_only_at_unlisted_tables_and_blocked_people_are_not_heard(room):
    guest, other = room.guest(), room.guest()
    table, (listed, _) = room.start_match(guest, other, social=True)
    assert listed.refused(type="chat", text="hi") == "phrases_only"
    assert room.socket(table).refused(type="chat", phrase="hello") == "unauthorized"
    assert listed.refused(type="chat", phrase="anything") == "unknown_phrase"
    _, (speaker, hearer) = room.start_match(guest, other, listed=False, social=True)
    assert speaker.refused(type="chat", text="x" * 201) == "invalid_text"
    say(speaker, text="Салам\x00\u202e!")
    assert said(hearer) == ["Салам !"]
    room.ok("PUT", f"/api/me/blocks/{guest.id}", other)
    hearer.next("hello")
    say(speaker, text="again")
    assert said(hearer) == ["Салам !"]
