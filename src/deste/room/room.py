"""The room's parts, wired together."""

import asyncio
from contextlib import suppress

from deste.live import other_servers as peers
from deste.live.heartbeat import BEAT_SECONDS, Pulse
from deste.live.registry import Registry
from deste.room.accounts.accounts import Accounts
from deste.room.analysis.replays import Replays
from deste.room.analysis.reviews import Reviews
from deste.room.chat.chat import Chat
from deste.room.context import Context
from deste.room.headroom import Headroom
from deste.room.lobby.lobby import Lobby
from deste.room.lobby.quick_match import COLLECT_MS, QuickMatch
from deste.room.moderation.admin import Administration
from deste.room.results.profiles import Profiles
from deste.room.rush import Rush
from deste.room.settings import Settings
from deste.runtime import metrics
from deste.runtime.limits import Limits
from deste.runtime.tasks import Tasks
from deste.runtime.worker_pool import Workers
from deste.store import cluster, moderation
from deste.store.database import Database
from deste.store.errors import Unavailable

DAY_MS = 24 * 3600_000
CHAT_KEPT_MS = 30 * DAY_MS
SNAPSHOT_SECONDS = 10


class Room:
    def __init__(self, database: Database, *, rate_limits: bool = True) -> None:
        self.database = database
        database.on_commit = self._committed
        self.headroom = Headroom()
        self.tasks = Tasks()
        self.pulse = Pulse(database)
        self.limits = Limits(rate_limits)
        self.rush = Rush()
        self._peers = peers.Peers(database, self.pulse, self.tasks)
        context = Context(database, self.pulse, self.tasks, Workers(self.tasks), self._peers, self.headroom)
        self.registry = Registry(context)
        self.accounts = Accounts(database, self.pulse, self.limits)
        self.lobby = Lobby(context, self.registry, self.limits)
        self.quick = QuickMatch(context, self.registry, self.limits)
        self.profiles = Profiles(database, self.accounts)
        self.chat = Chat(context, self.limits)
        self.admin = Administration(context, self.registry, self.accounts, self.lobby)
        self.replays = Replays(self.registry)
        self.reviews = Reviews(context, self.registry, self.replays)

    @property
    def settings(self) -> Settings:
        return self.pulse.settings

    async def start(self) -> None:
        pulse, registry, tasks, rush = self.pulse, self.registry, self.tasks, self.rush
        pulse.on_adopted.append(registry.adopt)
        await pulse.start()
        pulse.on_settings.append(lambda: tasks.spawn(registry.follow_settings()))
        pulse.on_disturbance.append(registry.note_disturbance)
        pulse.on_player_changed.append(self._player_changed)
        self._peers.listen(self._heard)
        tasks.repeat(BEAT_SECONDS, pulse.beat)
        tasks.repeat(BEAT_SECONDS, pulse.watch)
        tasks.repeat(0.25, registry.tend)
        # Any start may be a restart, whose clients have not found the server yet.
        rush.note()
        tasks.repeat(0.1, rush.after(lambda: self.database.file_journal(give_way=self.headroom.wait)))
        tasks.repeat(0.25, rush.after(registry.stamp_visited))
        tasks.repeat(1, rush.after(self._take_snapshots))
        tasks.repeat(60, self.limits.forget_full)
        tasks.repeat(180, registry.stamp_attended)
        tasks.repeat(600, self.sweep)
        tasks.repeat(600, registry.forget_snapshots)
        tasks.spawn(self.sweep())
        if self.database.shared:
            tasks.repeat(3, registry.poll)

    async def stop(self) -> None:
        self._peers.stop()
        await self.tasks.cancel()
        for live in self.registry.held.values():
            live.autoplay.stop()
        with suppress(Unavailable, TimeoutError):
            await asyncio.wait_for(self.database.write(cluster.retire, self.pulse.server_id), 2)
            await asyncio.wait_for(self.database.file_journal(everything=True), 5)

    async def sweep(self) -> None:
        """Clear away what has had its time."""
        now = self.pulse.now()
        await self.database.write(moderation.purge, now, now - CHAT_KEPT_MS, now - COLLECT_MS)
        await self.database.write(cluster.forget_servers, now - DAY_MS)
        await self.registry.close_expired()

    async def _take_snapshots(self) -> None:
        """In a full room one round follows another, so that the work is even."""
        await asyncio.gather(self.registry.take_snapshots(), asyncio.sleep(SNAPSHOT_SECONDS))

    def _committed(self, seconds: float, won: int, lost: int) -> None:
        metrics.count_commit(seconds, won, lost)
        self.headroom.note_commit()

    def _player_changed(self, player_id: str) -> None:
        for live in self.registry.held.values():
            if player_id in live.stage.people:
                self.tasks.spawn(live.read_people())

    def _heard(self, topics: list[str] | None) -> None:
        if topics is None:
            self.registry.note_disturbance()
            return
        for topic in topics:
            kind, live = topic[:1], self.registry.held.get(topic[1:])
            if kind == peers.SETTINGS:
                self.tasks.spawn(self.pulse.read_settings())
            elif live and kind == peers.MOVES:
                self.tasks.spawn(live.sync())
            elif live and kind == peers.CHAT:
                self.tasks.spawn(self.chat.deliver(live))
            elif live and kind == peers.PRESENCE:
                self.tasks.spawn(self.registry.read_presence(live))
