"""A table's queue."""

import asyncio


class Turnstile:
    """Like `asyncio.Lock`, except that plain code can take it too: by setting `taken`, when it is not."""

    __slots__ = ("_waiting", "taken")

    def __init__(self) -> None:
        self.taken = False
        self._waiting: list[asyncio.Future[None]] = []

    async def __aenter__(self) -> None:
        if not self.taken:
            self.taken = True
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        while self._waiting:
            if not (turn := self._waiting.pop(0)).cancelled():
                turn.set_result(None)
                return
        self.taken = False
