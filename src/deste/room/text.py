"""Free text from people: chat, reports and the room's name."""

import re
import unicodedata

from deste.errors import InvalidInput

# Control characters, halves of surrogate pairs, and the overrides that can make a line read backwards.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    return " ".join(_UNSAFE.sub(" ", unicodedata.normalize("NFC", text)).split())


def checked_line(field: str, text: str, longest: int) -> str:
    line = one_line(text)
    if not 1 <= len(line) <= longest:
        raise InvalidInput("invalid_text", "{field} must have 1 to {most} characters.", field=field, most=longest)
    return line


def checked_lines(field: str, text: str, longest: int) -> str:
    """Text that may be empty, and keeps its line breaks."""
    lines = "\n".join(map(one_line, text.splitlines())).strip()
    if len(lines) > longest:
        raise InvalidInput("invalid_text", "{field} can have {most} characters at most.", field=field, most=longest)
    return lines
