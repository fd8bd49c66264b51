"""Running the room on uvicorn until it is told to stop."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, cast

import uvicorn

from deste.room.hosting import backups
from deste.room.room import Room
from deste.runtime import garbage
from deste.runtime.tasks import Tasks
from deste.store.database import Database
from deste.web.app import create_app
from deste.web.server import listening
from deste.web.server.addresses import Addresses
from deste.web.server.connection import Connection
from deste.web.socket.sockets import Sockets

logger = logging.getLogger(__name__)

#: In one turn uvloop accepts one connection from each listening file, too few when turns are long.
_ACCEPTS_AT_ONCE = 16


def run(
    listener: socket.socket,
    database: Database,
    addresses: Addresses,
    *,
    rate_limits: bool,
    metrics_token: str | None,
    warm_up: bool,
    backup_folder: Path | None,
    review_share: float,
    on_ready: Callable[[str | None], None],
) -> None:
    """`on_ready` gets the one-time code for becoming the administrator, while the room has none."""

    async def serve() -> None:
        room = Room(database, rate_limits=rate_limits, review_share=review_share)
        await room.start()
        app = create_app(room, addresses, metrics_token)
        sockets = Sockets(room, addresses, app.state.proxy_advice)
        try:
            config = uvicorn.Config(
                app,
                http=cast(Any, partial(Connection, sockets.accept)),
                ws="none",
                lifespan="off",
                backlog=listening.BACKLOG,
                log_config=None,
                access_log=False,
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=3,
            )
            server = uvicorn.Server(config)
            # Uvicorn raises the signal again once it has stopped, and the room has yet to be put away.
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, server.handle_exit)
            # A thread that has been waiting for the database waits this long again for a busy event loop.
            sys.setswitchinterval(0.001)
            garbage.take_over(room.tasks, lambda: len(room.registry.held) + len(sockets.sessions))
            on_ready(await room.links.setup_code())
            logger.info("started", extra={"server": room.heartbeat.server_id, "port": addresses.port})
            if backup_folder:
                backups.start(room, backup_folder)
            if warm_up:
                room.tasks.spawn(room.workers.compile_ahead())
            await server.serve(_listeners(server, listener, room.tasks))
        finally:
            sockets.close_all()
            await room.stop()
            logger.info("stopped")

    if sys.platform == "win32":
        asyncio.run(serve())
    else:
        import uvloop

        listening.allow_many_sockets()
        uvloop.run(serve())


def _listeners(server: uvicorn.Server, listener: socket.socket, tasks: Tasks) -> list[socket.socket]:
    """The sockets on which uvicorn is to accept."""
    if sys.platform == "win32":
        server.config.load()
        protocol = cast(Any, server.config.http_protocol_class)
        new_connection = partial(protocol, config=server.config, server_state=server.server_state, app_state={})
        tasks.spawn(listening.accept_for_ever(listener, new_connection))
        return []
    return [listener, *(listener.dup() for _ in range(_ACCEPTS_AT_ONCE - 1))]
