from dataclasses import dataclass

from deste.room.headroom import Headroom
from deste.room.live.peers import Peers
from deste.room.pulse import Pulse
from deste.room.tasks import Tasks
from deste.room.workers import Workers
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
