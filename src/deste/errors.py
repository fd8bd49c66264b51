"""Refusals. Each has a stable code for programs, and a message template that the pages translate."""

from functools import partial
from typing import Any


class DesteError(ValueError):
    def __init__(self, code: str, template: str, /, **details: object) -> None:
        super().__init__(template.format(**details))
        self.code = code
        self.template = template
        self.details = details

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.details), (self.code, self.template)


class IllegalAction(DesteError):
    """Well formed, but against the rules. `code` names the rule."""


class InvalidInput(DesteError):
    """Malformed: an unknown card, game or rule key, a bad deck or record."""


class Refusal(DesteError):
    """A room will not do this now. docs/errors.md lists the codes."""


def quote(value: object, limit: int = 40) -> str:
    """Someone's input, made short and printable enough for a one-line message."""
    if isinstance(value, int) and abs(value) >= 10**limit:
        return "a huge number"
    if isinstance(value, dict | list | tuple) and value:
        return "{…}" if isinstance(value, dict) else "[…]"
    text = repr(value[: limit + 1] if isinstance(value, str) else value)
    return text if len(text) <= limit else text[:limit] + "…"
