"""Reading a record from a file that may have been through an editor, a mail program or bad hands."""

import json
import re
from pathlib import Path
from typing import Any

from deste.errors import InvalidInput, quote

MAX_BYTES = 5_000_000
MAX_DEPTH = 16

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)


def read_record(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return decode_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InvalidInput("record_unreadable", "The file cannot be read: {reason}.", reason=error.strerror) from error


def decode_record(content: bytes) -> Any:
    """The JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    if len(content) > MAX_BYTES:
        raise InvalidInput("record_too_large", "The file is over 5 MB, which no record is.")
    text = _decode(content).lstrip("\ufeff").rstrip()
    if not text:
        raise InvalidInput("record_incomplete", "The file is empty.")
    unclosed = _check_depth(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        if unclosed and not re.search(r"[\]}]", text[error.pos :]):
            raise _cut_short() from error
        raise InvalidInput(
            "record_not_json",
            "The file is not JSON: {reason} (line {line}, column {column}).",
            reason=error.msg,
            line=error.lineno,
            column=error.colno,
        ) from error
    except InvalidInput:
        raise
    except ValueError as error:
        raise InvalidInput("record_malformed", "The file holds a number that is too long.") from error


def _cut_short() -> InvalidInput:
    return InvalidInput("record_incomplete", "The file is cut short: it ends in the middle of the record.")


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        if error.reason in ("truncated data", "unexpected end of data"):
            raise _cut_short() from error
        raise InvalidInput(
            "record_encoding", "The file is not UTF-8 or UTF-16 text (byte {at}). Save it as UTF-8.", at=error.start
        ) from error


def _check_depth(text: str) -> bool:
    """Refuse nesting that would exhaust the parser's stack, and say whether a bracket is left open."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        first = text[token.start()]
        depth += (first in "[{") - (first in "]}")
        if depth > MAX_DEPTH:
            raise InvalidInput("record_too_deep", "The file is nested too deeply: over {most} levels.", most=MAX_DEPTH)
    return depth > 0


def _number(text: str) -> float:
    """Some programs write 3 back as 3.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Two checkers could each believe a different one of a repeated key's values."""
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise InvalidInput("record_malformed", "The record has the key {key} twice.", key=quote(key))
        result[key] = value
    return result
