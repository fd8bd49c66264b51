"""Telling the other servers of a PostgreSQL room where to look. On SQLite there are none, and this does nothing."""

import asyncio
from collections.abc import Callable

from deste.live.heartbeat import Heartbeat
from deste.live.table import LiveTable
from deste.runtime.tasks import Tasks
from deste.store import notices
from deste.store.database import Database

#: A topic is one of these letters, then a table's id or another short key if it is about one.
MOVES, CHAT, PRESENCE, SETTINGS, REVIEW_CANCELLED = "m", "c", "p", "s", "r"
_GATHER_SECONDS = 0.004


class Notices:
    def __init__(self, database: Database, heartbeat: Heartbeat, tasks: Tasks) -> None:
        self._database = database
        self._heartbeat = heartbeat
        self._tasks = tasks
        #: By letter, what to call with the rest of a topic that another server sent.
        self.handlers: dict[str, Callable[[str], object]] = {}
        self._topics: set[str] = set()
        self._sending = False
        self._listener: notices.Listener | None = None

    def listen(self) -> None:
        if self._database.shared:
            loop, engine = asyncio.get_running_loop(), self._database.engine
            self._listener = notices.Listener(
                engine, self._heartbeat.server_id, lambda topics: loop.call_soon_threadsafe(self._heard, topics)
            )
            self._listener.start()

    def stop(self) -> None:
        if self._listener:
            self._listener.stop()

    def tell(self, topic: str) -> None:
        if self._database.shared:
            self._topics.add(topic)
            if not self._sending:
                self._sending = True
                self._tasks.spawn(self._send())

    def tell_holders(self, letter: str, live: LiveTable) -> None:
        """A table that this server alone holds sends no notices."""
        if live.watchers.elsewhere is not None:
            self.tell(letter + live.id)

    async def _send(self) -> None:
        """What a failure loses, the others find by polling."""
        try:
            while self._topics:
                topics, self._topics = self._topics, set()
                await self._database.read(notices.send, self._heartbeat.server_id, list(topics))
                await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._sending = False

    def _heard(self, topics: list[str] | None) -> None:
        if topics is None:
            self._heartbeat.note_disturbance()
        for topic in topics or ():
            if handler := self.handlers.get(topic[:1]):
                handler(topic[1:])
