"""The listening socket, and what each system needs for it to take many connections."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

#: Every client of a restarted server knocks at once.
BACKLOG = 65535
_MOST_FILES = 2**20
_RETRY_SECONDS = 0.05


def listen(host: str, port: int) -> socket.socket:
    family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0] if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")


async def accept_for_ever(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """For Windows, where asyncio's own server closes its listener when one accept fails (python/cpython#93821)."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    while True:
        client = None
        try:
            client, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(protocol, client)
        except OSError:
            if client:
                client.close()
            await asyncio.sleep(_RETRY_SECONDS)


def allow_many_sockets() -> None:
    """macOS reports no hard limit, yet refuses any above a ceiling of its own, so ask for less until it agrees."""
    if sys.platform != "win32":
        import resource

        now, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_FILES if hard == resource.RLIM_INFINITY else hard
        while wanted > now >= 0:
            with suppress(ValueError, OSError):
                return resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            wanted = wanted * 3 // 4
    return None
