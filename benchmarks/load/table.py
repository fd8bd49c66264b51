"""Two players at one table after another, whichever server they play on."""

import asyncio
import time
from abc import ABC, abstractmethod
from functools import partial
from typing import Protocol

from benchmarks.load.net import Http, Socket

MOVES_A_HAND = 48


class Venue(Protocol):
    """What a table needs of the load that it is part of."""

    #: By seat.
    ports: list[int]
    http: Http
    #: Pişti's `target`: 0 is a match of one hand.
    target: int

    def opponent_saw(self, due: float) -> None: ...

    def settled(self, table: "Table") -> None:
        """Both players have seen the last move."""

    def fail(self, reason: str) -> None: ...


class Table(ABC):
    def __init__(self, venue: Venue) -> None:
        self.venue = venue
        self.sockets: dict[int, Socket] = {}
        self.moves = 0
        self.over = False
        self._mover = 0
        self._unseen = 0
        self._due = 0.0
        self._dealt = (asyncio.Event(), asyncio.Event())

    @abstractmethod
    async def sit_down(self) -> None:
        """Make a match on the server and `connect` both seats to it."""

    @abstractmethod
    def received(self, seat: int, message: bytes) -> None:
        """Call `dealt` at a seat's first sight of its cards, and `saw_move` at each move after `over` is up to date."""

    @abstractmethod
    def play(self, seat: int) -> None:
        """Send the seat's first card."""

    async def begin(self) -> None:
        self.close()
        self.moves, self.over = 0, False
        await self.sit_down()
        await self.until_dealt()

    async def until_dealt(self) -> None:
        for dealt in self._dealt:
            await dealt.wait()

    async def connect(self, seat: int, path: str, token: str | None = None) -> None:
        self.sockets[seat] = Socket(partial(self.received, seat), self.venue.fail)
        await self.sockets[seat].open(self.venue.ports[seat], path, token)

    def close(self) -> None:
        for dealt in self._dealt:
            dealt.clear()
        while self.sockets:
            self.sockets.popitem()[1].close()

    def move(self, due: float | None = None) -> None:
        # The lead passes to the other seat with each hand.
        self._mover = (self.moves + self.moves // MOVES_A_HAND) % 2
        self._due, self._unseen = due or time.perf_counter(), 2
        self.play(self._mover)
        self.moves += 1

    def dealt(self, seat: int) -> None:
        self._dealt[seat].set()

    def saw_move(self, seat: int) -> None:
        self._unseen -= 1
        if self._unseen < 0:
            self.venue.fail("a move was shown that nobody had made")
        if seat != self._mover:
            self.venue.opponent_saw(self._due)
        if not self._unseen:
            self.venue.settled(self)
