"""The three servers, and installing the two that run on Node."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from benchmarks.load.clients import BoardgameTable, ColyseusTable, DesteTable
from benchmarks.load.driver import Load
from benchmarks.load.net import LoadError
from benchmarks.load.processes import ServerProcess, deste_command
from benchmarks.released import ROOT, TOOLS

PEERS = ROOT / "benchmarks" / "peers"
NODE_VERSION = 22
CLIENTS = {"deste": DesteTable, "boardgame.io": BoardgameTable, "colyseus": ColyseusTable}


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Beside the code, since the system's temporary folder may be in memory, where a commit costs nothing."""
    # So that a benchmark which is told to stop takes its folder and its servers with it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    TOOLS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=TOOLS) as folder:
        yield Path(folder)


@contextmanager
def serving(
    name: str,
    core: int,
    target: int = 0,
    database_url: str | None = None,
    source: Path = ROOT / "src",
    module: Sequence[str] = ("deste",),
) -> Iterator[Load]:
    """A new server, pinned to a core, and a load on it that has no tables yet."""
    with scratch_folder() as folder:
        if name == "deste":
            command = deste_command(database_url or f"sqlite:///{folder}/room.db", source, module)
        else:
            command = ["env", "NODE_ENV=production", node(), str(PEERS / f"{name.removesuffix('.io')}.js")]
        with (
            ServerProcess(command, folder / "output", core) as server,
            closing(Load(server, CLIENTS[name], target)) as load,
        ):
            try:
                yield load
            except LoadError as error:
                sys.exit(f"With {len(load.tables):,} tables: {error}\n{name} printed:\n{server.output.read_text()}")


@cache
def node() -> str:
    """A Node that is new enough, with the peers' packages installed."""
    program = _find_node()
    wanted, stamp = (PEERS / "package.json").read_bytes(), PEERS / "node_modules" / ".installed"
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print("Installing boardgame.io and Colyseus from npm.", file=sys.stderr)
        path = f"{Path(program).parent}{os.pathsep}{os.environ['PATH']}"
        install = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run(install, cwd=PEERS, env=os.environ | {"PATH": path}, stdout=sys.stderr, check=True)
        stamp.write_bytes(wanted)
    return program


def _find_node() -> str:
    own = TOOLS / "node" / "bin" / "node"
    for program in filter(None, (shutil.which("node"), shutil.which(own))):
        if int(subprocess.check_output([program, "--version"], text=True)[1:].partition(".")[0]) >= NODE_VERSION:
            return str(program)
    if not shutil.which("micromamba"):
        sys.exit(f"Colyseus needs Node {NODE_VERSION} or newer. Put it, or micromamba to fetch it with, on the PATH.")
    print(f"Installing Node {NODE_VERSION} in .tools.", file=sys.stderr)
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(TOOLS / "node"), "--channel", "conda-forge"]
    subprocess.run([*create, f"nodejs={NODE_VERSION}"], stdout=sys.stderr, check=True)
    return str(own)
