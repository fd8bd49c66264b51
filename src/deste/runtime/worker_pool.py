"""Low-priority processes for the expert, so that thinking and compiling never hold up the event loop."""

import asyncio
import logging
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from deste.bots import compile_cache, warm_up
from deste.errors import Refusal
from deste.runtime.tasks import Tasks

logger = logging.getLogger(__name__)

T = TypeVar("T")

#: Lower goes first.
LIVE, HINT, UNWATCHED, REVIEW = range(4)
MAX_WORKERS = 4
_JOB_SECONDS = 30
_COMPILE_SECONDS = 600
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")

_Job = tuple[int, int, Callable[..., Any], tuple[Any, ...], asyncio.Future[Any]]


def expert_busy() -> Refusal:
    return Refusal("expert_busy", "The expert cannot answer just now. Try again in a moment.")


class Workers:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._jobs: asyncio.PriorityQueue[_Job] = asyncio.PriorityQueue()
        self._order = count()
        self._most = min(max((os.cpu_count() or 1) - 1, 1), MAX_WORKERS)
        self._started = 0
        #: How many have finished compiling.
        self.warm = 0
        self._wanted = False

    async def compile_ahead(self) -> None:
        """If Numba's cache is cold, fill it now. That worker stays only if someone has asked for one meanwhile."""
        if compile_cache.has_expert() and not await asyncio.to_thread(compile_cache.is_compiled) and not self._started:
            logger.info("expert_compiling")
            self._start()

    def wake(self) -> None:
        """Start the first worker, or another once jobs are queueing. An idle room has none."""
        self._wanted = compile_cache.has_expert()
        queueing = self._started == self.warm < self._most and self._jobs.qsize() > 2
        if self._wanted and (queueing or not self._started):
            self._start()

    def run(self, priority: int, function: Callable[..., T], *args: object) -> asyncio.Future[T]:
        """Cancelling the future drops the job if it has not begun."""
        compile_cache.check_has_expert()
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put_nowait((priority, next(self._order), function, args, future))
        self.wake()
        return future

    def _start(self) -> None:
        self._started += 1
        self._tasks.spawn(self._keep_worker())

    async def _keep_worker(self) -> None:
        pause = 1
        while True:
            pipe = asyncio.subprocess.PIPE
            process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-P",
                "-m",
                "deste.runtime.worker_main",
                stdin=pipe,
                stdout=pipe,
                env=os.environ | _ONE_THREAD,
            )
            try:
                await _call(process, _compile, (), _COMPILE_SECONDS)
                pause = 1
                if self._wanted:
                    await self._work(process)
                logger.info("expert_compiled")
            except (OSError, EOFError, RuntimeError) as error:
                logger.error("worker_lost", extra={"reason": type(error).__name__})
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
            if not self._wanted:
                self._started -= 1
                return
            await asyncio.sleep(pause)
            pause = min(pause * 2, 300)

    async def _work(self, process: asyncio.subprocess.Process) -> None:
        self.warm += 1
        try:
            while True:
                *_, function, args, future = await self._jobs.get()
                if future.done():
                    continue
                try:
                    answer = await _call(process, function, args, _JOB_SECONDS)
                    if not future.done():
                        future.set_result(answer)
                finally:
                    if not future.done():
                        future.set_exception(expert_busy())
        finally:
            self.warm -= 1


def _compile() -> None:
    warm_up()
    compile_cache.note_compiled()


async def _call(
    process: asyncio.subprocess.Process, function: Callable[..., Any], args: tuple[Any, ...], seconds: float
) -> Any:
    assert process.stdin
    assert process.stdout
    async with asyncio.timeout(seconds):
        job = pickle.dumps((function, args))
        process.stdin.write(len(job).to_bytes(4) + job)
        size = int.from_bytes(await process.stdout.readexactly(4))
        return pickle.loads(await process.stdout.readexactly(size))
