"""Writing to more spectators than one turn of the event loop should take."""

import asyncio

from deste.live.watchers import Watcher

SLICE = 16
#: The processor rests between slices, so that a move and its commit's thread never wait for it.
_REST_SECONDS = 0.001


class Crowd:
    """One state is being written out and one waits. A newer one replaces that, since each is whole."""

    __slots__ = ("_backlog", "_writing")

    def __init__(self) -> None:
        self._backlog: list[tuple[bytes, list[Watcher]]] = []
        self._writing = False

    def tell(self, message: bytes, spectators: list[Watcher]) -> None:
        self._backlog[1:] = [(message, spectators.copy())]
        if not self._writing:
            self._write_soon()

    def forget(self) -> None:
        self._backlog.clear()

    def _write_soon(self) -> None:
        self._writing = bool(self._backlog)
        if self._writing:
            asyncio.get_running_loop().call_later(_REST_SECONDS, self._write_slice)

    def _write_slice(self) -> None:
        if self._backlog:
            message, waiting = self._backlog[0]
            for _ in range(min(len(waiting), SLICE)):
                waiting.pop().send(message)
            if not waiting:
                del self._backlog[0]
        self._write_soon()
