"""Numba's cache is used only while all the code in it is current."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import deste

FILES = {
    "values": "STEP = 1",
    "inner": "from deste.bots.values import STEP\n@compiled\ndef inner(): return STEP",
    "outer": "from deste.bots.inner import inner\n@compiled\ndef outer(): return inner()",
}
ASK = """
from deste.bots import compile_cache, outer
print(outer.outer(), len(outer.outer.stats.cache_hits), compile_cache.is_compiled())
compile_cache.note_compiled()
"""


def test_a_change_two_files_away_is_compiled_in(tmp_path):
    shutil.copytree(
        Path(deste.__file__).parent, tmp_path / "deste", ignore=shutil.ignore_patterns("__pycache__", "web")
    )
    for name, source in FILES.items():
        (tmp_path / f"deste/bots/{name}.py").write_text(f"from deste.bots.compiled import compiled\n{source}")

    def ask():
        env = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, "-c", ASK], env=env, text=True).split()

    assert ask() == ["1", "0", "False"]
    assert ask() == ["1", "1", "True"]
    (tmp_path / "deste/bots/values.py").write_text("STEP = 20")
    assert ask() == ["20", "0", "False"]
