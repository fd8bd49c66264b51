"""A released version's source, to measure beside today's in the same run."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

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
