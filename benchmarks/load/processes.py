"""A server in a process of its own, and what it has used."""

import compileall
import os
import resource
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

import deste
from benchmarks.load.net import HOST
from tests.support.postgres import Postgres, free_port


def take_cores() -> int:
    """Pin this process to one core, and return another for the server."""
    if sys.platform != "linux" or len(cores := sorted(os.sched_getaffinity(0))) < 2:
        sys.exit("This benchmark needs Linux and two cores: one for the server and one for the load.")
    os.sched_setaffinity(0, {cores[0]})
    return cores[-1]


def allow_many_files() -> int:
    """How many sockets and files this process, and each that it starts, may have open."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    return most


def deste_command(
    database_url: str, source: Path = Path(deste.__file__).parents[1], module: Sequence[str] = ("deste",)
) -> list[str]:
    # As installing does. Where Python may not save bytecode itself, every start would compile the source again.
    compileall.compile_dir(source / "deste", quiet=1)
    # Compiling and reviews are other processes, which would take the core that is being measured.
    serve = ["-m", *module, "serve", "--no-rate-limits", "--database", database_url]
    return ["env", "DESTE_NO_WARM_UP=1", "DESTE_REVIEW_CPU=0", f"PYTHONPATH={source}", sys.executable, *serve]


def postmaster_of(postgres: Postgres) -> psutil.Process:
    return psutil.Process(int((postgres.folder / "data" / "postmaster.pid").read_text().split()[0]))


class ServerProcess:
    """Runs `command --port N`, and keeps its port when it is started again."""

    def __init__(self, command: Sequence[str], output: Path, core: int | None = None) -> None:
        self.port: int = free_port()
        self.output = output
        pinning = [] if core is None else ["taskset", "--cpu-list", str(core)]
        self._command = [*pinning, *command, "--port", str(self.port)]

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        with self.output.open("a") as output:
            self.process = subprocess.Popen(self._command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def listening(self) -> bool:
        if not self.running:
            sys.exit(f"The server stopped:\n{self.output.read_text()}")
        with suppress(OSError), socket.create_connection((HOST, self.port), 1):
            return True
        return False

    def cpu_seconds(self) -> float:
        """User and system time of all its threads."""
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def resident_bytes(self) -> int:
        return int(psutil.Process(self.process.pid).memory_info().rss)
