"""Requests that arrive together share one trip to the database."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Ask = TypeVar("Ask")
Answer = TypeVar("Answer")


class Batcher(Generic[Ask, Answer]):
    """One batch is under way at a time, and what is asked meanwhile forms the next."""

    def __init__(self, run: Callable[[list[Ask]], Awaitable[Sequence[Answer | Exception]]], most: int = 500) -> None:
        self._run = run
        self._most = most
        self._waiting: list[tuple[Ask, asyncio.Future[Answer]]] = []
        #: The next batch goes no earlier than this, on the monotonic clock.
        self.next_at = 0.0
        self._task: asyncio.Task[None] | None = None

    def __call__(self, ask: Ask) -> asyncio.Future[Answer]:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[Answer] = loop.create_future()
        self._waiting.append((ask, future))
        if self._task is None:
            self._task = loop.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        try:
            while self._waiting:
                if (pause := self.next_at - time.monotonic()) > 0 and len(self._waiting) < self._most:
                    await asyncio.sleep(pause)
                batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
                try:
                    answers = await self._run([ask for ask, _ in batch])
                except Exception as error:
                    answers = [error] * len(batch)
                for (_, future), answer in zip(batch, answers, strict=True):
                    if future.done():
                        continue
                    if isinstance(answer, Exception):
                        future.set_exception(answer)
                    else:
                        future.set_result(answer)
        finally:
            self._task = None
