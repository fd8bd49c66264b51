"""Whether the expert can be compiled here, and whether it has been. This module loads neither Numba nor NumPy."""

import ast
import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from deste.errors import Refusal

_BOTS = Path(__file__).parent
#: The module that every file with compiled code imports.
_DECORATORS = "deste.bots.compiled"


@cache
def has_expert() -> bool:
    return find_spec("numba") is not None


def check_has_expert() -> None:
    if not has_expert():
        raise Refusal("no_expert", "The expert, hints and reviews need Numba, which is not installed here.")


@cache
def source_stamp(file: Path) -> str:
    """A hash of a file and of all that is compiled into its functions: the code they call, and its constants."""
    files = [file]
    for each in files:
        if each == file or _DECORATORS in each.read_text(encoding="utf-8"):
            files += sorted(_imported_files(each).difference(files))
    return hashlib.sha256(b"".join(each.read_bytes() for each in files)).hexdigest()


def is_compiled() -> bool:
    with suppress(OSError):
        return _note().read_text(encoding="utf-8") == _version()
    return False


def note_compiled() -> None:
    with suppress(OSError):
        _note().parent.mkdir(parents=True, exist_ok=True)
        _note().write_text(_version(), encoding="utf-8")


@cache
def _imported_files(file: Path) -> frozenset[Path]:
    found = set()
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.ImportFrom) and node.module and node.module.partition(".")[0] == "deste":
            base = _BOTS.parents[1].joinpath(*node.module.split("."))
            for alias in node.names:
                choices = (base / f"{alias.name}.py", base.with_suffix(".py"), base / "__init__.py")
                found.add(next(choice for choice in choices if choice.exists()))
    return frozenset(found)


def _version() -> str:
    files = [file for file in sorted(_BOTS.rglob("*.py")) if f"from {_DECORATORS} " in file.read_text(encoding="utf-8")]
    return "\n".join([str(_BOTS), version("numba"), *map(source_stamp, files)])


def _note() -> Path:
    """In the folder that Numba chooses, so that clearing its cache clears this too."""
    own = _BOTS / "__pycache__" if os.access(_BOTS, os.W_OK) else user_cache_path("numba", appauthor=False)
    return Path(os.environ.get("NUMBA_CACHE_DIR") or own) / f"deste-expert.{sys.implementation.cache_tag}.txt"
