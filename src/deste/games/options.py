"""The kinds of rule that a game can offer. Each checks a value, and holds the words for its control in a form."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from deste.errors import InvalidInput, quote
from deste.games.labels import Label


class Whole(NamedTuple):
    """A whole number from `low` to `high`."""

    key: str
    label: Label
    low: int
    high: int
    hint: Label | None = None
    #: How a list of a table's rules says the value, and how it says 0. Without them it says nothing.
    phrase: Label | None = None
    zero_phrase: Label | None = None
    #: Another rule that the list leaves out while this one differs from its default.
    replaces: str | None = None

    def check(self, value: object) -> None:
        check_whole(self.key, value, self.low, self.high)


class Switch(NamedTuple):
    """A house rule. Ticking it gives the value `on`, which is what `label` describes."""

    key: str
    label: Label
    off: bool | str = False
    on: bool | str = True
    replaces: str | None = None
    #: Another rule, and the value that it must have while this one is on.
    needs: tuple[str, int] | None = None

    def check(self, value: object) -> None:
        if isinstance(self.on, bool):
            check_flag(self.key, value)
        else:
            check_choice(self.key, value, (str(self.off), self.on))


class Cycle(NamedTuple):
    """A list of choices that the hands of a match take in turn. A form reads an empty list as the last choice."""

    key: str
    label: Label
    choices: Mapping[str, Label]
    most: int
    #: Says the list, as `{scheme}`, unless it is one of the `named` ones.
    phrase: Label
    named: Mapping[tuple[str, ...], Label]

    def check(self, value: object) -> None:
        if not isinstance(value, list | tuple) or not 1 <= len(value) <= self.most:
            raise InvalidInput(
                "invalid_rules", "{key} must be a list of 1 to {most} choices.", key=self.key, most=self.most
            )
        for choice in value:
            check_choice(self.key, choice, self.choices)


RuleOption = Whole | Switch | Cycle

TARGET = Whole(
    "target",
    Label("Target score"),
    0,
    1000,
    hint=Label("0 plays a single hand."),
    phrase=Label("To {n} point", "To {n} points"),
    zero_phrase=Label("One hand"),
)
HANDS = Whole(
    "hands",
    Label("Number of hands"),
    0,
    20,
    hint=Label("0 plays to the target score."),
    phrase=Label("{n} hand", "{n} hands"),
    replaces="target",
)


def without_unused(rules: Mapping[str, Any], keys: Collection[str]) -> dict[str, Any]:
    """Rules newer than record version 1 are written only when they are in use, so that older programs read the rest."""
    return {key: value for key, value in rules.items() if value or key not in keys}


def check_options(rules: object, options: Iterable[RuleOption]) -> None:
    """`rules` has an attribute for each option."""
    for option in options:
        value = getattr(rules, option.key)
        option.check(value)
        if isinstance(option, Switch) and option.needs and value == option.on:
            other, needed = option.needs
            if getattr(rules, other) != needed:
                raise InvalidInput(
                    "invalid_rules",
                    "{key} needs {other} to be {needed}, not {value}.",
                    key=option.key,
                    other=other,
                    needed=needed,
                    value=quote(getattr(rules, other)),
                )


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
