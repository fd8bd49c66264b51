"""Garbage collection on a schedule that suits thousands of tables.

Python collects when allocations outnumber frees. A move frees as much as it allocates, so collections come seldom, and
then stop everything to walk every table's newest state. Here young objects are walked while they are few, and
only for as long as that finds garbage: play itself makes none. Walking the old ones stops a full room for a
second, so that is done only when memory has grown well beyond what its tables and sockets explain.
"""

import gc
import sys
import time
from collections.abc import Callable

from deste.runtime.tasks import Tasks

_YOUNG_SECONDS, _OLD_SECONDS = 0.1, 60
_GROWTH = 2
#: More than a table or a socket needs on average.
_BLOCKS_EACH = 100
#: After a walk that takes this long and frees fewer objects than this, so many of the next are skipped.
_DEAR_SECONDS, _WORTH_A_WALK, _SKIPS = 0.001, 200, 9


def take_over(tasks: Tasks, tables_and_sockets: Callable[[], int]) -> None:
    gc.disable()
    gc.freeze()
    blocks_kept = blocks_at_start = sys.getallocatedblocks()
    skips = 0

    async def young() -> None:
        nonlocal skips
        if skips:
            skips -= 1
        else:
            started = time.perf_counter()
            if gc.collect(0) < _WORTH_A_WALK and time.perf_counter() - started > _DEAR_SECONDS:
                skips = _SKIPS
        gc.freeze()

    def unexplained() -> int:
        return max(sys.getallocatedblocks() - _BLOCKS_EACH * tables_and_sockets(), blocks_at_start)

    async def old() -> None:
        nonlocal blocks_kept
        if unexplained() > _GROWTH * blocks_kept:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            blocks_kept = unexplained()
        blocks_kept = min(blocks_kept, unexplained())

    tasks.repeat(_YOUNG_SECONDS, young)
    tasks.repeat(_OLD_SECONDS, old)
