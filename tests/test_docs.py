"""The examples in docstrings and docs run, the docs list every error code, and their links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from deste import cards, match
from deste.room.accounts import names

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("module", [cards, match, names], ids=lambda module: module.__name__)
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, bool(attempted)) == (0, True)


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_python_examples_run(page, capsys):
    scope = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL):
        exec(example, scope)
    assert scope["match"].over
    assert str(scope["match"].result.scores) in capsys.readouterr().out


def test_the_docs_list_exactly_the_error_codes():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    raised = set(re.findall(r'(?:Refusal|IllegalAction|InvalidInput)\(\s*"(\w+)"', source))
    listed = set(re.findall(r"^\| `(\w+)`", (ROOT / "docs/errors.md").read_text(encoding="utf-8"), re.MULTILINE))
    assert listed == raised


def anchors(page):
    """Those that GitHub gives to a page's headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_links_between_the_docs_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text("utf-8"))]
    assert any("#" in link for _, link in links)
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []
