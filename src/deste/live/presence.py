"""Which other servers hold a table, and who is connected to it there.

A server has a row for each table that it holds. It writes its own row before it reads the others', so of two servers
that take up a table at once, at least one sees the other and sends it a notice.
"""

import asyncio
from collections.abc import Mapping

from deste.live.heartbeat import Heartbeat
from deste.live.notices import CHAT, MOVES, PRESENCE, Notices
from deste.live.table import LiveTable
from deste.live.timers import Timers
from deste.store import cluster
from deste.store.database import Database

EXCHANGE_SECONDS = 0.1


class Presence:
    def __init__(
        self, database: Database, heartbeat: Heartbeat, notices: Notices, timers: Timers, held: Mapping[str, LiveTable]
    ) -> None:
        self._database = database
        self._heartbeat = heartbeat
        self._notices = notices
        self._timers = timers
        self._held = held
        #: By table, whether this server's row has changed. Otherwise only another's has.
        self._due: dict[str, bool] = {}
        self._exchanging = asyncio.Lock()
        notices.handlers[PRESENCE] = lambda table_id: table_id in held and self._due.setdefault(table_id, False)

    def changed(self, live: LiveTable) -> None:
        """The table was taken up or let go here, or someone came, went or changed seats."""
        live.announce_presence()
        if self._database.shared:
            self._due[live.id] = True

    async def exchange(self) -> None:
        async with self._exchanging:
            due, self._due = self._due, {}
            if not due:
                return
            mine = {
                table_id: live.watchers.here(live.table.players) if (live := self._held.get(table_id)) else None
                for table_id, changed in due.items()
                if changed
            }
            try:
                others = await self._database.read(cluster.exchange_presence, self._heartbeat.server_id, mine, [*due])
            except BaseException:
                self._due = dict.fromkeys([*due, *self._due], True)
                raise
            for table_id in mine.keys() & others.keys():
                self._notices.tell(PRESENCE + table_id)
            for live in filter(None, map(self._held.get, due)):
                alone = live.watchers.elsewhere is None
                live.see_elsewhere(others.get(live.id))
                self._timers.set(live)
                if alone:
                    # Nobody was told of what happened while this server took itself to be the only one.
                    self._notices.tell_holders(MOVES, live)
                    self._notices.tell_holders(CHAT, live)
