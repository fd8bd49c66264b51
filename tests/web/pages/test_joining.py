import json
import re
import subprocess
from pathlib import Path

import pytest

from deste.web.pages import assets
from deste.web.pages.joining import join_script, join_styles

STATIC = Path(assets.__file__).parents[1] / "static"
MODULES = {
    "js/lib/count.js": """/** Shared state. @typedef {import("./types.js").X} X */
const calls = [];
export function count() {
  return calls.push(0);
}
export const where = import.meta.url;
""",
    "js/lib/late.js": """import * as counter from "./count.js";
export class Late {
  // A comment.
  seen = counter.count();
}
""",
    "js/page/main.js": """import {
  count as next,
  where,
} from "../lib/count.js";
export async function start() {
  const first = next();
  const { Late } = await import("../lib/late.js");
  return [first, new Late().seen, next(), where, "// not a comment /* nor this */"];
}
""",
}


def test_joined_modules_behave_as_the_separate_ones(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for name, source in MODULES.items():
        for path, text in ((name, source), (f"joined/{name}", join_script(name, MODULES.get))):
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text)

    def run(entry):
        script = f'import {{ start }} from "{(tmp_path / entry).as_uri()}"; console.log(JSON.stringify(await start()));'
        return json.loads(subprocess.check_output(["node", "--input-type=module"], input=script, text=True))

    separate = run("js/page/main.js")
    assert separate[:3] == [1, 2, 3]
    assert run("joined/js/page/main.js") == separate


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("export let n = 0;\n", "export let n"),
        ("export default 1;\n", "export default"),
        ('import { a } from "./a.js";\n', "import each other: js/a.js"),
    ],
)
def test_a_module_whose_meaning_would_change_is_refused(source, cause):
    with pytest.raises(ValueError, match=cause):
        join_script("js/a.js", lambda _: source)


def test_joined_styles_keep_their_order_and_their_pictures():
    sheets = {
        "css/page/main.css": '@import "../games/x/own.css";\nb { color: red; }\n',
        "css/games/x/own.css": 'a { background: url("../../../img/a.svg"), url("data:,x"); }\n',
    }
    joined = join_styles("css/page/main.css", sheets.get)
    assert re.findall(r"^\w", joined, re.MULTILINE) == ["a", "b"]
    assert re.findall(r'url\("(.*?)"\)', joined) == ["../../../img/a.svg", "data:,x"]


def test_every_script_and_stylesheet_can_be_joined():
    for path in [*STATIC.glob("js/**/*.js"), *STATIC.glob("css/**/*.css")]:
        assert "@import" not in assets.joined(path.relative_to(STATIC).as_posix())
