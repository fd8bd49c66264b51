"""Who has a table open: sockets on this server, and people on the others."""

from typing import Protocol

from deste.store.cluster import Present
from deste.tables.state import Table

NOBODY = Present()


class Watcher(Protocol):
    """A socket, as the room sees it."""

    player_id: str | None
    #: Whether it wants chat and presence too.
    social: bool
    #: The players whose chat it does not get.
    blocked: frozenset[str]

    def send(self, message: bytes) -> None:
        """Never waits: a reader that falls behind is dropped."""


class Audience:
    __slots__ = ("by_player", "elsewhere", "social")

    def __init__(self) -> None:
        #: Those with no token are under `None`.
        self.by_player: dict[str | None, list[Watcher]] = {}
        self.social: dict[Watcher, None] = {}
        self.elsewhere = NOBODY

    def add(self, watcher: Watcher) -> None:
        self.by_player.setdefault(watcher.player_id, []).append(watcher)
        if watcher.social:
            self.social[watcher] = None

    def remove(self, watcher: Watcher) -> None:
        tabs = self.by_player[watcher.player_id]
        tabs.remove(watcher)
        if not tabs:
            del self.by_player[watcher.player_id]
        self.social.pop(watcher, None)

    def by_seat(self, table: Table) -> dict[int | None, list[Watcher]]:
        """Spectators are under `None`."""
        readers: dict[int | None, list[Watcher]] = {}
        for player_id, tabs in self.by_player.items():
            readers.setdefault(table.seat_of(player_id), []).extend(tabs)
        return readers

    def online(self, player_id: str | None) -> bool:
        return player_id is not None and (player_id in self.by_player or player_id in self.elsewhere.players)

    def here(self, players: list[str]) -> Present:
        seated = frozenset(player for player in players if player in self.by_player)
        # A known spectator counts once, however many tabs they have.
        known = len(self.by_player) - len(seated) - (None in self.by_player)
        return Present(seated, known + len(self.by_player.get(None, ())))
