"""Argon2id, on a low-priority thread of its own so that hashing never stalls play."""

import asyncio
import os
import sys
import threading
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from deste.errors import InvalidInput
from deste.runtime.limits import too_fast

T = TypeVar("T")

MIN_LENGTH, MAX_LENGTH = 8, 256
_MOST_WAITING = 200
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def _encoded(password: str) -> bytes:
    # Keyboards differ in whether ş is one character or two.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


def hash_password(password: str) -> str:
    if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
        raise InvalidInput("invalid_password", "A password has 8 to 256 characters.")
    return _HASHER.hash(_encoded(password))


def _matches(stored: str | None, password: str) -> bool:
    if stored is None:
        # As slow as a real check.
        _HASHER.hash(_encoded(password))
        return False
    try:
        return _HASHER.verify(stored, _encoded(password))
    except VerificationError:
        return False


def _lower_priority() -> None:
    # Only on Linux does a thread have a priority of its own.
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), max(os.nice(0), 10))


class Passwords:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "hash", _lower_priority)
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: hash_password(password))

    async def matches(self, stored: str | None, password: str) -> bool:
        return await self._run(lambda: _matches(stored, password))

    async def _run(self, work: Callable[[], T]) -> T:
        if self._waiting >= _MOST_WAITING:
            raise too_fast()
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._waiting -= 1
