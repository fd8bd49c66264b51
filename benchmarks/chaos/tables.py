"""The kinds of table that are in play, each replaced when its match ends."""

import asyncio
import random
from typing import NamedTuple

from benchmarks.chaos.clients import Client, Network
from benchmarks.chaos.evidence import Json


class Kind(NamedTuple):
    request: Json
    #: One for each person: `plays`, `naps` through every other turn, or `leaves` at the first deal.
    habits: tuple[str, ...]
    watched: bool = False

    @property
    def unattended(self) -> bool:
        """Nobody is connected, so only the server that keeps it can move it on."""
        return set(self.habits) <= {"leaves"}


_TWO, _FOUR = ("plays",) * 2, ("plays",) * 4
KINDS = (
    Kind({"game": "pisti", "rated": True}, _TWO),
    Kind({"game": "pisti", "rated": True, "turn_seconds": 3}, ("naps", "plays")),
    Kind({"game": "pisti", "seats": ["easy", "normal"], "pace": "fast"}, ()),
    Kind({"game": "hearts", "rules": {"target": 26}, "seats": ["me", "open", "easy", "normal"]}, _TWO),
    Kind({"game": "pisti", "rated": True, "pace": "fast"}, ("leaves", "leaves")),
    Kind({"game": "pisti", "rated": True, "turn_seconds": 3}, _TWO, watched=True),
    Kind({"game": "pisti", "seats": ["me", "normal"]}, ("plays",)),
    Kind({"game": "pisti", "turn_seconds": 3}, ("plays", "naps")),
    Kind({"game": "hearts", "rated": True}, _FOUR, watched=True),
    Kind({"game": "pisti", "rated": True, "rules": {"players": 4, "partners": True, "target": 151}}, _FOUR),
    Kind({"game": "pisti", "rated": True}, _TWO),
    Kind({"game": "pisti", "rules": {"players": 3, "target": 51}, "seats": ["me", "easy", "open"]}, _TWO),
)


class Slot:
    """One table after another, all of one kind."""

    def __init__(self, network: Network, kind: Kind, tokens: list[str], seed: str) -> None:
        self.kind = kind
        self.table_id: str | None = None
        #: For whoever watches the database to set, since no client sees an unattended match end.
        self.ended = asyncio.Event()
        self._network = network
        self._tokens = tokens
        self._rng = random.Random(seed)

    async def run(self) -> None:
        while not self._network.finishing:
            await self._play_one()
            if self.kind.unattended and not self._network.finishing:
                await self.ended.wait()
            self.ended.clear()
            self.table_id = None

    async def _play_one(self) -> None:
        network, rng, kind = self._network, self._rng, self.kind
        tokens = rng.sample(self._tokens, len(kind.habits) or 1)
        request = {"pace": "instant", "listed": False} | kind.request
        table_id = (await network.post(rng, "/api/tables", request, tokens[0]))["id"]
        for token in tokens[1:]:
            await network.post(rng, f"/api/tables/{table_id}/seats", {}, token)
        self.table_id = table_id
        people: list[tuple[str | None, str]] = [
            *zip(tokens, kind.habits, strict=False),
            *[(None, "watches")] * kind.watched,
        ]
        async with asyncio.TaskGroup() as group:
            for own, habit in people:
                group.create_task(Client(network, random.Random(rng.random()), table_id, own, habit).play())
