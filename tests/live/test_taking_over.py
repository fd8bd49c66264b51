"""A bot takes over a seat, and the match remembers whose it was."""

import pytest

from deste.errors import Refusal
from deste.room.analysis import frames, records
from deste.tables.commands import Leave, Replace
from deste.tables.timing import GRACE_MS
from tests.support.room import Tab, move, pass_time, running, started, until


async def test_a_seat_is_handed_over_once_its_player_has_been_offline_and_they_stay_credited(new_database):
    async with running(new_database()) as room:
        live = await started(room, pace="instant")
        ana, bek = [await room.accounts.find(player) for player in live.table.players]
        tab, going = [await Tab.open(room, live, player.id) for player in (ana, bek)]
        await move(room, live, 47)
        await pass_time(room, 2 * GRACE_MS)
        room.registry.unwatch(live, going)
        with pytest.raises(Refusal, match="offline"):
            await room.commits.submit(live, Replace(1), ana.id)
        await pass_time(room, GRACE_MS)
        await room.commits.submit(live, Replace(1), ana.id)
        await until(lambda: live.table.status == "over")

        (match,) = (await room.profiles.matches(bek, bek, None))["matches"]
        record, replay = await records.record(room, None, live.id), await frames.outline(room, None, live.id)
        for shown in (tab.messages[-1], match, record, replay):
            assert (shown["seats"][1]["kind"], shown["seats"][1]["first"]["name"]) == ("bot", bek.name)


async def test_nobody_has_a_mars_when_the_one_who_was_far_ahead_left(tmp_path):
    async with running(f"sqlite:///{tmp_path}/room.db") as room:
        host, other = [(await room.accounts.sign_up(name, "long enough", None, "here")).player for name in ("ab", "cd")]
        await room.admin.change_settings(host, {"pisti": {"mars_margin": 0, "pisti": 100, "most_cards": 50}})
        live = None
        while not live or abs(live.table.match.scores[0] - live.table.match.scores[1]) < 200:
            live = await started(room, people=[host, other], rated=True, turn_seconds=300, pace="instant")
            await move(room, live, 47)
        leader = live.table.match.scores.index(max(live.table.match.scores))
        await room.commits.submit(live, Leave(), live.table.players[leader])
        if leader != live.table.match.to_act[0]:
            await move(room, live)
        await until(lambda: live.outcome)
        assert live.table.match.result.mars
        assert (live.outcome["mars"], live.outcome["places"][leader]) == (False, 2)


def test_a_refusal_says_which_message_it_is_about(server):
    _, (socket,) = server.start_match(server.guest(), game="hearts", seats=["me", *["easy"] * 3])
    socket.send(type="finish")
    error = socket.next("error")
    assert (error["about"], error["code"], socket.state["can_finish"]) == ("finish", "not_decided", False)
