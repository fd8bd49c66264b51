"""What a table is at one position of its log."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from deste.games import Game
from deste.games.base import Rules, State
from deste.games.seat_draw import SeatDraw
from deste.shuffle import Shuffle
from deste.tables.arranged import Arranged

Status = Literal["waiting", "drawing", "playing", "over", "closed"]


class Value(Struct, frozen=True, gc=False, array_like=True):
    """Made and read several times as fast as a named tuple. None may be part of a cycle, which would never be freed."""


class Seat(Value, frozen=True):
    """Open, a person (`player`) or a bot (`level`)."""

    player: str | None = None
    level: str | None = None
    ready: bool = False
    #: Clocks that ran out in a row.
    timeouts: int = 0
    away: bool = False
    #: In a rated match the seat stays the person's, and the clock plays it. Otherwise a bot has it.
    left: bool = False
    #: The position in the log at which the seat forfeited a rated match, or 0. The earliest to do so ranks last.
    forfeited: int = 0
    #: The person's seat is played by a program of theirs.
    program: bool = False
    #: Which of the bots' names and faces this one has.
    persona: int = 0
    #: The person who had the seat before a bot took over, and whether they may take it back.
    first: str | None = None
    handed_over: bool = False
    #: The weaker level that has had to move for this bot.
    stand_in: str | None = None

    @property
    def open(self) -> bool:
        return self.player is None and self.level is None


class Setup(Value, frozen=True):
    """What never changes."""

    id: str
    game: Game
    turn_seconds: int
    rated: bool
    listed: bool
    seat_draw: bool
    secret: bytes
    created_at: int
    #: The first lead belongs to a person, not a seat, so it follows them when seats are drawn.
    is_rematch: bool
    arranged: Arranged | None


class Lineup(Value, frozen=True):
    """What changes now and then. A move seldom touches it, so what is worked out from it can be kept."""

    status: Status
    rules: Rules
    seats: tuple[Seat, ...]
    host: str | None
    #: By player, and kept when they stand up: their first entropy stands.
    entropy: Mapping[str, str]
    #: The revision of the room's settings that the point values came from.
    revision: int
    shuffle: Shuffle
    pace: str
    #: By player, how often they have taken a seat.
    joins: Mapping[str, int]
    #: The number of the last deck whose hand was played out at once.
    finished_deck: int = 0
    #: The seat that the winner of the seat draw took.
    chosen: int | None = None
    reason: str | None = None
    rematch: str | None = None


class Table(Value, frozen=True):
    setup: Setup
    lineup: Lineup
    seq: int
    #: The time of the last entry.
    at: int
    #: When the running clocks started. It may lie ahead, while people are being shown what happened.
    since: int
    match: State | None
    turns: tuple[int, ...]
    #: How long each seat has now been away, outages not counted.
    away_ms: tuple[int, ...]

    @property
    def status(self) -> Status:
        return self.lineup.status

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.lineup.seats

    @property
    def under_way(self) -> bool:
        return self.lineup.status in ("playing", "drawing")

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.lineup.seats if seat.player]

    @property
    def named(self) -> list[str]:
        """Everyone whom a seat names: its person, or the one whom its bot took over from."""
        return [player for seat in self.lineup.seats if (player := seat.player or seat.first)]

    @property
    def shares_decks(self) -> bool:
        return self.setup.arranged is not None and self.setup.arranged.shared_decks

    @property
    def bots_alone(self) -> bool:
        """Someone set bots to play each other."""
        return not self.setup.arranged and all(seat.level and not seat.left for seat in self.lineup.seats)

    @property
    def finishing(self) -> bool:
        """Whether the rest of this hand is being played out at once."""
        return self.match is not None and self.lineup.finished_deck == self.match.decks_used

    @property
    def draw(self) -> SeatDraw:
        return SeatDraw.deal(self.lineup.shuffle, len(self.seats))

    @property
    def chooser(self) -> int | None:
        """Who picks a seat now. In a rated match nobody does."""
        return self.draw.chooser if self.status == "drawing" and not self.setup.rated else None

    @property
    def needs_nobody(self) -> bool:
        """A rated or arranged match must reach its result, and one with no people left has nobody to wait for."""
        if (arranged := self.setup.arranged) and not arranged.pauses:
            return self.lineup.status not in ("over", "closed")
        return self.under_way and (self.setup.rated or all(seat.level or seat.left for seat in self.lineup.seats))

    @property
    def plays_itself(self) -> bool:
        """Only bots and the clock are moving, and they will go on to the end."""
        return all(seat.level or seat.away for seat in self.lineup.seats) and self.needs_nobody

    @property
    def waits_for_return(self) -> bool:
        """Everyone is away, and the bots have played up to a person's turn."""
        seats = self.lineup.seats
        for seat in seats:
            if seat.player and not seat.away:
                return False
        bot_to_act = self.match is None or any(seats[number].level for number in self.match.to_act)
        return self.under_way and not self.needs_nobody and not bot_to_act

    @property
    def alone(self) -> bool:
        """Whether one person has played against bots all along."""
        return sum([seat.left or not seat.level for seat in self.lineup.seats]) == 1 and not self.setup.rated

    @property
    def allows_hints(self) -> bool:
        return self.alone and not self.setup.arranged

    def seat_of(self, player_id: str | None) -> int | None:
        if player_id is not None:
            for number, seat in enumerate(self.lineup.seats):
                if seat.player == player_id and not seat.left:
                    return number
        return None
