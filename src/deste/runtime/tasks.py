"""Background work that nobody awaits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from deste.store.errors import Unavailable

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Tasks:
    """Holds tasks until they end, logs their faults, and cancels them when the room stops."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def repeat(self, seconds: float, work: Callable[[], Awaitable[object]], first_after: float | None = None) -> None:
        async def forever() -> None:
            await asyncio.sleep(seconds if first_after is None else first_after)
            while True:
                try:
                    await work()
                except Exception as error:
                    _report(error)
                await asyncio.sleep(seconds)

        self.spawn(forever())

    async def cancel(self) -> None:
        while running := list(self._running):
            for task in running:
                task.cancel()
            await asyncio.wait(running)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    # The heartbeat logs an outage once, and what failed is tried again when it ends.
    if not isinstance(error, Unavailable):
        logger.error("background_fault", exc_info=error)
