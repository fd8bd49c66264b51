"""The room's heartbeat in the database. It carries the time, and news of outages and other servers."""

import logging
import time
from collections.abc import Callable

from deste.errors import Refusal
from deste.runtime import metrics
from deste.runtime.ids import new_id
from deste.store import cluster
from deste.store.database import Database
from deste.store.engine import database_time
from deste.store.errors import Unavailable
from deste.tables.timing import Time

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.5
#: With no beat from any server for this long, the room was down.
GAP_MS = 2000
#: Past this, moves are refused at once instead of queueing behind a database that hangs.
GIVE_UP_MS = 5000
#: A change is stamped before it commits, so look back further than a transaction can last.
_LOOK_BACK_MS = 10_000
#: If the system's clock is set back, the room's runs on, and loses this much a beat until the two agree again.
_SLOWING_MS = 5


def _monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000


def database_unavailable() -> Refusal:
    return Refusal(
        "database_unavailable", "The room cannot save anything just now. Clocks are stopped; try again soon."
    )


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.server_id = new_id()
        #: When the last outage ended.
        self.clocks_from = 0
        self.live_servers: frozenset[str] = frozenset()
        #: Told the revision of the room's settings at every beat.
        self.on_revision: list[Callable[[int], object]] = []
        self.on_player_changed: list[Callable[[str], object]] = []
        self.on_adopted: list[Callable[[list[str]], object]] = []
        #: After an outage, or when a server has come or gone: anything may have been missed.
        self.on_disturbance: list[Callable[[], object]] = []
        self._offset_ms = 0
        self._beat_at = 0
        self._failing = False
        self._failed_writes = 0
        self._changes: set[tuple[str, int]] = set()

    def now(self) -> int:
        """The database's time, which every server agrees on."""
        return time.monotonic_ns() // 1_000_000 + self._offset_ms

    def time(self) -> Time:
        now = self.now()
        return Time(now, self.clocks_from, not (self._failing or self._failed_writes) and now - self._beat_at < GAP_MS)

    @property
    def takes_moves(self) -> bool:
        return not self._failing and self.now() - self._beat_at < GIVE_UP_MS

    def write_failed(self, error: Unavailable) -> None:
        """A move was refused through no fault of its player, so the next beat starts the clocks again."""
        if not self._failed_writes:
            logger.warning("write_failed", extra={"reason": str(error)})
        self._failed_writes += 1

    async def read_clock(self) -> None:
        """For a command that reads a room without serving it, and so must not beat."""
        self._offset_ms = await self._database.read(database_time) - _monotonic_ms()

    async def start(self) -> None:
        # A quick restart is an outage too, unless another server carried on.
        await self._beat(int(BEAT_SECONDS * 2000) if self._database.shared else None)
        metrics.DATABASE_UP.set_function(lambda: self.takes_moves)

    async def beat(self) -> None:
        failed_writes = self._failed_writes
        try:
            await self._beat(None if failed_writes else GAP_MS)
        except Unavailable as error:
            self._note_failure(str(error))
        else:
            self._failed_writes -= failed_writes

    async def watch(self) -> None:
        """A database that hangs fails no beat, so only the silence tells."""
        if self.now() - self._beat_at >= GIVE_UP_MS:
            self._note_failure("no answer")
            self._database.give_up()

    def note_disturbance(self) -> None:
        for listener in self.on_disturbance:
            listener()

    def player_changed(self, player_id: str) -> None:
        for listener in self.on_player_changed:
            listener(player_id)

    def _note_failure(self, reason: str) -> None:
        if not self._failing:
            logger.error("database_unavailable", extra={"reason": reason})
        self._failing = True

    async def _beat(self, gap_ms: int | None) -> None:
        asked = _monotonic_ms()
        changes_since = (self._beat_at or 2**62) - _LOOK_BACK_MS
        not_before = self.now() - _SLOWING_MS if self._beat_at else 0
        beat = await self._database.beat(cluster.beat, self.server_id, gap_ms, changes_since, not_before)
        # The database read its clock between these two moments. Move ours only as far as it must to agree.
        self._offset_ms = min(max(self._offset_ms, beat.now - _monotonic_ms()), beat.now - asked)
        disturbed = self._failing or (beat.clocks_from, beat.live_servers) != (self.clocks_from, self.live_servers)
        disturbed |= beat.now - self._beat_at >= GAP_MS
        if self._failing:
            logger.info("database_back")
        self._beat_at, self._failing = beat.now, False
        self.clocks_from, self.live_servers = beat.clocks_from, beat.live_servers
        for adopt in self.on_adopted:
            adopt(beat.adopted)
        for player_id, _ in beat.changed_players - self._changes:
            self.player_changed(player_id)
        self._changes = beat.changed_players
        if disturbed:
            self.note_disturbance()
        for listener in self.on_revision:
            listener(beat.settings_revision)
