"""A real PostgreSQL in a temporary folder, on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _programs():
    """Debian keeps them off the PATH."""
    folders = [os.environ.get("DESTE_POSTGRES_BIN"), *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]
    initdb = shutil.which("initdb", path=os.pathsep.join([*map(str, filter(None, folders)), os.environ["PATH"]]))
    assert initdb, "PostgreSQL is not installed. Run scripts/test, which installs it."
    return Path(initdb).resolve().parent


class Postgres:
    def __init__(self, durable=False):
        self._programs = _programs()
        self._durable = durable
        self._numbers = itertools.count()
        # PostgreSQL will not run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        self.port = free_port()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="deste-postgres-"))
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--username=deste", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "--mode=immediate", check=False)
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={'on' if self._durable else 'off'}"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", f"--mode={mode}")

    def new_database(self, encoding="UTF8"):
        """Returns its URL."""
        name, base = f"room{next(self._numbers)}", f"postgresql://deste@127.0.0.1:{self.port}"
        with psycopg.connect(f"{base}/postgres", autocommit=True) as conn:
            conn.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return f"{base}/{name}"

    def _run(self, program, *args, check=True):
        command = [self._programs / program, "-D", self.folder / "data", *args]
        subprocess.run(command, user=self._user, cwd=self.folder, check=check, stdout=subprocess.DEVNULL)
