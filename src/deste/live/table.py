"""One table in memory: its committed position, the commands that wait, and showing it to those who have it open."""

import asyncio
from collections import deque
from collections.abc import Collection

from msgspec import Struct

from deste.encoding import encode
from deste.games.base import Events, Json
from deste.live import messages
from deste.live.heartbeat import Heartbeat
from deste.live.watchers import Gone, Watcher, Watchers
from deste.store.cluster import Present
from deste.store.log import Effect
from deste.store.players import Person
from deste.tables import timing
from deste.tables.commands import Command
from deste.tables.state import Table

_PRESENCE_SECONDS = 0.25


class Request(Struct, frozen=True):
    command: Command
    player: str | None
    also: Effect | None
    done: asyncio.Future[bool]


class LiveTable:
    def __init__(self, heartbeat: Heartbeat, table: Table, snapshot_seq: int = 0) -> None:
        self._heartbeat = heartbeat
        self.id = table.setup.id
        #: Always a committed position. Only the commit loop moves it on.
        self.table = table
        self.requests: deque[Request] = deque()
        #: Whether the log may hold entries that this copy lacks.
        self.behind = False
        #: Whether this server made the last entry, and so moves the bots and takes the snapshots.
        self.leading = True
        self.snapshot_seq = snapshot_seq
        self.people: dict[str, Person] = {}
        self.outcome: Json | None = None
        self.watchers = Watchers()
        #: The ids of the latest chat lines that the sockets here have had.
        self.chat_shown: frozenset[int] = frozenset()
        self.used_at = heartbeat.now()
        #: When the clocks were last sent to anyone.
        self.shown_at = 0
        self._attended_at = 0
        self.gone = Gone(heartbeat, self.watchers, table.players)
        self._lineup: Json | None = None
        self._presence_due = False

    @property
    def attended(self) -> bool:
        """Whether one of its people is connected to some server."""
        for seat in self.table.lineup.seats:  # noqa: SIM110 (asked at every move, and a generator is slower)
            if not seat.left and self.watchers.online(seat.player):
                return True
        return False

    @property
    def dormant(self) -> bool:
        """Its people have gone, so nothing happens by itself until one is back."""
        if self.attended or self.table.needs_nobody or not self.table.under_way:
            return False
        return self._heartbeat.now() - self._attended_at >= timing.GRACE_MS

    def lacks_details(self, table: Table) -> bool:
        """Whether showing this position takes names or a result that have not been read yet."""
        if table.lineup is self.table.lineup:
            return False
        return (table.status == "over" and not self.outcome) or not self.people.keys() >= set(table.named)

    def show(self, table: Table, events: Events) -> None:
        if table.lineup is not self.table.lineup:
            self._lineup = None
            self.gone.note_seen(set(table.players).difference(self.table.players))
        self.table = table
        if readers := self.watchers.by_seat(table):
            self.watchers.send(readers, self._states(readers, events))

    def show_again(self) -> None:
        """The same position, after a name or a clock has changed."""
        self._lineup = None
        self.show(self.table, [])

    def add_watcher(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        watcher.send(self._states((self.table.seat_of(watcher.player_id),), [])[0])

    def remove_watcher(self, watcher: Watcher) -> None:
        self._note_attendance()
        self.watchers.remove(watcher)

    def see_elsewhere(self, present: Present | None) -> None:
        if present != self.watchers.elsewhere:
            self._note_attendance()
            self.watchers.elsewhere = present
            self.announce_presence()

    def announce_presence(self) -> None:
        # Gathered, or many arriving together would cost a message for each pair of them.
        if self.watchers.social and not self._presence_due:
            self._presence_due = True
            asyncio.get_running_loop().call_later(_PRESENCE_SECONDS, self._send_presence)

    def _note_attendance(self) -> None:
        self.gone.note_seen(filter(self.watchers.online, self.table.players))
        if self.attended:
            self._attended_at = self._heartbeat.now()

    def _states(self, seats: Collection[int | None], events: Events) -> list[bytes]:
        table, self.shown_at = self.table, self._heartbeat.now()
        self._lineup = self._lineup or messages.describe_lineup(table, self.people, self.outcome)
        paused = table.waits_for_return or self.dormant
        deadlines = {} if paused else timing.clocks(table, self._heartbeat.clocks_from)
        return messages.states(seats, table, self._lineup, events, deadlines, self.shown_at, paused)

    def _send_presence(self) -> None:
        self._presence_due = False
        watchers, table = self.watchers, self.table
        online = [watchers.online(seat.player) and not seat.left for seat in table.seats]
        spectators = watchers.here(table.players).spectators + (watchers.elsewhere or Present()).spectators
        message = encode({"type": "presence", "online": online, "spectators": spectators})
        for watcher in list(watchers.social):
            watcher.send(message)
