"""Requests that arrive together share one trip to the database."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

logger = logging.getLogger(__name__)

Ask = TypeVar("Ask")
Answer = TypeVar("Answer")


def _settle(future: asyncio.Future[Answer], answer: Answer | Exception) -> None:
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
        self._asks: list[Ask] = []
        self._askers: list[Callable[[Answer | Exception], object]] = []
        self._steps: list[Callable[[], object]] = []
        #: The next batch goes no earlier than this, on the monotonic clock.
        self.next_at = 0.0
        self._task: asyncio.Task[None] | None = None

    def __call__(self, ask: Ask) -> asyncio.Future[Answer]:
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self.submit(ask, partial(_settle, future))
        return future

    def submit(self, ask: Ask, answered: Callable[[Answer | Exception], object]) -> None:
        self._asks.append(ask)
        self._askers.append(answered)
        self._task = self._task or asyncio.create_task(self._drain())

    def just_before(self, step: Callable[[], object]) -> None:
        """Call `step` when the next batch is about to go, in time for it to ask too."""
        self._steps.append(step)
        self._task = self._task or asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        most = self._most
        try:
            while waiting := len(self._asks) + len(self._steps):
                if (pause := self.next_at - time.monotonic()) > 0 and waiting < most:
                    await asyncio.sleep(pause)
                steps, self._steps = self._steps[:most], self._steps[most:]
                for step in steps:
                    try:
                        step()
                    except Exception:
                        logger.exception("background_fault")
                if self._asks:
                    await self._send_batch()
                if self._asks or self._steps:
                    # A batch may not have had to wait for anything, and others need the event loop too.
                    await asyncio.sleep(0)
        finally:
            self._task = None

    async def _send_batch(self) -> None:
        asks, askers = self._asks[: self._most], self._askers[: self._most]
        del self._asks[: self._most], self._askers[: self._most]
        try:
            answers = await self._run(asks)
        except Exception as error:
            answers = [error] * len(asks)
        for answered, answer in zip(askers, answers, strict=True):
            try:
                answered(answer)
            except Exception:
                logger.exception("background_fault")
