"""A script or stylesheet together with all that it imports, as one file.

A browser asks for six files at a time, so on a slow line a table's modules cost seconds in round trips alone.
From the home page to a playable card takes 25 addresses, against 103 with separate, preloaded modules.
benchmarks/opening.py measures the time. The sources stay plain ES modules and CSS, and there is nothing to build.
"""

import json
import posixpath
import re
from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter

#: Gives the text of a file by its path under static/.
Reader = Callable[[str], str]

FOLDER = "joined/"
# Biome's formatting is what lets these patterns do without a parser.
_COMMENT = re.compile(r"^[ \t]*(?:// .*|/\*(?:(?!\*/)[\s\S])*\*/)\n", re.MULTILINE)
_IMPORT = re.compile(r'^import (\{[^}]*\}|\* as \w+) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:\{\};|((?:const|class|(?:async )?function\*?) (\w+)))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export|await)\b.*", re.MULTILINE)
_LATE_IMPORT = re.compile(r"(?<![\w.])import\(")
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)
_STYLE_URL = re.compile(r'url\("(\.[^"]+)"\)')
# The joined files of a page share `modules`, so that a module which two of them hold runs once.
_PRELUDE = """\
const modules = (globalThis.desteModules ??= {{}});
const root = new URL("{root}/", import.meta.url).href;
const importer = (from) => (path) => import(new URL(path, from).href.replace(`${{root}}js/`, `${{root}}{folder}js/`));
"""


def join_script(path: str, read: Reader) -> str:
    sources: dict[str, str] = {}
    order: TopologicalSorter[str] = TopologicalSorter()
    waiting = [path]
    while waiting:
        if (name := waiting.pop()) not in sources:
            sources[name] = _COMMENT.sub("", read(name))
            imported = [_beside(name, other) for _, other in _IMPORT.findall(sources[name])]
            order.add(name, *imported)
            waiting += imported
    try:
        parts = [_as_function(name, sources[name]) for name in order.static_order()]
    except CycleError as error:
        raise ValueError(f"These modules import each other: {', '.join(error.args[1])}") from None
    prelude = _PRELUDE.format(root=posixpath.relpath(".", posixpath.dirname(FOLDER + path)), folder=FOLDER)
    return f"{prelude}{''.join(parts)}export const {_exports(sources[path])} = modules[{json.dumps(path)}];\n"


def join_styles(path: str, read: Reader) -> str:
    served_from = posixpath.dirname(FOLDER + path)

    def expand(name: str) -> str:
        text = _STYLE_URL.sub(
            lambda found: f'url("{posixpath.relpath(_beside(name, found[1]), served_from)}")',
            _COMMENT.sub("", read(name)),
        )
        return _STYLE_IMPORT.sub(lambda found: expand(_beside(name, found[1])), text)

    return expand(path)


def _as_function(name: str, source: str) -> str:
    def declare(found: re.Match[str]) -> str:
        names = found[1].removeprefix("* as ").replace(" as ", ": ")
        return f"const {names} = modules[{json.dumps(_beside(name, found[2]))}];"

    body = _EXPORT.sub(r"\1", _IMPORT.sub(declare, source))
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{name} cannot be joined. Import by name, and export a const, class or function: {other[0]}")
    own_url = f"`${{root}}{name}`"
    body = _LATE_IMPORT.sub(f"importer({own_url})(", body).replace("import.meta.url", own_url)
    return f"modules[{json.dumps(name)}] ??= (() => {{\n{body}return {_exports(source)};\n}})();\n"


def _exports(source: str) -> str:
    return f"{{ {', '.join(name for _, name in _EXPORT.findall(source) if name)} }}"


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
