"""What can be asked of a table. `decide` turns a command into an entry of its log."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from deste.tables.timing import Due, Pace


@dataclass(frozen=True, slots=True)
class Act:
    turn: int
    action: str
    type: Literal["act"] = "act"


@dataclass(frozen=True, slots=True)
class Ready:
    entropy: str | None = None
    #: A program plays this seat. That can be said at any time, and never taken back.
    program: bool = False
    type: Literal["ready"] = "ready"


@dataclass(frozen=True, slots=True)
class Back:
    type: Literal["back"] = "back"


@dataclass(frozen=True, slots=True)
class Leave:
    type: Literal["leave"] = "leave"


@dataclass(frozen=True, slots=True)
class Sit:
    seat: int
    type: Literal["sit"] = "sit"


@dataclass(frozen=True, slots=True)
class Remove:
    seat: int
    type: Literal["remove"] = "remove"


@dataclass(frozen=True, slots=True)
class Fill:
    seat: int
    level: str
    type: Literal["fill"] = "fill"


@dataclass(frozen=True, slots=True)
class Swap:
    seat: int
    other: int
    type: Literal["swap"] = "swap"


@dataclass(frozen=True, slots=True)
class Replace:
    """Hand the seat of someone who has gone to a bot."""

    seat: int
    type: Literal["replace"] = "replace"


@dataclass(frozen=True, slots=True)
class SetPace:
    pace: Pace
    type: Literal["pace"] = "pace"


@dataclass(frozen=True, slots=True)
class Skip:
    type: Literal["skip"] = "skip"


@dataclass(frozen=True, slots=True)
class Finish:
    type: Literal["finish"] = "finish"


#: Those that a socket may send. Each is its own message, which `type` names.
PlayerCommand = Act | Ready | Back | Leave | Sit | Remove | Fill | Swap | Replace | SetPace | Skip | Finish


@dataclass(frozen=True, slots=True)
class Join:
    player: str
    guest: bool
    #: `None` for any.
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class NoteRematch:
    table: str


@dataclass(frozen=True, slots=True)
class Close:
    reason: str


@dataclass(frozen=True, slots=True)
class FollowPoints:
    """The room's point values, by game. The revision keeps a server that is behind from undoing a change."""

    revision: int
    points: Mapping[str, Mapping[str, int]]


@dataclass(frozen=True, slots=True)
class Resume:
    """The time for which nobody was at the table does not count against them."""


@dataclass(frozen=True, slots=True)
class DoDue:
    """What the table does by itself, unless it has moved on since this fell due."""

    due: Due
    #: The choice made for a bot or for the clock.
    action: str | None
    stand_in: str | None = None


Command = PlayerCommand | Join | NoteRematch | Close | FollowPoints | Resume | DoDue
