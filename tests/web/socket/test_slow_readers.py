"""A client that stops reading is dropped, and costs the server nothing afterwards."""

import re
import socket
from contextlib import ExitStack

import psutil

from deste.web.socket.protocol import MAX_UNSENT
from tests.support.server import wait_until

DEAF, ROUNDS = 30, 4
HANDSHAKE = (
    "GET /api/tables/{}/socket HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def deaf_spectator(port, table):
    client = socket.socket()
    # Or the system would hold megabytes for it before the server had to.
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1000)
    client.connect(("127.0.0.1", port))
    client.sendall(HANDSHAKE.format(table).encode())
    return client


def test_readers_that_stop_are_dropped_while_play_goes_on_and_memory_stays_flat(server):
    admin, resident = server.admin(), []
    table = server.create_table(admin, game="hearts", rules={"target": 1000}, seats=["random"] * 4)

    def metric(name):
        return float(re.search(rf"^{name} (.*)", server.call("GET", "/metrics", admin).text, re.MULTILINE)[1])

    with ExitStack() as stack:
        reader = server.socket(table)
        for dropped in range(DEAF, DEAF * ROUNDS + 1, DEAF):
            for _ in range(DEAF):
                stack.enter_context(deaf_spectator(server.port, table))
            wait_until(lambda dropped=dropped: metric("deste_dropped_readers_total") == dropped, 60)
            wait_until(lambda: metric("deste_sockets") == 1)
            resident.append(psutil.Process(server.process.pid).memory_info().rss)

    # Keeping what waited for them would add this much in every round.
    assert resident[-1] - resident[0] < DEAF * MAX_UNSENT
    assert reader.settle()["seq"] > ROUNDS * 100
