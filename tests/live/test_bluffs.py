"""A claim at a table: what each watcher is sent, a restart before the answer, and the clock."""

import json

from deste.bots.pisti import easy
from deste.tables.commands import Act
from tests.support.room import Tab, move, pass_time, running, started, until

RULES = {"bluff": True, "peek": True, "open_bottom": True, "hands": 20}


def view_to_act(live):
    return live.table.match.view(live.table.match.to_act[0])


async def play_until_a_claim_is_open(room, live):
    while not view_to_act(live).calls or not view_to_act(live).deck_size:
        await move(room, live)
    return view_to_act(live)


async def claim(room, live, view):
    await room.commits.submit(live, Act(live.table.turns[view.seat], view.calls[0]), live.table.seats[view.seat].player)


async def test_only_its_player_is_sent_a_face_down_card_and_a_restart_keeps_the_claim(new_database):
    async with running(url := new_database()) as room:
        before = await started(room, rules=RULES)
        view = await play_until_a_claim_is_open(room, before)
        players = (before.table.seats[view.seat].player, before.table.seats[1 - view.seat].player, None)
        tabs = [await Tab.open(room, before, player) for player in players]
        await claim(room, before, view)
        await until(lambda: all(tab.messages[-1]["view"]["claim"] for tab in tabs))
        assert [tab.messages[-1]["view"]["top"] for tab in tabs] == [view.hand[0], None, None]
        assert tabs[1].messages[-1]["view"]["calls"] == ["believe", "challenge"]
        assert all(f'"{view.hand[0]}"' not in json.dumps(tab.messages) for tab in tabs[1:])
        await room.upkeep.take_snapshots()
    async with running(url) as room:
        live = await room.registry.get(before.id)
        assert live.snapshot_seq == live.table.seq
        assert live.table == before.table


async def test_the_clock_neither_bluffs_nor_challenges(new_database, monkeypatch):
    for rate in ("CHALLENGES", "BLUFFS", "HIDES_A_MATCH"):
        monkeypatch.setattr(easy, rate, 1)

    async def run_out():
        seq = live.table.seq
        await pass_time(room, 40_000)
        await until(lambda: live.table.seq > seq)

    async with running(new_database()) as room:
        live = await started(room, rules=RULES, turn_seconds=30)
        for seat in live.table.seats:
            await Tab.open(room, live, seat.player)  # A table that nobody has open pauses.
        await play_until_a_claim_is_open(room, live)
        await run_out()
        assert not live.table.match.claims
        await claim(room, live, await play_until_a_claim_is_open(room, live))
        await run_out()
        assert live.table.match.claims[-1].answer == "believe"
