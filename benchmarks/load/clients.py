"""Each server's own protocol, read no further than it takes to play on."""

import re
from collections.abc import Callable

import msgspec

from benchmarks.load.net import BINARY
from benchmarks.load.table import Table, Venue

_FIRST_LEGAL = re.compile(rb'"legal":\["(..)"')
_FOR_PAGES = (b'{"type":"hello"', b'{"type":"presence"')


class DesteTable(Table):
    def __init__(self, venue: Venue) -> None:
        super().__init__(venue)
        self.path = ""
        self._tokens: list[str] = []
        self._states = [b"", b""]
        self._on_first: Callable[[], object] | None = None

    async def sit_down(self) -> None:
        call = self.venue.http.call
        while len(self._tokens) < 2:
            self._tokens.append((await call("POST", "/api/guests", {}))["token"])
        # The longest clock, so that tables can wait between two loads.
        wanted = {"game": "pisti", "rules": {"target": self.venue.target}, "turn_seconds": 300}
        table = f"/api/tables/{(await call('POST', '/api/tables', wanted, self._tokens[0]))['id']}"
        await call("POST", f"{table}/seats", {}, self._tokens[1])
        self.path = f"{table}/socket"
        self.forget_states()
        for seat, token in enumerate(self._tokens):
            await self.connect(seat, self.path, token)

    @property
    def seq(self) -> int:
        return int(msgspec.json.decode(self._states[0])["seq"])

    def forget_states(self, on_first: Callable[[], object] | None = None) -> None:
        """`on_first` is called when a seat next gets one."""
        self._states, self._on_first = [b"", b""], on_first

    async def come_back(self, seat: int, query: str) -> None:
        await self.connect(seat, self.path + query, self._tokens[seat])

    def received(self, seat: int, message: bytes) -> None:
        if message.startswith(_FOR_PAGES):
            return
        first, self._states[seat] = not self._states[seat], message
        if first and self._on_first:
            self._on_first()
        if b'"type":"play"' in message:
            self.over = b'"status":"over"' in message
            self.saw_move(seat)
        elif b'"status":"playing"' in message:
            self.dealt(seat)
        elif b'"status":"waiting"' not in message:
            self.venue.fail(message.decode())
        elif first:
            self.sockets[seat].send(b'{"type":"ready"}')

    def play(self, seat: int) -> None:
        if legal := _FIRST_LEGAL.search(self._states[seat]):
            self.sockets[seat].send(b'{"type":"act","turn":%d,"action":"%b"}' % (self.moves // 2, legal[1]))
        else:
            self.venue.fail("the seat to move has no legal card")


class BoardgameTable(Table):
    """Socket.IO 3, straight on a WebSocket."""

    async def sit_down(self) -> None:
        call = self.venue.http.call
        wanted = {"numPlayers": 2, "setupData": {"target": self.venue.target}}
        match = (await call("POST", "/games/pisti/create", wanted))["matchID"]
        self._syncs, self._plays = [], []
        for seat in "01":
            joined = await call("POST", f"/games/pisti/{match}/join", {"playerID": seat, "playerName": f"Guest {seat}"})
            secret = joined["playerCredentials"]
            move = {
                "type": "MAKE_MOVE",
                "payload": {"type": "play", "args": [0], "playerID": seat, "credentials": secret},
            }
            self._syncs.append(_event("sync", match, seat, secret, 2))
            self._plays.append(_event("update", move, "%d", match, seat).replace(b'"%d"', b"%d"))
        for number in range(2):
            await self.connect(number, "/socket.io/?EIO=4&transport=websocket")

    def received(self, seat: int, message: bytes) -> None:
        if message.startswith((b'42/pisti,["update"', b'42/pisti,["patch"')):
            self.over = b"gameover" in message
            self.saw_move(seat)
        elif message.startswith(b'42/pisti,["sync"'):
            self.dealt(seat)
        elif message == b"2":
            self.sockets[seat].send(b"3")
        elif message.startswith(b"0"):
            self.sockets[seat].send(b"40/pisti,")
        elif message.startswith(b"40"):
            self.sockets[seat].send(self._syncs[seat])

    def play(self, seat: int) -> None:
        self.sockets[seat].send(self._plays[seat] % self.moves)


def _event(*parts: object) -> bytes:
    return b"42/pisti," + msgspec.json.encode(parts)


class ColyseusTable(Table):
    JOIN, ERROR, DATA, STATE, PATCH = 10, 11, 13, 14, 15

    async def sit_down(self) -> None:
        call = self.venue.http.call
        host = await call("POST", "/matchmake/create/pisti", {"target": self.venue.target, "seat": 0})
        guest = await call("POST", f"/matchmake/joinById/{host['roomId']}", {"seat": 1})
        for number, seat in enumerate((host, guest)):
            await self.connect(number, f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}")

    def received(self, seat: int, message: bytes) -> None:
        kind = message[0]
        if kind == self.PATCH:
            self.saw_move(seat)
        elif kind == self.JOIN:
            self.sockets[seat].send(bytes([self.JOIN]), BINARY)
        elif kind == self.STATE:
            self.dealt(seat)
        elif message.startswith(b"\x0d\xa6result"):
            self.over = True
        else:
            self.venue.fail(repr(message))

    def play(self, seat: int) -> None:
        self.sockets[seat].send(b"%c\xa4play\x00" % self.DATA, BINARY)
