"""The process that writes one scheduled backup. It reads the database's URL from standard input."""

import os
import sys
from pathlib import Path

from deste.runtime import logging
from deste.store import transfer
from deste.store.errors import StoreError


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    logging.configure()
    try:
        transfer.write_file(sys.stdin.buffer.read().decode(), Path(sys.argv[1]))
    except StoreError as error:
        sys.stdout.buffer.write(str(error).encode(errors="replace"))
        sys.exit(1)


if __name__ == "__main__":
    main()
