"""A slow line on loopback: a proxy that delays every packet, and shares one bandwidth between its connections."""

import asyncio
import time
from contextlib import suppress

HOST = "127.0.0.1"
BYTES_A_SECOND = 1_600_000 / 8
ROUND_TRIP = 0.150
_PACKET = 1460


class _Direction:
    def __init__(self) -> None:
        self._free_at = 0.0

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, not_before: float) -> None:
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await reader.read(_PACKET):
                await asyncio.sleep(not_before - time.monotonic())
                # Up to a few packets are booked ahead, so that a late wake-up does not leave the line idle.
                self._free_at = max(self._free_at, time.monotonic()) + len(packet) / BYTES_A_SECOND
                loop.call_at(self._free_at + ROUND_TRIP / 2, _deliver, writer, packet)
                await asyncio.sleep(self._free_at - time.monotonic() - 0.02)
        loop.call_at(max(self._free_at, time.monotonic()) + ROUND_TRIP, writer.close)


def _deliver(writer: asyncio.StreamWriter, packet: bytes) -> None:
    if not writer.is_closing():
        writer.write(packet)


async def slow_line(port: int) -> asyncio.Server:
    """A server on a free port that leads to this one."""
    up, down = _Direction(), _Direction()

    async def connect(from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        # A new connection costs a round trip before it carries anything.
        opened = time.monotonic() + ROUND_TRIP
        from_room, to_room = await asyncio.open_connection(HOST, port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(up.carry(from_browser, to_room, opened), down.carry(from_room, to_browser, opened))

    return await asyncio.start_server(connect, HOST, 0)
