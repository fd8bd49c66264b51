"""What the administrator sets for the whole room.

A setting is one field of `Settings`. Its annotation checks it, and gives its place in the API, the page and the log.
"""

from typing import Annotated, NamedTuple, get_args, get_type_hints

from deste.errors import InvalidInput
from deste.games import GAMES
from deste.games.base import Json
from deste.games.labels import Label
from deste.games.options import known_options
from deste.room.setting_controls import Control, Flag, Line, Lines, Number, Zone
from deste.tables.opening import MAX_TURN_SECONDS, MIN_TURN_SECONDS

# The sections of the settings page.
ROOM, ENTRY, CLOCKS, RATING = Label("The room"), Label("Who may play"), Label("Default clocks"), Label("Rating")

EVENTS = Label("Events")
_ZONE = Label("The daily deal changes at midnight there. Write one like Europe/Istanbul or Asia/Bishkek.")
_SECONDS = (MIN_TURN_SECONDS, MAX_TURN_SECONDS, Label("Seconds for a turn, from 3 to 300."))
_ON_ABOUT = Label("It is shown on the page about the room.")
_MEMBERS = Label("Nothing is visible without signing in, guests cannot play, and a new account needs an invitation.")
_MARS = Label("A win by more than the margin is a mars. It multiplies both players' rating change by the weight.")


class Settings(NamedTuple):
    #: Goes up with every change.
    revision: int
    #: By game, for the games that have point values.
    points: dict[str, dict[str, int]]

    room_name: Annotated[str, Line(ROOM, Label("The room's name"), 60)] = "Deste"
    announcement: Annotated[str, Lines(ROOM, Label("Announcement"), 300, Label("It is shown on every page."))] = ""
    about: Annotated[str, Lines(ROOM, Label("The room's own rules"), 5000, _ON_ABOUT)] = ""
    contact: Annotated[str, Lines(ROOM, Label("Contact"), 300, _ON_ABOUT)] = ""
    chat_days: Annotated[int, Number(ROOM, Label("Days that chat is kept"), 1, 3650)] = 30
    members_only: Annotated[bool, Flag(ENTRY, Label("Members only"), _MEMBERS)] = False
    allow_guests: Annotated[bool, Flag(ENTRY, Label("Guests may play without an account"))] = True
    allow_signups: Annotated[bool, Flag(ENTRY, Label("Anyone may create an account"))] = True
    turn_seconds: Annotated[int, Number(CLOCKS, Label("Time for a turn"), *_SECONDS)] = 20
    solo_turn_seconds: Annotated[int, Number(CLOCKS, Label("Time for a turn against the computer"), *_SECONDS)] = 120
    mars_weight: Annotated[float, Number(RATING, Label("Mars weight"), 1, 10, _MARS)] = 2
    only_admins_organise: Annotated[bool, Flag(EVENTS, Label("Only administrators may make events"))] = False
    time_zone: Annotated[str, Zone(EVENTS, Label("Time zone"), _ZONE)] = "UTC"

    @property
    def takes_guests(self) -> bool:
        return self.allow_guests and not self.members_only

    @classmethod
    def from_stored(cls, revision: int, stored: Json) -> "Settings":
        points = {name: {**game.points, **stored.get(name, {})} for name, game in GAMES.items() if game.points}
        return cls(revision, points, **{key: stored[key] for key in cls._fields[2:] if key in stored})

    def to_dict(self) -> Json:
        return {**self.points, **dict(zip(self._fields[2:], self[2:], strict=True))}

    def changed(self, changes: Json) -> "Settings":
        """Only the keys given change. The caller has checked their types."""
        checked = {key: CONTROLS[key].checked(key, value) for key, value in changes.items() if key in CONTROLS}
        values = self.to_dict() | checked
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


_HINTS = get_type_hints(Settings, include_extras=True)
TYPES: dict[str, type] = {key: get_args(_HINTS[key])[0] for key in Settings._fields[2:]}
CONTROLS: dict[str, Control] = {key: get_args(_HINTS[key])[1] for key in TYPES}
