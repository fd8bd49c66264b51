"""Removing old chat, tables that never started and guests who never played, in steps too small to hold up a move."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial

from deste.room.context import Context
from deste.store import log, removal
from deste.store.database import Connection
from deste.store.engine import chunks
from deste.store.removal import Place
from deste.store.usage import DAY_MS
from deste.tables.entries import Closed, read_entry, read_first_entry

logger = logging.getLogger(__name__)

IDLE_MS = 90 * DAY_MS
_READ_AT_ONCE, _REMOVED_AT_ONCE, _CHAT_AT_ONCE = 200, 10, 100
_REST_SECONDS = 0.1
#: The first pass waits until a restarted room has seated everyone again.
_FIRST_SECONDS, _EVERY_SECONDS = 60, 6 * 3600


def start(context: Context) -> None:
    context.tasks.repeat(_EVERY_SECONDS, partial(remove_idle, context), first_after=_FIRST_SECONDS)


async def remove_old_chat(context: Context) -> None:
    before = context.heartbeat.now() - context.settings.current.chat_days * DAY_MS
    while await context.database.write(removal.remove_chat, before, _CHAT_AT_ONCE) == _CHAT_AT_ONCE:  # noqa: ASYNC110
        await asyncio.sleep(_REST_SECONDS)


async def remove_idle(context: Context) -> None:
    """Tables first, since a table keeps the guests who sat at it."""
    database, since = context.database, context.heartbeat.now() - IDLE_MS
    tables = guests = 0
    for listed in (False, True):
        async for ids in _found(context, partial(removal.unplayed_tables, since=since, listed=listed)):
            if forgotten := await database.read(_forgotten, ids, since):
                tables += await database.write(removal.remove_tables, forgotten)
    async for ids in _found(context, partial(removal.idle_guests, since=since)):
        guests += await database.write(removal.remove_guests, ids, since)
    if tables or guests:
        logger.info("removed_idle", extra={"tables": tables, "guests": guests})


async def _found(
    context: Context, search: Callable[[Connection, Place, int], list[tuple[Place, bool]]]
) -> AsyncIterator[Sequence[str]]:
    after: Place = (0, "")
    while page := await context.database.read(search, after, _READ_AT_ONCE):
        after = page[-1][0]
        for ids in chunks([row_id for (_, row_id), can_go in page if can_go], _REMOVED_AT_ONCE):
            yield ids
            await asyncio.sleep(_REST_SECONDS)
        await asyncio.sleep(_REST_SECONDS)


def _forgotten(conn: Connection, table_ids: Sequence[str], since: int) -> list[str]:
    """Closing a table is no sign of life. A rematch stays, because the match before it leads there."""
    found = []
    for table_id, (first, *later) in zip(table_ids, log.tails(conn, [(key, -1) for key in table_ids]), strict=True):
        entries = [entry for entry in map(read_entry, later) if not isinstance(entry, Closed)]
        if not read_first_entry(first).is_rematch and all(entry.at < since for entry in entries):
            found.append(table_id)
    return found
