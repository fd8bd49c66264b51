"""Finds every translatable string in the source, and keeps the catalogues in step with them."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from deste.games.labels import Label
from deste.web.i18n import LANGUAGES, LOCALES, SOURCE_LANGUAGE, bundles_of

PACKAGE = LOCALES.parents[1]
TRANSLATED = [language for language in LANGUAGES if language != SOURCE_LANGUAGE]
#: What each function's leading arguments are.
SIGNATURES = {
    "_": ("msgid",),
    "t": ("msgid",),
    "pgettext": ("context", "msgid"),
    "tp": ("context", "msgid"),
    "ngettext": ("msgid", "plural"),
    "tn": ("msgid", "plural"),
}
ERRORS = {"Refusal", "IllegalAction", "InvalidInput"}
#: The errors of these reach only programs and the command line, which speak English.
NEVER_ON_A_PAGE = ("record.py", "record_file.py", "match.py", "bots/", "rl/", "cli/", "client/")
#: The files in bots/ whose words the coach shows.
BOTS_WORDS = ("reasons.py", "sentences.py")

_SCRIPT_COMMENT = re.compile(r"^\s*(?://.*|/\*[\s\S]*?\*/)", re.MULTILINE)
_SCRIPT_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_SCRIPT_CALL = re.compile(
    rf"(?<![\w$])(?<!\w\.)(?<!function )(t|tn|tp)\(\s*(?:({_SCRIPT_STRING})\s*(?=[,)]),?\s*({_SCRIPT_STRING})?)?"
)
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")


class Found(NamedTuple):
    msgid: str
    plural: str | None = None
    context: str | None = None


def _from_call(function: str, arguments: list[object]) -> Found:
    named = dict(zip(SIGNATURES[function], [*arguments, None, None], strict=False))
    literals = {name: value for name, value in named.items() if isinstance(value, str)}
    if len(literals) < len(named):
        raise ValueError(f"{function}() needs string literals, or its text cannot be found and translated")
    return Found(**literals)


def strings_in_script(source: str) -> Iterator[Found]:
    for function, *literals in _SCRIPT_CALL.findall(_SCRIPT_COMMENT.sub("", source)):
        yield _from_call(function, [ast.literal_eval(literal) for literal in literals if literal])


def strings_in_template(source: str) -> Iterator[Found]:
    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in SIGNATURES:
            yield _from_call(call.node.name, [getattr(argument, "value", None) for argument in call.args])


def strings_in_python(source: str) -> Iterator[Found]:
    """Each Label, and the second argument of an error or of translate(), where a variable passes a message on."""
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        name = ast.unparse(call.func).rpartition(".")[2]
        if name == "Label":
            keywords = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in call.keywords}
            yield Found(*Label(*map(ast.literal_eval, call.args), **keywords))
        elif (name in ERRORS or name == "translate") and len(call.args) > 1:
            if isinstance(call.args[1], ast.JoinedStr):
                raise ValueError(f"{name}() on line {call.lineno} needs a template, not an f-string")
            if isinstance(call.args[1], ast.Constant) and isinstance(call.args[1].value, str):
                yield Found(call.args[1].value)


def extract() -> Catalog:
    readers = {".py": strings_in_python, ".html": strings_in_template, ".js": strings_in_script}
    wanted = Catalog(fuzzy=False)
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE).as_posix()
        if path.suffix not in readers or (name.startswith(NEVER_ON_A_PAGE) and path.name not in BOTS_WORDS):
            continue
        try:
            for msgid, plural, context in readers[path.suffix](path.read_text(encoding="utf-8")):
                wanted.add((msgid, plural) if plural else msgid, context=context, locations=[(name, 0)])
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return wanted


def read(language: str) -> Catalog:
    with (LOCALES / f"{language}.po").open(encoding="utf-8-sig") as file:
        return read_po(file, abort_invalid=True)


def write(language: str, catalogue: Catalog) -> None:
    with (LOCALES / f"{language}.po").open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [text or ""]


def _bundles(message: Message) -> set[str]:
    return {bundle for source, _line in message.locations for bundle in bundles_of(source)}


def _fault(wanted: Message, translated: Message | None, plural_forms: int) -> str | None:
    if translated is None or not all(_forms(translated.string)):
        return "missing"
    if translated.fuzzy:
        return "fuzzy"
    if _forms(translated.id) != _forms(wanted.id) or _bundles(translated) != _bundles(wanted):
        return "out of date"
    if len(_forms(translated.string)) != (plural_forms if wanted.pluralizable else 1):
        return "wrong number of plural forms"
    placeholders = set(_PLACEHOLDER.findall(_forms(wanted.id)[-1]))
    if any(set(_PLACEHOLDER.findall(form)) != placeholders for form in _forms(translated.string)):
        return "other placeholders"
    return None


def faults(wanted: Catalog, catalogue: Catalog) -> list[str]:
    """Everything that keeps a catalogue from being complete and current."""
    found = [
        (_fault(message, catalogue.get(_forms(message.id)[0], message.context), catalogue.num_plurals), message)
        for message in wanted
        if message.id
    ]
    found += [
        ("no longer used", message)
        for message in catalogue
        if message.id and wanted.get(_forms(message.id)[0], message.context) is None
    ]
    return [f"{fault}: {json.dumps(message.id, ensure_ascii=False)}" for fault, message in found if fault]


def main() -> int:
    wanted = extract()
    complete = True
    for language in TRANSLATED:
        catalogue = read(language)
        catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
        write(language, catalogue)
        for fault in faults(wanted, catalogue):
            print(f"{language}.po: {fault}")
            complete = False
    print(f"{len(wanted)} strings; the catalogues are {'complete' if complete else 'not complete'}.")
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
