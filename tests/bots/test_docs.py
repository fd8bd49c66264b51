"""The examples in docs/bots.md."""

import re
from pathlib import Path

import deste


def test_the_python_examples_run():
    page = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
    scope = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, scope)
    assert scope["match"].over and scope["env"].unwrapped.match.over
    match = deste.Match("hearts")
    match.act(0, scope["lowest"](match.view(0)))
    assert match.to_act == [1, 2, 3]
