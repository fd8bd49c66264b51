"""Who has a table open: sockets on this server, and people on the others."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from deste.live.heartbeat import Heartbeat
from deste.live.spectators import AT_ONCE, SpectatorWriter
from deste.store.cluster import Present
from deste.tables.state import Lineup, Table
from deste.tables.timing import GRACE_MS


class Watcher(Protocol):
    """A socket, as a table sees it."""

    player_id: str | None
    #: Whether it wants chat and presence too.
    social: bool
    #: The players whose chat it does not get.
    blocked: frozenset[str]

    def send(self, message: bytes) -> None:
        """Never waits: a reader that falls behind is dropped."""


#: Spectators are under `None`.
BySeat = dict[int | None, list[Watcher]]


class Watchers:
    def __init__(self) -> None:
        #: Those with no token are under `None`.
        self.by_player: dict[str | None, list[Watcher]] = {}
        self.social: dict[Watcher, None] = {}
        #: `None` while no other server holds the table.
        self.elsewhere: Present | None = None
        self._by_seat: BySeat = {}
        self._sorted_for: Lineup | None = None
        self._spectators: SpectatorWriter | None = None

    def add(self, watcher: Watcher) -> None:
        self.by_player.setdefault(watcher.player_id, []).append(watcher)
        if watcher.social:
            self.social[watcher] = None
        self._sorted_for = None

    def remove(self, watcher: Watcher) -> None:
        tabs = self.by_player[watcher.player_id]
        tabs.remove(watcher)
        if not tabs:
            del self.by_player[watcher.player_id]
        self.social.pop(watcher, None)
        self._sorted_for, self._by_seat = None, {}

    def by_seat(self, table: Table) -> BySeat:
        if table.lineup is not self._sorted_for:
            self._sorted_for, self._by_seat = table.lineup, {}
            for player_id, tabs in self.by_player.items():
                self._by_seat.setdefault(table.seat_of(player_id), []).extend(tabs)
            # Someone who has just sat down must not get a spectator's older state after their own.
            if self._spectators:
                self._spectators.forget()
        return self._by_seat

    def send(self, readers: BySeat, states: Sequence[bytes]) -> None:
        for (seat, watchers), state in zip(readers.items(), states, strict=True):
            if seat is None and (self._spectators or len(watchers) > AT_ONCE):
                self._spectators = self._spectators or SpectatorWriter()
                self._spectators.write(state, [watcher.send for watcher in watchers])
            else:
                for watcher in watchers:
                    watcher.send(state)

    def online(self, player_id: str | None) -> bool:
        if player_id is None:
            return False
        return player_id in self.by_player or (self.elsewhere is not None and player_id in self.elsewhere.players)

    def here(self, players: list[str]) -> Present:
        seated = frozenset(player for player in players if player in self.by_player)
        # A known spectator counts once, however many tabs they have.
        known = len(self.by_player) - len(seated) - (None in self.by_player)
        return Present(seated, known + len(self.by_player.get(None, ())))


class Gone:
    """Holds the people who have been offline for longer than a reload takes. An outage does not count."""

    def __init__(self, heartbeat: Heartbeat, watchers: Watchers, players: Iterable[str]) -> None:
        self._heartbeat = heartbeat
        self._watchers = watchers
        self._seen_at = dict.fromkeys(players, heartbeat.now())

    def note_seen(self, players: Iterable[str]) -> None:
        self._seen_at.update(dict.fromkeys(players, self._heartbeat.now()))

    def __contains__(self, player: object) -> bool:
        if not isinstance(player, str) or self._watchers.online(player):
            return False
        return self._heartbeat.now() - max(self._seen_at[player], self._heartbeat.clocks_from) >= GRACE_MS
