"""PostgreSQL's NOTIFY, by which servers wake each other. A notice only says where to look, and may be lost."""

import logging
import threading
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Connection, Engine

from deste.store.engine import chunks
from deste.store.errors import first_line

logger = logging.getLogger(__name__)

_CHANNEL = "deste"
#: A payload holds 8,000 bytes.
_TOPICS_A_NOTICE = 400


def send(conn: Connection, server_id: str, topics: Sequence[str]) -> None:
    """Never inside a move's transaction: NOTIFY takes a lock that would make all commits take turns."""
    for some in chunks(topics, _TOPICS_A_NOTICE):
        conn.exec_driver_sql("SELECT pg_notify(%s, %s)", (_CHANNEL, " ".join([server_id, *some])))


class Listener(threading.Thread):
    """Calls `heard` with other servers' topics, and with `None` whenever some may have been missed."""

    def __init__(self, engine: Engine, server_id: str, heard: Callable[[list[str] | None], object]) -> None:
        super().__init__(name="listen", daemon=True)
        self._engine = engine
        self._server_id = server_id
        self._heard = heard
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()
        self.join(1)

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._listen()
            except Exception as error:
                logger.debug("listener_lost", extra={"reason": first_line(error)})
                self._stopping.wait(0.5)

    def _listen(self) -> None:
        with self._engine.connect() as conn:
            try:
                conn.exec_driver_sql(f"LISTEN {_CHANNEL}")
                driver: Any = conn.connection.driver_connection
                self._heard(None)
                while not self._stopping.is_set():
                    for notice in driver.notifies(timeout=0.25):
                        sender, *topics = notice.payload.split(" ")
                        if sender != self._server_id and not self._stopping.is_set():
                            self._heard(topics)
            finally:
                conn.invalidate()
