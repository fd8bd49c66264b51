"""Rules that hold for all the JavaScript, checked without a browser."""

import json
import re
import subprocess
from pathlib import Path

STATIC = Path(__file__).parents[2] / "src/deste/web/static"
SCRIPTS = STATIC / "js"


def test_no_module_but_the_starter_touches_the_page_on_import():
    modules = [path.as_uri() for path in SCRIPTS.rglob("*.js") if path != SCRIPTS / "start.js"]
    # Node has no document, so a module that reaches for one throws. One that starts a timer never lets Node end.
    script = f"for (const module of {json.dumps(modules)}) await import(module);"
    node = subprocess.run(["node", "--input-type=module"], input=script, capture_output=True, text=True, timeout=60)
    assert (node.returncode, node.stderr) == (0, "")


def test_scripts_and_styles_name_games_in_one_list():
    games = [folder.name for folder in (SCRIPTS / "games").iterdir() if folder.is_dir()]
    named = re.compile(rf"""["'/]({"|".join(games)})["'/]""")
    folders = [STATIC / kind / part for kind in ("js", "css") for part in ("board", "lib", "live", "replay", "site")]
    sources = [*(path for folder in folders for path in folder.rglob("*.*")), *(SCRIPTS / "games").glob("*.js")]
    assert [path for path in sources if named.search(path.read_text(encoding="utf-8"))] == [SCRIPTS / "games/index.js"]
