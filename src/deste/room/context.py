from dataclasses import dataclass

from deste.live.heartbeat import Pulse
from deste.live.other_servers import Peers
from deste.room.headroom import Headroom
from deste.runtime.tasks import Tasks
from deste.runtime.worker_pool import Workers
from deste.store.database import Database


@dataclass(frozen=True, slots=True)
class Context:
    """What every table in memory works with."""

    database: Database
    pulse: Pulse
    tasks: Tasks
    workers: Workers
    peers: Peers
    headroom: Headroom
