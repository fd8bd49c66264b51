"""Choosing a reader's language, and the gettext catalogues that the server and the browser share.

A catalogue is read from its .po file when someone first asks for that language, so a correction needs no build.
"""

import gettext
import json
import re
import time
from collections.abc import Mapping
from datetime import timedelta
from functools import cache, lru_cache
from pathlib import Path

#: Each language by its code, under its own name.
LANGUAGES = {"en": "English", "tr": "Türkçe", "ky": "Кыргызча", "ru": "Русский"}
SOURCE_LANGUAGE = "en"
LANGUAGE_COOKIE = "deste_lang"
LOCALES = Path(__file__).parent / "locales"
#: A page loads the strings of one bundle: those of the table and the replay, or those of the other pages.
BUNDLES = ("site", "table")

_CONTEXT_SEPARATOR = "\x04"
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ACCEPTED = re.compile(r"\s*([a-z]+|\*)(?:[-_][\w-]*)?\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?")


def language_of(headers: Mapping[str, str], cookies: Mapping[str, str]) -> str:
    """The language that the reader picked, or else the one that their browser wants most."""
    picked = cookies.get(LANGUAGE_COOKIE)
    if picked in LANGUAGES:
        return picked
    return _most_wanted(headers.get("accept-language", "")[:500])


@lru_cache(256)
def _most_wanted(accept_language: str) -> str:
    best, best_quality = SOURCE_LANGUAGE, 0.0
    for part in accept_language.lower().split(","):
        if accepted := _ACCEPTED.fullmatch(part):
            language = SOURCE_LANGUAGE if accepted[1] == "*" else accepted[1]
            quality = float(accepted[2] or 1)
            if language in LANGUAGES and quality > best_quality:
                best, best_quality = language, quality
    return best


def bundles_of(source: str) -> tuple[str, ...]:
    """The bundles that need the strings of a source file, given by its path in the package."""
    if not source.endswith(".js"):
        return ()
    folder = Path(source).relative_to("web/static/js").parts[0]
    if folder == "lib":
        return BUNDLES
    return ("site",) if folder == "site" else ("table",)


class Catalogue:
    """One language's strings. A missing or fuzzy one reads as English."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._forms: dict[str, list[str]] = {}
        self._bundles: dict[str, dict[str, list[str]]] = {bundle: {} for bundle in BUNDLES}
        self._plural_rule = "n != 1"
        if language != SOURCE_LANGUAGE:
            self._read(LOCALES / f"{language}.po")
        # This also refuses anything but arithmetic on n, which makes the rule safe to send as a script.
        self._plural_form = gettext.c2py(self._plural_rule)

    def _read(self, path: Path) -> None:
        from babel.messages.pofile import read_po  # Slow to import, and a room in English never needs it.

        with path.open(encoding="utf-8-sig") as file:
            messages = read_po(file)
        self._plural_rule = messages.plural_expr
        for message in messages:
            forms = [message.string or ""] if not isinstance(message.string, list | tuple) else list(message.string)
            if not message.id or message.fuzzy or not all(forms):
                continue
            key = _key(message.context, message.id if isinstance(message.id, str) else message.id[0])
            self._forms[key] = forms
            for source, _line in message.locations:
                for bundle in bundles_of(source):
                    self._bundles[bundle][key] = forms

    def template(self, msgid: str, context: str | None = None) -> str:
        return self._forms.get(_key(context, msgid), (msgid,))[0]

    def gettext(self, msgid: str, /, **values: object) -> str:
        return self._fill(self.template(msgid), values)

    def pgettext(self, context: str, msgid: str, /, **values: object) -> str:
        return self._fill(self.template(msgid, context), values)

    def ngettext(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        forms = self._forms.get(singular)
        english = singular if abs(n) == 1 else plural
        return self._fill(forms[self._plural_form(abs(n))] if forms else english, {"n": n} | values)

    def _fill(self, template: str, values: Mapping[str, object]) -> str:
        def shown(found: re.Match[str]) -> str:
            value = values.get(found[1], found[0])
            return format_decimal(self._language, value) if isinstance(value, float) else str(value)

        return _PLACEHOLDER.sub(shown, template)

    def plural_forms(self, singular: str, plural: str) -> list[str]:
        """For `pluralOf` in js/lib/i18n.js."""
        return self._forms.get(singular) or [singular, plural]

    def script(self, bundle: str) -> str:
        """What js/lib/i18n.js reads."""
        forms = json.dumps(self._bundles[bundle], ensure_ascii=False, separators=(",", ":"))
        plural_form = f"n=>Number({self._plural_rule})"
        return f'globalThis.desteStrings={{language:"{self._language}",pluralForm:{plural_form},forms:{forms}}};'


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language)


def translate(language: str, msgid: str) -> str:
    """The message in that language, with its {placeholders} still to be filled."""
    return catalogue(language).template(msgid)


def format_decimal(language: str, number: float) -> str:
    """To two places at most, with the language's own decimal mark."""
    from babel import numbers  # Slow to import, and few pages have a fraction.

    return numbers.format_decimal(number, "0.##", language)


def format_time_until(language: str, epoch_ms: int) -> str:
    """As "in 3 days", which needs no time zone."""
    from babel import dates

    left = timedelta(seconds=max(epoch_ms / 1000 - time.time(), 60))
    return dates.format_timedelta(left, "minute", threshold=1.9, add_direction=True, locale=language)


def _key(context: str | None, msgid: str) -> str:
    return f"{context}{_CONTEXT_SEPARATOR}{msgid}" if context else msgid
