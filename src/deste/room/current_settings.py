"""This server's copy of the room's settings."""

from collections.abc import Callable

from deste.live.heartbeat import Heartbeat
from deste.live.notices import SETTINGS, Notices
from deste.room.settings import Settings
from deste.runtime.tasks import Tasks
from deste.store import moderation
from deste.store.batch import Batcher
from deste.store.database import Database


class CurrentSettings:
    def __init__(self, database: Database, heartbeat: Heartbeat, notices: Notices, tasks: Tasks) -> None:
        self._database = database
        self.current = Settings.from_stored(-1, {})
        self.on_change: list[Callable[[Settings], object]] = []
        self._read: Batcher[None, Settings] = Batcher(self._read_for_all)
        self._tasks = tasks
        heartbeat.on_revision.append(self._heard_of)
        notices.handlers[SETTINGS] = lambda _: tasks.spawn(self.read())

    async def fresh(self) -> Settings:
        """As they are now, also if another server changed them a moment ago."""
        return await self.read() if self._database.shared else self.current

    async def read(self) -> Settings:
        return await self._read(None)

    def use(self, settings: Settings) -> None:
        if settings.revision > self.current.revision:
            self.current = settings
            for listener in self.on_change:
                listener(settings)

    def _heard_of(self, revision: int) -> None:
        if revision > self.current.revision:
            self._tasks.spawn(self.read())

    async def _read_for_all(self, askers: list[None]) -> list[Settings]:
        self.use(Settings.from_stored(*await self._database.look_up(moderation.settings)))
        return [self.current] * len(askers)
