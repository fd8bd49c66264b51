"""Garbage collection on a schedule that suits thousands of tables.

Python collects when allocations outnumber frees. A move frees as much as it allocates, so collections come seldom, and
then stop everything to walk every table's newest state. Here young objects are walked while they are few, and
only for as long as that finds garbage: play itself makes none. Old ones are walked only when memory has doubled.
"""

import gc
import sys
import time

from deste.room.tasks import Tasks

_YOUNG_SECONDS, _OLD_SECONDS = 0.1, 60
_GROWTH = 2
#: After a walk that takes this long and frees fewer objects than this, so many of the next are skipped.
_DEAR_SECONDS, _WORTH_A_WALK, _SKIPS = 0.001, 200, 9


def take_over(tasks: Tasks) -> None:
    gc.disable()
    gc.freeze()
    blocks_kept, skips = sys.getallocatedblocks(), 0

    async def young() -> None:
        nonlocal skips
        if skips:
            skips -= 1
        else:
            started = time.perf_counter()
            if gc.collect(0) < _WORTH_A_WALK and time.perf_counter() - started > _DEAR_SECONDS:
                skips = _SKIPS
        gc.freeze()

    async def old() -> None:
        nonlocal blocks_kept
        if sys.getallocatedblocks() > _GROWTH * blocks_kept:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            blocks_kept = sys.getallocatedblocks()
        blocks_kept = min(blocks_kept, sys.getallocatedblocks())

    tasks.repeat(_YOUNG_SECONDS, young)
    tasks.repeat(_OLD_SECONDS, old)
