"""The expert's choice, with its reason, for a player who is alone with bots."""

import asyncio

from deste.bots import hints
from deste.errors import Refusal
from deste.games.base import Json, check_turn
from deste.room.context import Context
from deste.runtime import limits
from deste.runtime.worker_pool import HINT, expert_busy
from deste.store.players import Player
from deste.tables.decide import check_playing, own_seat

_LONGEST_SECONDS = 60


async def hint(context: Context, player: Player, table_id: str) -> Json:
    table = (await context.registry.get(table_id)).table
    seat = own_seat(table, player.id)
    if not table.allows_hints:
        raise Refusal("no_hints", "Hints are only for matches against the computer alone.")
    check_playing(table)
    assert table.match
    check_turn(seat, table.match.to_act)
    context.limits.spend(limits.EXPERT_JOBS, player.id)
    try:
        given = await asyncio.wait_for(context.workers.run(HINT, hints.hint, table.match.view(seat)), _LONGEST_SECONDS)
    except TimeoutError as error:
        raise expert_busy() from error
    return given | {"game": table.setup.game.name, "turn": table.turns[seat]}
