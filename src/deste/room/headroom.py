"""When a server is at its limit, new tables and chores wait, so that the tables in play stay quick."""

import asyncio
import time

#: Moves are late when the event loop has worked this long between two commits, with hardly a break.
LATE_SECONDS, _WORKING_SHARE = 0.012, 0.75
#: With no commit for this long, no move is waiting for the processor.
_FORGOTTEN_SECONDS = 0.1
LONGEST_WAIT_SECONDS = 1.0
#: Those who waited go on this far apart, or they would make the moves late again.
_APART_SECONDS = 0.004


class Headroom:
    def __init__(self) -> None:
        self._commit_at, self._worked_until = time.monotonic(), time.thread_time()
        self._late_until = 0.0
        self._queue = asyncio.Lock()
        # The lock alone cannot tell: it is free for a moment between two in the queue.
        self._waiting = 0

    def note_commit(self) -> None:
        # Processor time, since making tables wait would do nothing for a slow disk.
        now, worked_until = time.monotonic(), time.thread_time()
        worked = worked_until - self._worked_until
        late = worked > LATE_SECONDS and worked > _WORKING_SHARE * (now - self._commit_at)
        self._late_until = now + _FORGOTTEN_SECONDS if late else 0.0
        self._commit_at, self._worked_until = now, worked_until

    async def wait(self) -> None:
        """Returns at once unless moves are late or others are waiting."""
        arrived = time.monotonic()
        if arrived >= self._late_until and not self._waiting:
            return
        self._waiting += 1
        try:
            async with self._queue:
                while time.monotonic() < arrived + LONGEST_WAIT_SECONDS:
                    await asyncio.sleep(_APART_SECONDS)
                    if time.monotonic() >= self._late_until:
                        return
        finally:
            self._waiting -= 1
