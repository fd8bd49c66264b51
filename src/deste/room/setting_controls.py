"""The kinds of setting. Each checks a value, and holds the words for its control on the settings page."""

from collections.abc import Mapping
from typing import NamedTuple
from zoneinfo import available_timezones

from deste.errors import InvalidInput, quote
from deste.games.labels import Label
from deste.room.text import checked_line, checked_lines


class Number(NamedTuple):
    """Whole or not, as the setting's type says."""

    section: Label
    label: Label
    low: int
    high: int
    hint: Label | None = None

    def checked(self, key: str, value: float) -> float:
        if not self.low <= value <= self.high:
            raise InvalidInput(
                "invalid_field", "{field} must be from {low} to {high}.", field=key, low=self.low, high=self.high
            )
        return value


class Flag(NamedTuple):
    section: Label
    label: Label
    hint: Label | None = None

    def checked(self, key: str, value: bool) -> bool:
        return value


class Line(NamedTuple):
    """One line of text, which cannot be empty."""

    section: Label
    label: Label
    longest: int
    hint: Label | None = None

    def checked(self, key: str, value: str) -> str:
        return checked_line(key, value, self.longest)


class Lines(NamedTuple):
    """Text that keeps its line breaks, and may be empty."""

    section: Label
    label: Label
    longest: int
    hint: Label | None = None

    def checked(self, key: str, value: str) -> str:
        return checked_lines(key, value, self.longest)


class Choice(NamedTuple):
    section: Label
    label: Label
    choices: Mapping[str, Label]
    hint: Label | None = None

    def checked(self, key: str, value: str) -> str:
        if value not in self.choices:
            raise InvalidInput(
                "invalid_field",
                "{key} cannot be {value}. Choose from: {choices}.",
                key=key,
                value=quote(value),
                choices=", ".join(self.choices),
            )
        return value


class Zone(NamedTuple):
    """A time zone by its IANA name, in any case of letters."""

    section: Label
    label: Label
    hint: Label | None = None

    def checked(self, key: str, value: str) -> str:
        wanted = "_".join(value.split()).casefold()
        for zone in available_timezones():
            if zone.casefold() == wanted:
                return zone
        raise InvalidInput(
            "invalid_field", "There is no time zone {zone}. Write one like Europe/Istanbul.", zone=quote(value)
        )


Control = Number | Flag | Line | Lines | Choice | Zone
