"""A room's public matches as records without names, for people who study play or train bots."""

from collections.abc import AsyncIterator

from deste.games.base import Json
from deste.room import access
from deste.room.analysis.records import bare_record
from deste.room.context import Context
from deste.store import tables

_AT_ONCE = 500


async def public_records(context: Context) -> AsyncIterator[Json | None]:
    """One item for each finished match: its record if a stranger could find it and read that, or else `None`."""
    after = ""
    while rows := await context.database.read(tables.finished_after, after, _AT_ONCE):
        after = rows[-1].id
        for row in rows:
            hidden = await access.refusal_to_see(context, None, row, "list")
            if hidden or await access.refusal_to_see(context, None, row, "record"):
                yield None
            else:
                seats = [{key: seat[key] for key in ("kind", "level") if key in seat} for seat in row.summary["seats"]]
                yield await bare_record(context, row.id) | {"seats": seats}
