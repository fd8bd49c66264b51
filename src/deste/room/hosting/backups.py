"""A backup a day in a folder, of which the newest are kept."""

import asyncio
import hashlib
import logging
import shutil
import sys
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from deste.room.context import Context
from deste.store import backups
from deste.store.backups import Attempt
from deste.store.errors import StoreError
from deste.store.urls import describe

logger = logging.getLogger(__name__)

KEPT = 14
_CHECK_SECONDS = 3600
_ANY_DAY = "####-##-##".replace("#", "[0-9]")


def start(context: Context, folder: Path) -> None:
    context.tasks.repeat(_CHECK_SECONDS, partial(back_up, context, folder), first_after=0)


async def back_up(context: Context, folder: Path) -> None:
    """Unless there is one for today. A failure is noted for the administrator, and drops no older backup."""
    now, url = context.heartbeat.now(), context.database.url
    # So that rooms which share a folder leave each other's backups alone.
    room = "deste-" + hashlib.sha256(describe(url).encode()).hexdigest()[:6]
    target = folder / f"{room}-{datetime.fromtimestamp(now / 1000, UTC):%Y-%m-%d}.db"
    try:
        if await asyncio.to_thread(target.exists):
            return
        await _write(url.render_as_string(hide_password=False), target)
        await asyncio.to_thread(_drop_older, target, f"{room}-{_ANY_DAY}.db")
    except (OSError, StoreError) as error:
        logger.error("backup_failed", extra={"reason": str(error)})
        await context.database.write(backups.note, Attempt(False, now, str(error)))
    else:
        logger.info("backup_made", extra={"file": str(target)})
        await context.database.write(backups.note, Attempt(True, now, str(target)))


async def _write(url: str, target: Path) -> None:
    """In a process of its own, since copying PostgreSQL's rows would keep the interpreter from the moves."""
    pipe = asyncio.subprocess.PIPE
    command = (sys.executable, "-P", "-m", "deste.runtime.backup_main", str(target))
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
    try:
        reason, _ = await process.communicate(url.encode())
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        raise StoreError(reason.decode() or f"The backup's process ended with code {process.returncode}.")


def _drop_older(newest: Path, pattern: str) -> None:
    for old in sorted(set(newest.parent.glob(pattern)) - {newest}, reverse=True)[KEPT - 1 :]:
        old.unlink(missing_ok=True)
    # What a server that stopped in the middle of a backup left behind. Today's may be another server's, at work.
    for unfinished in newest.parent.glob(f"{pattern}.partial-*"):
        if not unfinished.name.startswith(newest.name):
            shutil.rmtree(unfinished, ignore_errors=True)
