"""A table's committed position, and showing it to those who have the table open."""

import asyncio
from collections.abc import Collection

import orjson

from deste.games.base import Events, Json
from deste.live import messages
from deste.live.spectators import SLICE, Crowd
from deste.live.watchers import Audience, Watcher
from deste.room.context import Context
from deste.store.cluster import Present
from deste.store.players import Person
from deste.tables import timing
from deste.tables.state import Table

#: An unrated table runs on this long after its last person disconnects, so a reload changes nothing.
GRACE_MS = 10_000
_PRESENCE_SECONDS = 0.25


class Stage:
    __slots__ = (
        "_context",
        "_crowd",
        "_lineup",
        "_presence_due",
        "_readers",
        "attended_at",
        "audience",
        "outcome",
        "people",
        "shown_at",
        "table",
    )

    def __init__(self, context: Context, table: Table) -> None:
        self._context = context
        self.table = table
        self.people: dict[str, Person] = {}
        self.outcome: Json | None = None
        self.audience = Audience()
        #: When one of the table's people was last known to be connected.
        self.attended_at = 0
        #: When the clocks were last sent to anyone.
        self.shown_at = 0
        self._lineup: bytes | None = None
        self._presence_due = False
        self._readers: dict[int | None, list[Watcher]] | None = None
        self._crowd: Crowd | None = None

    @property
    def attended(self) -> bool:
        return any(self.audience.online(seat.player) for seat in self.table.lineup.seats if not seat.left)

    @property
    def dormant(self) -> bool:
        """Its people have gone, so nothing happens by itself until one is back."""
        table, here = self.table, self.audience.by_player
        for seat in table.lineup.seats:
            if seat.player and seat.player in here:
                return False
        if table.needs_nobody or not table.under_way or self.attended:
            return False
        return self._context.pulse.now() - self.attended_at >= GRACE_MS

    def show(self, table: Table, events: Events) -> None:
        old, self.table = self.table, table
        if table.lineup is not old.lineup:
            self._lineup = self._readers = None
            if [seat.player for seat in old.seats] != [seat.player for seat in table.seats]:
                self.presence_changed()
                # Someone who has just sat down must not get a spectator's older state after this one.
                if self._crowd:
                    self._crowd.forget()
        if not self.audience.by_player:
            return
        readers = self._readers = self._readers or self.audience.by_seat(table)
        states = self._states(readers, events)
        for seat, watchers in readers.items():
            message = states.pop(0)
            if seat is None and (self._crowd or len(watchers) > SLICE):
                self._crowd = self._crowd or Crowd()
                self._crowd.tell(message, watchers)
            else:
                for watcher in watchers:
                    watcher.send(message)

    def redraw(self) -> None:
        self._lineup = None
        self.show(self.table, [])

    def admit(self, watcher: Watcher) -> None:
        self.audience.add(watcher)
        self._readers = None
        watcher.send(self._states((self.table.seat_of(watcher.player_id),), [])[0])
        self.presence_changed()

    def dismiss(self, watcher: Watcher) -> None:
        self._note_attendance()
        self.audience.remove(watcher)
        self._readers = None
        self.presence_changed()

    def see_elsewhere(self, present: Present) -> None:
        if present != self.audience.elsewhere:
            self._note_attendance()
            self.audience.elsewhere = present
            self._announce_soon()

    def presence_changed(self) -> None:
        if self._context.database.shared:
            self._context.peers.share_presence(self.table.setup.id, self.audience.here(self.table.players))
        self._announce_soon()

    def _note_attendance(self) -> None:
        if self.attended:
            self.attended_at = self._context.pulse.now()

    def _states(self, seats: Collection[int | None], events: Events) -> list[bytes]:
        table, pulse = self.table, self._context.pulse
        if self._lineup is None:
            self._lineup = messages.describe_lineup(table, self.people, self.outcome)
        paused = table.waits_for_return or self.dormant
        deadlines = {} if paused else timing.clocks(table, pulse.clocks_from)
        self.shown_at = pulse.now()
        return messages.describe_for(seats, table, self._lineup, events, deadlines, self.shown_at, paused)

    def _announce_soon(self) -> None:
        # Gathered, or a crowd arriving would cost a message for each pair of its members.
        if self.audience.social and not self._presence_due:
            self._presence_due = True
            asyncio.get_running_loop().call_later(_PRESENCE_SECONDS, self._announce)

    def _announce(self) -> None:
        self._presence_due = False
        audience, table = self.audience, self.table
        online = [audience.online(seat.player) and not seat.left for seat in table.seats]
        spectators = audience.here(table.players).spectators + audience.elsewhere.spectators
        message = orjson.dumps({"type": "presence", "online": online, "spectators": spectators})
        for watcher in list(audience.social):
            watcher.send(message)
