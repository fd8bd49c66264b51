"""Threads that leave the processor to moves."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor


def modest_threads(count: int, name: str) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, name, initializer=_lower_priority)


def _lower_priority() -> None:
    # Only on Linux is a priority a thread's own.
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), max(os.nice(0), 10))
