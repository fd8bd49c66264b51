"""Checks for the values of a match's `rules`."""

from collections.abc import Collection, Mapping
from typing import Any

from deste.errors import InvalidInput, quote

MAX_TARGET = 1000


def known_options(options: object, keys: Collection[str]) -> Mapping[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise InvalidInput("invalid_rules", "The rules must be keys with values, not {value}.", value=quote(options))
    for key in options:
        if key not in keys:
            raise InvalidInput(
                "unknown_rule",
                "There is no rule {key}. Choose from: {choices}.",
                key=quote(key),
                choices=", ".join(keys),
            )
    return options


def check_whole(key: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise InvalidInput(
            "invalid_rules",
            "{key} must be a whole number from {low} to {high}, not {value}.",
            key=key,
            low=low,
            high=high,
            value=quote(value),
        )


def check_flag(key: str, value: object) -> None:
    if type(value) is not bool:
        raise InvalidInput("invalid_rules", "{key} must be true or false, not {value}.", key=key, value=quote(value))


def check_choice(key: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InvalidInput(
            "invalid_rules",
            "{key} cannot be {value}. Choose from: {choices}.",
            key=key,
            value=quote(value),
            choices=", ".join(choices),
        )
