"""The entries of a table's log. They are stored as JSON, so a kind and its fields never change their meaning."""

from typing import Literal

from msgspec import Struct, field
from msgspec.json import Decoder

from deste.errors import Refusal
from deste.games.base import Json
from deste.tables.arranged import Arranged

LOG_VERSION = 1


class _Entry(Struct, tag_field="t", kw_only=True, omit_defaults=True, gc=False):
    #: When it was decided, in milliseconds since 1970.
    at: int = 0
    #: When play could go on again, if an outage came between the entry before and this one.
    outage_ended: int = field(name="from", default=0)


class Occupant(Struct, frozen=True, omit_defaults=True):
    """A person, a bot, or with neither an open seat."""

    player: str | None = None
    level: str | None = None
    #: For a bot that keeps its name and face from an earlier table.
    persona: int | None = None


class Opened(_Entry, tag="open"):
    """The first entry of every log, and no other."""

    version: int = field(name="v")
    game: str
    rules: Json
    #: The revision of the room's settings that the point values came from.
    revision: int
    seats: list[Occupant]
    host: str
    turn_seconds: int
    pace: str
    rated: bool
    listed: bool
    seat_draw: bool
    is_rematch: bool
    secret: str
    arranged: Arranged | None = None


class Acted(_Entry, tag="act"):
    seat: int
    #: As the game writes it, whether or not it is cards.
    action: str = field(name="cards")
    #: `None` for the seat's own person.
    by: Literal["bot", "clock", "finish"] | None = None
    #: The weaker level that chose it, when a bot's own was late.
    stand_in: str | None = None


class Joined(_Entry, tag="join"):
    player: str
    seat: int


class Filled(_Entry, tag="fill"):
    seat: int
    level: str


class Vacated(_Entry, tag="vacate"):
    seats: list[int]


class Swapped(_Entry, tag="swap"):
    seat: int
    other: int


class Readied(_Entry, tag="ready"):
    seat: int
    entropy: str | None = None
    program: bool = False


class SeatPicked(_Entry, tag="sit"):
    """The end of the seat draw."""

    seat: int


class Returned(_Entry, tag="back"):
    seat: int


class Left(_Entry, tag="leave"):
    seat: int
    #: The others gave the seat to a bot while its person was offline, so they may take it back.
    handed_over: bool = False


class Reclaimed(_Entry, tag="reclaim"):
    seat: int


class Started(_Entry, tag="start"):
    """An arranged table's time has come, and those who are not ready are away."""


class PaceChanged(_Entry, tag="pace"):
    """It also ends the rest in progress, which is all that it does if the pace is the same."""

    pace: str


class FinishAsked(_Entry, tag="finish"):
    """The rest of this hand is played at once, in the entries that follow."""


class PointsChanged(_Entry, tag="points"):
    revision: int
    values: dict[str, int]


class Resumed(_Entry, tag="resume"):
    """Someone is back at a table that everyone had left, and its clocks start again."""


class Closed(_Entry, tag="close"):
    reason: str


class Rematched(_Entry, tag="rematch"):
    table: str


#: What may follow the first.
Entry = (
    Acted
    | Joined
    | Filled
    | Vacated
    | Swapped
    | Readied
    | SeatPicked
    | Returned
    | Left
    | Reclaimed
    | Started
    | PaceChanged
    | FinishAsked
    | PointsChanged
    | Resumed
    | Closed
    | Rematched
)


class _Version(Struct):
    v: int


_read_version, _read_opened = Decoder(_Version).decode, Decoder(Opened).decode
read_entry = Decoder[Entry](Entry).decode


def read_first_entry(line: str) -> Opened:
    if _read_version(line).v > LOG_VERSION:
        raise Refusal("table_too_new", "A newer version of Deste made this table.")
    return _read_opened(line)
