"""The built package, away from the source tree."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.server import Server
from tests.support.sockets import play

ROOT = Path(__file__).parents[2]


def test_a_wheel_serves_a_playable_table_from_another_folder_with_no_node(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = {name for name in wheel.namelist() if name.startswith("deste/")}
    source = (path for path in (ROOT / "src/deste").rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    assert packed == {path.relative_to(ROOT / "src").as_posix() for path in source}

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.setenv("PATH", "")
    where = subprocess.check_output([sys.executable, "-c", "import deste; print(deste.__file__)"], text=True)
    assert where.startswith(str(tmp_path))
    with Server("sqlite:///room.db") as server:
        table, sockets = server.start_match(server.guest(), seats=["me", "normal"])
        assets = re.findall(r'"(/static/[^"#]+)', server.call("GET", f"/t/{table}").text)
        assert {server.call("GET", asset).status_code for asset in assets} == {200}
        assert play(*sockets)["status"] == "over"


def test_the_library_loads_nothing_heavy():
    heavy = "{'numpy', 'numba', 'fastapi', 'sqlalchemy'} & sys.modules.keys()"
    assert subprocess.check_output([sys.executable, "-c", f"import sys, deste; print({heavy})"], text=True) == "set()\n"
