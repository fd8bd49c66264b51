"""A table's log as a match: its record, and its positions to step through. Both come from the table's own fold."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deste.games.base import Events, Json, State
from deste.record import Record, Step
from deste.tables import entries
from deste.tables.fold import TABLE_EVENTS, history
from deste.tables.state import Table


class Position(NamedTuple):
    table: Table
    match: State
    #: The step that led here, which the first position lacks, and what it made happen in the game.
    step: Step | None
    events: Events


def positions(table_id: str, lines: Sequence[str]) -> Iterator[Position]:
    """Position `n` is the match after the first `n` of its record's `actions`."""
    before = None
    for entry, table, events in history(table_id, lines):
        if table.match is None or table.match is before:
            continue
        step: Step | None = None
        if isinstance(entry, entries.Acted):
            step = (entry.seat, table.setup.game.parse_action(entry.action))
        elif isinstance(entry, entries.PointsChanged):
            step = entry.values
        before = table.match
        yield Position(table, table.match, step, [event for event in events if event["type"] not in TABLE_EVENTS])


def positions_by_hand(table_id: str, lines: Sequence[str]) -> Iterator[tuple[int, int, Position]]:
    """Each position with its hand and the number of moves made.

    A hand's last move also deals the next hand, so it gives two positions: the one hand's end and the other's deal.
    """
    hand, before = 1, None
    for move, position in enumerate(positions(table_id, lines)):
        table, match, step, events = position
        if before and isinstance(step, tuple) and match.decks_used > before.decks_used:
            ended, ending = before.ending_with_this_hand().act(*step, table.lineup.shuffle.deck)
            yield hand, move, Position(table, ended, step, ending)
            hand, position = hand + 1, Position(table, match, None, events[len(ending) :])
        yield hand, move, position
        before = match


def record_of(table_id: str, lines: Sequence[str]) -> Json:
    """The library's record, with the seat draw."""
    (table, first, _, _), *later = positions(table_id, lines)
    last, shuffle, chosen = later[-1].match if later else first, table.lineup.shuffle, table.lineup.chosen
    decks = tuple(map(shuffle.deck, range(1, last.decks_used + 1)))
    steps = tuple(position.step for position in later if position.step is not None)
    record = Record(table.setup.game.name, first.rules.to_dict(), shuffle, 0, decks, steps, last.result)
    draw = None if chosen is None else {"cards": " ".join(table.draw.cards), "chosen": chosen}
    return record.to_dict() | {"draw": draw}
