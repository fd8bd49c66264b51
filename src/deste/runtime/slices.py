"""Long work on the event loop, done a little at a time so that moves get through in between.

A thread would not do: while it runs, the loop waits 5 ms for the interpreter's lock after each of its system calls.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from typing import TypeVar

T = TypeVar("T")

#: The rest after a slice leaves the interpreter to the database's threads, which every move needs.
SLICE_SECONDS = REST_SECONDS = 0.001


class Slices:
    def __init__(self) -> None:
        #: However many such jobs there are, only one slice runs between two rests.
        self._turn = asyncio.Lock()

    async def of(self, work: Iterator[T]) -> AsyncIterator[list[T]]:
        """The items, in the batches that each slice made. Making one item must be quick."""
        while True:
            async with self._turn:
                batch, until = [], time.perf_counter() + SLICE_SECONDS
                for item in work:
                    batch.append(item)
                    if time.perf_counter() > until:
                        break
                await asyncio.sleep(REST_SECONDS)
            if not batch:
                return
            yield batch

    async def each(self, work: Iterator[T]) -> AsyncIterator[T]:
        async for batch in self.of(work):
            for item in batch:
                yield item
