"""What the administrator sets for the whole room."""

from typing import NamedTuple

from deste.errors import InvalidInput
from deste.games import GAMES
from deste.games.base import Json
from deste.games.options import known_options


class Settings(NamedTuple):
    #: Goes up with every change.
    revision: int
    #: By game, for the games that have point values.
    points: dict[str, dict[str, int]]
    mars_weight: float = 2
    turn_seconds: int = 20
    #: The clock of one-click matches against the computer.
    solo_turn_seconds: int = 120
    room_name: str = "Deste"
    allow_guests: bool = True
    allow_signups: bool = True

    @classmethod
    def from_stored(cls, revision: int, stored: Json) -> "Settings":
        points = {name: {**game.points, **stored.get(name, {})} for name, game in GAMES.items() if game.points}
        return cls(revision, points, **{key: stored[key] for key in cls._fields[2:] if key in stored})

    def to_dict(self) -> Json:
        return {**self.points, **dict(zip(self._fields[2:], self[2:], strict=True))}

    def changed(self, changes: Json) -> "Settings":
        """Only the keys given change. The game checks its own point values; the caller has checked the rest."""
        values = self.to_dict() | changes
        for name, points in self.points.items():
            values[name] = points | dict(known_options(changes.get(name), points))
            try:
                GAMES[name].parse_rules(values[name])
            except InvalidInput as error:
                raise InvalidInput("invalid_settings", error.template, **error.details) from error
        return self.from_stored(self.revision + 1, values)

    def differences(self, newer: "Settings") -> dict[str, list[object]]:
        """Each changed key with its old and new value."""
        old, new = self._flat(), newer._flat()
        return {key: [old[key], new[key]] for key in old if old[key] != new[key]}

    def _flat(self) -> Json:
        points = {f"{game}.{key}": value for game, values in self.points.items() for key, value in values.items()}
        return points | {key: value for key, value in self.to_dict().items() if key not in self.points}
