"""Who may see a table. The socket, replays, reviews, records, profiles and exports all ask here."""

from typing import Literal

from deste.errors import Refusal
from deste.live.loading import no_such_table
from deste.live.table import LiveTable
from deste.room.context import Context
from deste.room.events import secrecy
from deste.room.lobby.listing import row_of
from deste.store import event_tables, events, tables
from deste.store.database import Connection
from deste.store.players import Player
from deste.store.tables import TableRow

#: To be given the table's id in a list; to see its play, replay or review by that id; or to get its record.
Purpose = Literal["list", "watch", "record"]


async def refusal_to_see(context: Context, viewer: Player | None, row: TableRow, purpose: Purpose) -> Refusal | None:
    """`None` if they may. An unlisted table's id is its key, so only its own players are given it."""
    own = viewer is not None and viewer.id in tables.player_ids([row])
    if own and purpose != "record":
        return None
    if row.summary.get("owner"):
        return await context.database.look_up(_in_event, viewer, row, purpose, context.heartbeat.now())
    return no_such_table() if purpose == "list" and not row.listed else None


def _in_event(conn: Connection, viewer: Player | None, row: TableRow, purpose: Purpose, now: int) -> Refusal | None:
    """The record holds the secret, so while the decks are in use not even those who have played them get it."""
    table, event = event_tables.find(conn, row.id), events.find(conn, row.summary["owner"])
    assert table
    assert event
    if purpose == "list" and not event.listed:
        return no_such_table()
    latest = None if purpose == "record" else secrecy.latest_table(conn, event, viewer)
    return None if secrecy.may_see_round(event, table.round, latest, now) else secrecy.event_in_progress()


async def table_for(context: Context, viewer: Player | None, table_id: str, purpose: Purpose) -> LiveTable:
    live = await context.registry.get(table_id)
    if refusal := await refusal_to_see(context, viewer, row_of(live.table), purpose):
        raise refusal
    return live
