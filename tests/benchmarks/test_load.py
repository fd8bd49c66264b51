"""The benchmarks' load owes every step its share of new matches, which are the dearest part of play."""

import asyncio
from collections import Counter
from types import SimpleNamespace

import pytest

from benchmarks.load.driver import Load
from benchmarks.load.table import MOVES_A_HAND, Table


class TableWithoutServer(Table):
    async def sit_down(self):
        self.dealt(0)
        self.dealt(1)

    def play(self, seat):
        for viewer in (0, 1):
            asyncio.get_running_loop().call_soon(self.received, viewer, b"")

    def received(self, seat, message):
        self.over = self.moves == MOVES_A_HAND
        self.saw_move(seat)


@pytest.mark.parametrize("bunched_at", [0, 20, MOVES_A_HAND - 1])
async def test_a_step_begins_with_the_tables_spread_evenly_over_a_hand(bunched_at):
    load = Load(SimpleNamespace(port=0, listening=lambda: True, cpu_seconds=lambda: 0), TableWithoutServer)
    await load.grow(10 * MOVES_A_HAND)
    for table in load.tables[50:]:
        table.moves = bunched_at
    step = await load.step(rate=1, seconds=0)
    assert Counter(table.moves for table in load.tables) == dict.fromkeys(range(MOVES_A_HAND), 10)
    assert (step.moves, step.new_matches) == (0, 0)
