"""One hand of shared decks: how everyone who held a seat's cards did, and where their play parted from one table's."""

from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from msgspec.json import decode

from deste.encoding import to_json
from deste.errors import Refusal
from deste.games import GAMES
from deste.games.base import Json, check_seat
from deste.room.context import Context
from deste.room.events import lookup, secrecy
from deste.room.events.scoring import margins
from deste.room.events.tables import shares_decks
from deste.store import event_tables, log, players
from deste.store.database import Connection
from deste.store.event_tables import EventTable
from deste.store.events import Event
from deste.store.players import Player
from deste.tables.replay import positions_by_hand

PAGE = 20


class Hand(NamedTuple):
    round: int
    number: int


class Holder(NamedTuple):
    table_id: str
    margin: float
    #: How many hands their match had.
    hands: int


class Move(NamedTuple):
    seat: int
    #: With its cards in order, so that two passes of the same cards are equal.
    action: str
    #: The frame of the table's replay in which it is about to be made.
    frame: int


class Play(NamedTuple):
    """One table's play of a hand."""

    dealt: list[str]
    moves: list[Move]


async def compare(
    context: Context, viewer: Player | None, event: Event, hand: Hand, seat: int | None, skip: int
) -> Json:
    """The others are compared with the viewer, or if the viewer did not hold the seat, with whoever did best."""
    own, sheets = await context.database.read(_sheets, event, hand, viewer, context.heartbeat.now())
    own_seat = own.players.index(viewer.id) if own and viewer else None
    seat = (own_seat or 0) if seat is None else check_seat(seat, lookup.rules_of(event).players)
    holders = [holder async for holder in context.slices.each(_holders(event, sheets, hand.number, seat)) if holder]
    if not holders:
        raise _no_such_hand()
    holders.sort(key=attrgetter("margin"), reverse=True)
    yours = next((each for each in holders if own and seat == own_seat and each.table_id == own.table_id), None)
    base = yours or holders[0]
    dealt, rows = await _describe(context, [base, *holders[skip : skip + PAGE]], hand.number, seat)
    return {
        "seat": seat,
        "cards": dealt,
        "hands": max(holder.hands for holder in holders),
        "count": len(holders),
        "mean": fmean(holder.margin for holder in holders),
        "widest": max(holders[0].margin, -holders[-1].margin),
        "base": rows[0] | {"yours": bool(yours), "place": 1 + sum(each.margin > base.margin for each in holders)},
        "holders": rows[1:],
        "next": str(skip + PAGE) if skip + PAGE < len(holders) else None,
    }


def _holders(event: Event, sheets: Mapping[str, str], number: int, seat: int) -> Iterator[Holder | None]:
    """`None` for a match that ended before this hand."""
    game, rules = GAMES[event.game], lookup.rules_of(event)
    side = next(index for index, seats in enumerate(rules.sides) if seat in seats)
    for table_id, text in sheets.items():
        sheet = decode(text)
        played = len(sheet) >= number
        yield Holder(table_id, margins(game, rules, sheet[number - 1])[side], len(sheet)) if played else None


async def _describe(context: Context, shown: Sequence[Holder], number: int, seat: int) -> tuple[list[str], list[Json]]:
    """The seat's cards, and a row for each holder that compares their play with the first one's."""
    ids = [holder.table_id for holder in shown]
    tables = await context.database.read(event_tables.among, ids)
    people = await context.database.read(players.people, [table.players[seat] for table in tables.values()])
    logs = await context.database.read(log.tails, [(table_id, -1) for table_id in ids])
    plays = [await _play(context, lines, number, seat) for lines in logs]
    return plays[0].dealt, [
        {
            "table": holder.table_id,
            "player": people[player].to_dict() if (player := tables[holder.table_id].players[seat]) else None,
            "margin": holder.margin,
            "frame": min(move.frame for move in play.moves),
            "parted": _parting(plays[0].moves, play.moves, seat),
        }
        for holder, play in zip(shown, plays, strict=True)
    ]


def _parting(base: Sequence[Move], other: Sequence[Move], seat: int) -> Json | None:
    """The seat's first choice that differs, and whether all that it had seen until then was the same."""
    ours, theirs = ([move for move in moves if move.seat == seat] for moves in (base, other))
    for number, (one, another) in enumerate(zip(ours, theirs, strict=False), 1):
        if one.action != another.action:
            seen, seen_there = base[: base.index(one)], other[: other.index(another)]
            same = [move[:2] for move in seen] == [move[:2] for move in seen_there]
            choice = {"choice": number, "base": one.action, "action": another.action}
            return choice | {"frame": another.frame, "same_position": same}
    return None


def _no_such_hand() -> Refusal:
    return Refusal("hand_not_found", "Nobody has played that hand with shared decks.")


def _sheets(
    conn: Connection, event: Event, hand: Hand, viewer: Player | None, now: int
) -> tuple[EventTable | None, dict[str, str]]:
    """The viewer's table, and the sheets of that one and of all that count."""
    if not shares_decks(event) or hand.round > event.rounds or hand.number < 1:
        raise _no_such_hand()
    if not secrecy.may_see_round(event, hand.round, secrecy.latest_table(conn, event, viewer), now):
        raise secrecy.event_in_progress()
    own = event_tables.of_player(conn, event.id, hand.round, viewer.id) if viewer else None
    sheets = dict(event_tables.sheets(conn, event.id, hand.round))
    return own, sheets | ({own.table_id: to_json(own.sheet)} if own else {})


async def _play(context: Context, lines: Sequence[str], number: int, seat: int) -> Play:
    dealt: list[str] = []
    batches: list[list[Move]] = []
    to_act: list[int] = []
    async for hand, made, (_, match, step, events) in context.slices.each(positions_by_hand("", lines)):
        if hand > number:
            break
        if hand == number:
            if any(event["type"] in ("deal", "refill") for event in events):
                dealt += match.view(seat).hand
            if isinstance(step, tuple):
                words = str(step[1]).split()
                move = Move(step[0], " ".join(sorted(words) if len(words) > 2 else words), made - 1)
                # It joins the last move's batch if several seats were to act when that one was made.
                batches += [] if len(to_act) > 1 and to_act[-2] > 1 else [[]]
                batches[-1].append(move)
            to_act.append(len(match.to_act))
    # Of choices made at the same time, none saw the others, whichever reached the server first.
    return Play(
        dealt, [move for batch in batches for move in sorted(batch, key=lambda move: (move.seat != seat, move.seat))]
    )
