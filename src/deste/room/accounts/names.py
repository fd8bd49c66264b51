"""Names as people type and paste them, and which of them read as the same."""

import re
import secrets
import unicodedata

from deste.errors import InvalidInput, quote
from deste.store.players import Name

MIN_LENGTH, MAX_LENGTH = 2, 24

# What Unicode says to ignore, which pasting often brings along: direction marks, soft hyphens, fillers, selectors.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Joiners are spelling between the letters of Persian or the scripts of India, and noise anywhere else.
_JOINERS = "\u200c\u200d"
_STRAY_JOINER = re.compile(f"(?<![\u0600-\u0dff])[{_JOINERS}]|[{_JOINERS}](?![\u0600-\u0dff])")


def _table(pairs: str, ignored: str = "") -> dict[int, int | None]:
    return str.maketrans(pairs.replace(" ", "")[::2], pairs.replace(" ", "")[1::2], ignored)


# Small letters that stand for one another: Cyrillic, Greek and Armenian twins of Latin letters, in either case;
# the Turkish i's; the letters that keyboards without ң, ө, ş or ğ offer instead; and Arabic's regional forms.
_SAME_LETTER = _table(
    "аa вb еe кk мm нh оo рp сc тt уy хx іi јj ѕs ԁd ԛq ԝw һh ӏi "
    "αa βb εe ζz ηh ιi κk μm νn οo ρp τt υy χx ϳj օo սu ıi ȷj ɑa ɡg ɩi ǝә əә "
    "ɵө θө ѳө ӊң ӈң \u0326\u0327 \u030c\u0306 يی ىی كک",
    ignored=_JOINERS + "\u0640",
)
# Shapes that are the same as written, but only in that case: a capital I is a small l, though i and L differ.
_SAME_SHAPE = _table(
    "Il 1l ǀl Ιl Іl Ӏl ӏl 0O ОO ΟO ՕO АA ВB ЕE КK МM НH РP СC ТT ХX ҮY ЈJ ЅS ԚQ ԜW З3 "
    "ΑA ΒB ΕE ΖZ ΗH ΚK ΜM ΝN ΡP ΤT ΥY ΧX ΓГ ΠП ΦФ аa еe оo рp сc уy хx іi јj ѕs ԁd һh οo νv υu ρp γү",
    ignored=_JOINERS,
)
_DOTTED_I = re.compile("([ij])\u0307+")

# Part of a stored name, which everyone sees alike, so not in the catalogues.
_GUEST_WORDS = {"en": "Guest", "tr": "Misafir", "ky": "Конок", "ru": "Гость"}


def parse_name(text: str) -> Name:
    name = tidy(text[: MAX_LENGTH * 20])
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH or len(text) > MAX_LENGTH * 20:
        raise InvalidInput("invalid_name", "A name has 2 to 24 characters.")
    marks = 0
    for before, character in zip(" " + name, name, strict=False):
        category = unicodedata.category(character)
        marks = marks + 1 if category in ("Mn", "Mc") else 0
        # A mark needs a letter to sit on, and a tower of them would spill over other people's lines.
        fits = (before not in " _" and marks <= 3) if marks else category[0] == "L" or category == "Nd"
        if not fits and character not in " _" + _JOINERS:
            raise InvalidInput(
                "invalid_name",
                "A name has only letters, digits, _ and spaces, not {character}.",
                character=quote(character),
            )
    return Name(name, name_key(name), _plain_digits(unicodedata.normalize("NFD", name)).translate(_SAME_SHAPE))


def tidy(text: str) -> str:
    """The name as it is shown."""
    visible = _STRAY_JOINER.sub("", _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFKC", visible).split())


def name_key(text: str) -> str:
    """Equal for names that differ only in case, in how they are encoded, or by a letter's twin in another script.

    >>> name_key("İpek") == name_key("ipek") and name_key("IŞIK") == name_key("ışık")
    True
    >>> name_key("Өмүр") == name_key("өмүр") != name_key("омур")
    True
    """
    # Russian is often written with е for ё.
    folded = unicodedata.normalize("NFC", tidy(text).casefold()).replace("ё", "е")
    letters = _plain_digits(unicodedata.normalize("NFD", folded)).translate(_SAME_LETTER)
    return _DOTTED_I.sub(r"\1", letters)


def _plain_digits(text: str) -> str:
    return re.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0])), text)


def guest_name(word: str, digits: int) -> Name:
    return parse_name(f"{word} {secrets.randbelow(10**digits):0{digits}}")


def guest_word(language: str) -> str:
    return _GUEST_WORDS.get(language, _GUEST_WORDS["en"])
