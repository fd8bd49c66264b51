"""Telling the other servers of a PostgreSQL room where to look. On SQLite there are none, and this does nothing."""

import asyncio
from collections.abc import Callable

from deste.live.heartbeat import Pulse
from deste.runtime.tasks import Tasks
from deste.store import cluster, notices
from deste.store.batch import Batcher
from deste.store.cluster import Present
from deste.store.database import Database

#: A topic is one of these letters, then a table's id.
MOVES, CHAT, PRESENCE, SETTINGS = "m", "c", "p", "s"
_GATHER_SECONDS = 0.004


class Peers:
    def __init__(self, database: Database, pulse: Pulse, tasks: Tasks) -> None:
        self._database = database
        self._pulse = pulse
        self._tasks = tasks
        self._topics: set[str] = set()
        self._presence: dict[str, Present] = {}
        self._sending = False
        self._listener: notices.Listener | None = None
        #: Who is at a table on the other live servers.
        self.present_at: Batcher[str, Present] = Batcher(self._read_presence)

    def listen(self, heard: Callable[[list[str] | None], object]) -> None:
        if self._database.shared:
            loop = asyncio.get_running_loop()
            self._listener = notices.Listener(
                self._database.engine, self._pulse.server_id, lambda topics: loop.call_soon_threadsafe(heard, topics)
            )
            self._listener.start()

    def stop(self) -> None:
        if self._listener:
            self._listener.stop()

    def tell(self, kind: str, table_id: str = "") -> None:
        if self._database.shared:
            self._topics.add(kind + table_id)
            if not self._sending:
                self._sending = True
                self._tasks.spawn(self._send())

    async def tell_now(self, kind: str) -> None:
        if self._database.shared:
            await self._database.read(notices.send, self._pulse.server_id, [kind])

    def share_presence(self, table_id: str, present: Present) -> None:
        if self._database.shared:
            self._presence[table_id] = present
            self.tell(PRESENCE, table_id)

    async def _send(self) -> None:
        """What a failure loses, the others find by polling, and presence is shared again after an outage."""
        try:
            while self._topics:
                topics, self._topics, presence, self._presence = self._topics, set(), self._presence, {}
                if presence:
                    await self._database.write(cluster.save_presence, self._pulse.server_id, presence)
                await self._database.read(notices.send, self._pulse.server_id, list(topics))
                await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._sending = False

    async def _read_presence(self, table_ids: list[str]) -> list[Present]:
        return await self._database.read(cluster.presence_elsewhere, self._pulse.server_id, table_ids)
