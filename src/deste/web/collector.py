"""Garbage collection on a schedule that suits thousands of tables.

Python collects when allocations outnumber frees. A move frees as much as it allocates, so collections come seldom, and
then stop everything to walk every table's newest state. Here young objects are walked often, while they are few, and
old ones only when memory has grown.
"""

import gc
import sys

from deste.room.tasks import Tasks

_YOUNG_SECONDS, _OLD_SECONDS = 0.1, 60
_GROWTH = 2


def take_over(tasks: Tasks) -> None:
    gc.freeze()
    gc.disable()
    blocks_kept = sys.getallocatedblocks()

    async def young() -> None:
        gc.collect(1)

    async def old() -> None:
        nonlocal blocks_kept
        if sys.getallocatedblocks() > _GROWTH * blocks_kept:
            gc.collect()
            blocks_kept = sys.getallocatedblocks()
        blocks_kept = min(blocks_kept, sys.getallocatedblocks())

    tasks.repeat(_YOUNG_SECONDS, young)
    tasks.repeat(_OLD_SECONDS, old)
