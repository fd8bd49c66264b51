"""`deste serve` without one of the mechanisms that exist only for speed. Its name is the first argument."""

import gc
import sys

from deste.cli import main
from deste.live import commit_loop
from deste.runtime import garbage
from deste.store.checkpoints import Checkpoints
from deste.web.socket import protocol


def _commit_as_sqlite_would(checkpoints: Checkpoints) -> None:
    checkpoints._writer.execute("PRAGMA wal_autocheckpoint=1000")
    checkpoints._writer.commit()


#: For each, what to replace and with what.
MECHANISMS: dict[str, tuple[object, str, object]] = {
    "rounds": (commit_loop, "ROUND_SECONDS", 0),
    "outbox": (protocol.Outbox, "add", lambda _, socket: socket.flush()),
    "short-frames": (protocol, "_MASKED", 0x100),
    "checkpoints": (Checkpoints, "commit", _commit_as_sqlite_would),
    "garbage": (garbage, "take_over", lambda *_: gc.enable()),
}

if __name__ == "__main__":
    owner, name, instead = MECHANISMS[sys.argv.pop(1)]
    assert hasattr(owner, name)
    setattr(owner, name, instead)
    main()
