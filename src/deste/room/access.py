"""Who may see a table. The socket, replays, reviews, records, profiles and exports all ask here."""

from typing import Literal

from deste.errors import Refusal
from deste.live.loading import no_such_table
from deste.live.table import LiveTable
from deste.room.context import Context
from deste.room.lobby.listing import row_of
from deste.store import tables
from deste.store.players import Player
from deste.store.tables import TableRow

#: To be given the table's id in a list; to see its play, replay or review by that id; or to get its record.
Purpose = Literal["list", "watch", "record"]


async def refusal_to_see(context: Context, viewer: Player | None, row: TableRow, purpose: Purpose) -> Refusal | None:
    """`None` if they may. An unlisted table's id is its key, so only its own players are given it."""
    if purpose == "list" and not row.listed and not (viewer and viewer.id in tables.player_ids([row])):
        return no_such_table()
    return None


async def table_for(context: Context, viewer: Player | None, table_id: str, purpose: Purpose) -> LiveTable:
    live = await context.registry.get(table_id)
    if refusal := await refusal_to_see(context, viewer, row_of(live.table), purpose):
        raise refusal
    return live
