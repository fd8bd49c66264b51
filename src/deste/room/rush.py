"""Knowing when a great many sockets are arriving at once, as after a restart, so that chores can wait."""

import asyncio
import time
from collections.abc import Awaitable, Callable

#: A rush is over when no crowd has come for this long.
QUIET_SECONDS = 0.5
#: No chore waits longer, whatever keeps coming.
LONGEST_WAIT_SECONDS = 15

Chore = Callable[[], Awaitable[object]]


class Rush:
    def __init__(self) -> None:
        self._until = 0.0

    def note(self) -> None:
        self._until = time.monotonic() + QUIET_SECONDS

    def after(self, chore: Chore) -> Chore:
        """The same chore, begun only once a rush is over."""

        async def patient() -> None:
            latest = time.monotonic() + LONGEST_WAIT_SECONDS
            while (pause := min(self._until, latest) - time.monotonic()) > 0:  # noqa: ASYNC110 (the end moves)
                await asyncio.sleep(pause)
            await chore()

        return patient
