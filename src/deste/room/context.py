"""What every feature of the room works with."""

from deste.live.commit_loop import CommitLoop, EffectOf
from deste.live.heartbeat import Heartbeat
from deste.live.notices import Notices
from deste.live.registry import Registry
from deste.live.timers import Timers
from deste.live.upkeep import Upkeep
from deste.room.current_settings import CurrentSettings
from deste.runtime.limits import Limits
from deste.runtime.slices import Slices
from deste.runtime.tasks import Tasks
from deste.runtime.worker_pool import Workers
from deste.store.database import Database


class Context:
    def __init__(self, database: Database, effect_of: EffectOf, *, rate_limits: bool) -> None:
        self.database = database
        self.limits = Limits(rate_limits)
        self.tasks = Tasks()
        self.slices = Slices()
        self.workers = Workers(self.tasks)
        self.heartbeat = Heartbeat(database)
        self.notices = Notices(database, self.heartbeat, self.tasks)
        self.settings = CurrentSettings(database, self.heartbeat, self.notices, self.tasks)
        self.commits = CommitLoop(database, self.heartbeat, effect_of)
        self.timers = Timers(self.commits, self.heartbeat, self.tasks, self.workers)
        self.registry = Registry(database, self.heartbeat, self.commits, self.timers, self.notices, self.tasks)
        self.upkeep = Upkeep(database, self.heartbeat, self.commits, self.timers, self.registry)
