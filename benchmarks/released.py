"""A released version's source and experts, to measure beside today's in the same run."""

import io
import re
import shutil
import subprocess
import sys
import tarfile
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from deste.bots.levels import choice_seed
from deste.games.base import View, has_choice

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / ".tools"
COMMIT = "10d822b"
#: What it needs that today's version does not.
_PACKAGES = ("orjson",)


def source() -> Path:
    """A folder for PYTHONPATH, taken from this clone's history on first use."""
    folder = TOOLS / COMMIT
    if not (folder / "src" / "deste").exists():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--target", str(folder / "src")]
        subprocess.run([*install, *_PACKAGES], check=True)
        archive = subprocess.check_output(["git", "archive", COMMIT, "src"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder / "src"


@cache
def expert_module(game: str) -> ModuleType:
    """From a copy of the package under another name, so that one process can hold both versions."""
    name = f"deste_{COMMIT}"
    folder = TOOLS / name
    if not folder.exists():
        copy = shutil.copytree(source() / "deste", folder / name)
        for path in copy.rglob("*.py"):
            path.write_text(re.sub(r"\bdeste\b", name, path.read_text("utf-8")), "utf-8")
    sys.path.append(str(folder))
    return import_module(f"{name}.bots.{game}.expert")


class Expert:
    """The released expert of either game, for the rules that it knew. The arena takes `benchmarks.released:Expert`."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def choose(self, view: View) -> str:
        if not has_choice(view):
            return " ".join(view.legal)
        return " ".join(expert_module(view.game).choose(view, choice_seed(self._seed, view)))
