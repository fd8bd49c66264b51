import pytest

from deste.room.events import organising, rounds
from tests.support.events import Night


@pytest.mark.parametrize("planned", [1, 2])
async def test_a_latecomer_who_never_gets_a_table_is_not_ranked(room, planned):
    night = await Night.make(room, 2, "duplicate", rounds=planned)
    await rounds.start_round(room, night.organiser, night.id)
    await night.enter()
    assert len((await night.seen())["standings"]) == {1: 2, 2: 3}[planned]
    await organising.close(room, night.organiser, night.id)
    ranked = {row["players"][0]["id"] for row in (await night.seen())["standings"]}
    assert ranked == {player.id for player in night.players}
