"""The room's features, wired together."""

import asyncio
from contextlib import suppress

from deste.live.heartbeat import BEAT_SECONDS
from deste.room import table_index
from deste.room.accounts.accounts import Accounts
from deste.room.accounts.bot_accounts import BotAccounts
from deste.room.accounts.links import Links
from deste.room.accounts.security import Security
from deste.room.analysis.background_reviews import BackgroundReviews
from deste.room.analysis.reviews import Reviews
from deste.room.chat.chat import Chat
from deste.room.context import Context
from deste.room.events.events import Events
from deste.room.events.results import note_end
from deste.room.hosting import removal
from deste.room.lobby.lobby import Lobby
from deste.room.lobby.quick_match import QuickMatch
from deste.room.meeting import challenges
from deste.room.meeting.visitors import Visitors
from deste.room.moderation import usage
from deste.room.moderation.admin import Administration
from deste.room.moderation.moderators import Moderation
from deste.room.results import counts, ratings
from deste.room.results.finish import Follower
from deste.room.results.profiles import Profiles
from deste.room.settings import Settings
from deste.store import cluster, moderation
from deste.store.database import Database
from deste.store.errors import Unavailable
from deste.store.log import Effect
from deste.store.usage import DAY_MS
from deste.tables.commands import FollowPoints
from deste.tables.state import Table


class Room(Context):
    def __init__(self, database: Database, *, rate_limits: bool = True, review_share: float = 0) -> None:
        super().__init__(database, self._effect_of, rate_limits=rate_limits)
        #: Tells this room from another on the same host.
        self.key = ""
        self.accounts = Accounts(self)
        self.links = Links(self, self.accounts)
        self.security = Security(self, self.accounts)
        self.lobby = Lobby(self)
        self.bot_accounts = BotAccounts(self, self.lobby)
        self.quick = QuickMatch(self)
        self.profiles = Profiles(self, self.accounts)
        self.chat = Chat(self)
        self.visitors = Visitors(self)
        self.moderation = Moderation(self, self.accounts, self.lobby)
        self.events = Events(self)
        self.admin = Administration(self, self.accounts, self.lobby)
        self.reviews = Reviews(self)
        self.background_reviews = BackgroundReviews(self, review_share)
        #: The one place where a feature hears of a finished match.
        self.on_finished: list[Follower] = [
            counts.count_match,
            self.background_reviews.note_match,
            usage.count_match,
            lambda conn, finished: note_end(conn, finished.table),
            lambda conn, finished: ratings.rate_match(conn, finished, self.settings.current.mars_weight),
        ]
        self._followers = table_index.Followers(self.on_finished, [note_end], [self.lobby.check_room_for_bots])
        self.settings.on_change.append(self._follow_settings)
        self.heartbeat.on_player_changed.append(self._show_new_name)

    async def start(self) -> None:
        await self.settings.read()
        self.key = await self.database.read(moderation.room_key)
        await self.heartbeat.start()
        self.notices.listen()
        self.events.start()
        self.upkeep.start(self.tasks)
        self.background_reviews.start()
        self.tasks.spawn(self.commits.run())
        self.tasks.repeat(BEAT_SECONDS, self.heartbeat.beat)
        self.tasks.repeat(BEAT_SECONDS, self.heartbeat.watch)
        self.tasks.repeat(5, self.moderation.lift_ended)
        self.tasks.repeat(5, self.quick.cancel_for_the_gone)
        self.tasks.repeat(60, self.limits.forget_full)
        self.tasks.repeat(600, self.sweep)
        self.tasks.spawn(self.sweep())
        removal.start(self)
        self.visitors.start()

    async def stop(self) -> None:
        self.notices.stop()
        await self.tasks.cancel()
        for live in self.registry.held.values():
            self.timers.cancel(live)
        with suppress(Unavailable, TimeoutError):
            await asyncio.wait_for(self.database.write(cluster.retire, self.heartbeat.server_id), 2)

    async def sweep(self) -> None:
        """Clear away what has had its time."""
        now = self.heartbeat.now()
        await self.database.write(moderation.purge, now, now - DAY_MS)
        await self.database.write(cluster.forget_servers, now - DAY_MS)
        await self.upkeep.close_expired()
        await removal.remove_old_chat(self)
        await challenges.forget_old(self)

    def _effect_of(self, old: Table | None, new: Table) -> Effect | None:
        return table_index.effect_of(old, new, self.heartbeat.server_id, self._followers)

    def _follow_settings(self, settings: Settings) -> None:
        self.commits.points = FollowPoints(settings.revision, settings.points)
        self.tasks.spawn(self.upkeep.follow_points())

    def _show_new_name(self, player_id: str) -> None:
        for live in self.registry.held.values():
            if player_id in live.people:
                self.tasks.spawn(self.registry.show_new_names(live))
