"""People as a load balancer spreads them: any request and any socket may go to any server, and is tried again."""

import asyncio
import random
from contextlib import suppress
from typing import Any

import httpx
import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidMessage

from benchmarks.chaos.evidence import Json, Seen
from benchmarks.load.net import HOST

#: A client pings after this long without a word, and tries another server after as long again.
SILENCE_SECONDS = 0.75
THINK_SECONDS = 0.3
_RETRY_SECONDS = 0.15
_CUT, _SEND_TWICE = 0.04, 0.05


class Network:
    """What all the clients share."""

    def __init__(self, ports: list[int], http: httpx.AsyncClient) -> None:
        self.ports = ports
        self.seen = Seen()
        #: Set when the faults are over: nobody waits or starts a new match.
        self.finishing = False
        self._http = http

    def another_port(self, rng: random.Random, last: int) -> int:
        return rng.choice([port for port in self.ports if port != last] or self.ports)

    async def get(self, rng: random.Random, path: str) -> Any:
        return await self._ask(rng, "GET", path, None, None, False)

    async def post(
        self, rng: random.Random, path: str, body: Json, token: str | None = None, *, or_refused: bool = False
    ) -> Any:
        """With `or_refused`, a conflict is noted and gives `None`."""
        return await self._ask(rng, "POST", path, body, token, or_refused)

    async def _ask(
        self, rng: random.Random, method: str, path: str, body: Json | None, token: str | None, or_refused: bool
    ) -> Any:
        headers, port = {"Authorization": f"Bearer {token}"} if token else {}, 0
        while True:
            port = self.another_port(rng, port)
            with suppress(httpx.TransportError):
                response = await self._http.request(method, f"http://{HOST}:{port}{path}", json=body, headers=headers)
                if response.is_success:
                    return response.json()
                self.seen.refusal(response.json()["error"])
                if or_refused and response.status_code == 409:
                    return None
                if response.is_client_error:
                    response.raise_for_status()
            await asyncio.sleep(_RETRY_SECONDS)


class Client:
    """One seat, or a spectator. It now and then cuts its socket just after a move, or sends a move twice."""

    def __init__(self, network: Network, rng: random.Random, table_id: str, token: str | None, habit: str) -> None:
        self._network = network
        self._rng = rng
        self._table_id = table_id
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._habit = habit
        self._seq = 0
        self._last_move: str | None = None

    async def play(self) -> None:
        """Until the match is over, or they have left it."""
        port = 0
        while True:
            port = self._network.another_port(self._rng, port)
            url = f"ws://{HOST}:{port}/api/tables/{self._table_id}/socket"
            with suppress(OSError, ConnectionClosed, InvalidMessage):
                socket = await connect(url, additional_headers=self._headers, proxy=None, open_timeout=SILENCE_SECONDS)
                try:
                    return await self._stay(socket)
                finally:
                    socket.transport.abort()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _stay(self, socket: ClientConnection) -> None:
        seen, answered, state = self._network.seen, None, None
        if self._last_move:
            # It may or may not have been taken.
            await socket.send(self._last_move)
        while True:
            message = await self._receive(socket)
            if message["type"] == "state":
                state = message
                seen.state(self._table_id, state)
                if state["seq"] < self._seq:
                    seen.rewound.add(self._table_id)
                self._seq = state["seq"]
            elif message["type"] == "error":
                seen.refusal(message)
                if message["code"] == "database_unavailable":
                    answered = None
                    await asyncio.sleep(_RETRY_SECONDS)
            if not state:
                continue
            if state["status"] == "over" or (self._habit == "leaves" and state["seat"] is None):
                return
            if (question := (state["status"], state["turn"])) != answered and await self._answer(socket, state):
                answered = question

    async def _receive(self, socket: ClientConnection) -> Any:
        try:
            return msgspec.json.decode(await asyncio.wait_for(socket.recv(), SILENCE_SECONDS))
        except TimeoutError:
            await socket.send('{"type":"ping"}')
            return msgspec.json.decode(await asyncio.wait_for(socket.recv(), SILENCE_SECONDS))

    async def _answer(self, socket: ClientConnection, state: Json) -> bool:
        """False if the state asks nothing of this client."""
        seat, view = state["seat"], state["view"]
        if seat is None:
            return False
        if state["status"] == "waiting":
            await socket.send(f'{{"type":"ready","entropy":"{self._rng.random()}"}}')
        elif state["status"] == "drawing" and state["chooser"] == seat:
            await socket.send(f'{{"type":"sit","seat":{self._rng.randrange(4)}}}')
        elif view and self._habit == "leaves":
            await socket.send('{"type":"leave"}')
        elif view and view["legal"] and not (self._habit == "naps" and state["turn"] % 2 and self._waits):
            await self._move(socket, state)
        else:
            return False
        return True

    @property
    def _waits(self) -> bool:
        return not self._network.finishing

    async def _move(self, socket: ClientConnection, state: Json) -> None:
        rng, seen = self._rng, self._network.seen
        cards = rng.sample(state["view"]["legal"], state["view"]["pick"])
        await asyncio.sleep(rng.uniform(0, THINK_SECONDS) * self._waits)
        seen.sent[self._table_id].add((state["seat"], state["turn"], frozenset(cards)))
        self._last_move = msgspec.json.encode(
            {"type": "act", "turn": state["turn"], "action": " ".join(cards)}
        ).decode()
        for _ in range(1 + (rng.random() < _SEND_TWICE)):
            await socket.send(self._last_move)
        if rng.random() < _CUT * self._waits:
            seen.cut_sockets += 1
            raise ConnectionAbortedError
