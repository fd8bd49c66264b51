"""Requests that arrive together share one trip to the database."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Ask = TypeVar("Ask")
Answer = TypeVar("Answer")


def settle(future: asyncio.Future[Answer], answer: Answer | Exception) -> None:
    """Whoever asked may have stopped waiting."""
    if future.done():
        return
    if isinstance(answer, Exception):
        future.set_exception(answer)
    else:
        future.set_result(answer)


class Batcher(Generic[Ask, Answer]):
    """One batch is under way at a time, and what is asked meanwhile forms the next."""

    def __init__(self, run: Callable[[list[Ask]], Awaitable[Sequence[Answer | Exception]]], most: int = 500) -> None:
        self._run = run
        self._most = most
        self._waiting: list[tuple[Ask, asyncio.Future[Answer]]] = []
        self._task: asyncio.Task[None] | None = None

    def __call__(self, ask: Ask) -> asyncio.Future[Answer]:
        future: asyncio.Future[Answer] = asyncio.Future()
        self._waiting.append((ask, future))
        self._task = self._task or asyncio.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        try:
            while batch := self._waiting[: self._most]:
                del self._waiting[: self._most]
                try:
                    answers = await self._run([ask for ask, _ in batch])
                except Exception as error:
                    answers = [error] * len(batch)
                for (_, future), answer in zip(batch, answers, strict=True):
                    settle(future, answer)
                if self._waiting:
                    # A batch may not have had to wait for anything, and others need the event loop too.
                    await asyncio.sleep(0)
        finally:
            self._task = None
