"""Writing to more spectators than one turn of the event loop should take."""

import asyncio
from collections.abc import Callable

AT_ONCE = 16
#: The processor rests between writes, so that a move and its commit's thread never wait for it.
_REST_SECONDS = 0.001

Send = Callable[[bytes], object]


class SpectatorWriter:
    """One state is being written out and one waits. A newer one replaces that, since each is whole."""

    def __init__(self) -> None:
        self._backlog: list[tuple[bytes, list[Send]]] = []
        self._writing = False

    def write(self, message: bytes, spectators: list[Send]) -> None:
        self._backlog[1:] = [(message, spectators)]
        if not self._writing:
            self._write_soon()

    def forget(self) -> None:
        self._backlog.clear()

    def _write_soon(self) -> None:
        self._writing = bool(self._backlog)
        if self._writing:
            asyncio.get_running_loop().call_later(_REST_SECONDS, self._write_some)

    def _write_some(self) -> None:
        if self._backlog:
            message, waiting = self._backlog[0]
            for _ in range(min(len(waiting), AT_ONCE)):
                waiting.pop()(message)
            if not waiting:
                del self._backlog[0]
        self._write_soon()
