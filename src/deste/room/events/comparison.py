"""One hand of shared decks: how everyone who held a seat's cards did, and where their play parted from one table's."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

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


class Move(NamedTuple):
    seat: int
    #: With its cards in order, so that two passes of the same cards are equal.
    action: str
    #: The frame of the table's replay in which it is about to be made.
    frame: int


class Play(NamedTuple):
    """One table's play of a hand."""

    dealt: Sequence[str]
    moves: list[Move]


async def compare(
    context: Context, viewer: Player | None, event: Event, hand: Hand, seat: int | None, skip: int
) -> Json:
    """The others are compared with the viewer, or if the viewer did not hold the seat, with whoever did best."""
    tables = await context.database.read(_finished_tables, event, hand, viewer, context.heartbeat.now())
    own = next((table for table in tables if viewer and viewer.id in table.players), None)
    game, rules = GAMES[event.game], lookup.rules_of(event)
    if seat is None:
        seat = own.players.index(viewer.id) if own and viewer else 0
    side = next(number for number, seats in enumerate(rules.sides) if check_seat(seat, rules.players) in seats)

    scored = ((margins(game, rules, t.sheet[hand.number - 1])[side], t) for t in tables if t.sheet)
    ranked = sorted([row async for row in context.slices.each(scored)], key=lambda row: -row[0])
    yours = own is not None and viewer is not None and own.players[seat] == viewer.id
    base = next(row for row in ranked if row[1] is own) if yours else ranked[0]
    shown = [base, *ranked[skip : skip + PAGE]]
    logs = await context.database.read(log.tails, [(table.table_id, -1) for _, table in shown])
    people = await context.database.read(players.people, [table.players[seat] for _, table in shown])
    plays = [await _play(context, lines, hand.number, seat) for lines in logs]
    rows = [
        {
            "table": table.table_id,
            "player": people[holder].to_dict() if (holder := table.players[seat]) else None,
            "margin": margin,
            "frame": min(move.frame for move in play.moves),
            "parted": parting(plays[0].moves, play.moves, seat),
        }
        for (margin, table), play in zip(shown, plays, strict=True)
    ]
    return {
        "seat": seat,
        "cards": plays[0].dealt,
        "hands": max(len(table.sheet or ()) for table in tables),
        "count": len(ranked),
        "mean": fmean(margin for margin, _ in ranked),
        "widest": max(ranked[0][0], -ranked[-1][0]),
        "base": rows[0] | {"yours": yours, "place": 1 + sum(margin > base[0] for margin, _ in ranked)},
        "holders": rows[1:],
        "next": str(skip + PAGE) if skip + PAGE < len(ranked) else None,
    }


def parting(base: Sequence[Move], other: Sequence[Move], seat: int) -> Json | None:
    """The seat's first choice that differs, and whether all that it had seen until then was the same."""
    ours, theirs = ([move for move in moves if move.seat == seat] for moves in (base, other))
    for number, (one, another) in enumerate(zip(ours, theirs, strict=False), 1):
        if one.action != another.action:
            seen, seen_there = base[: base.index(one)], other[: other.index(another)]
            same = [move[:2] for move in seen] == [move[:2] for move in seen_there]
            choice = {"choice": number, "base": one.action, "action": another.action}
            return choice | {"frame": another.frame, "same_position": same}
    return None


def _finished_tables(conn: Connection, event: Event, hand: Hand, viewer: Player | None, now: int) -> list[EventTable]:
    """Those that played the hand and count, and the viewer's own in any case."""
    missing = Refusal("hand_not_found", "Nobody has played that hand with shared decks.")
    if not shares_decks(event) or not 1 <= hand.round <= event.rounds or hand.number < 1:
        raise missing
    if not secrecy.may_see_round(event, hand.round, secrecy.latest_table(conn, event, viewer), now):
        raise secrecy.event_in_progress()
    tables = [
        table
        for table in event_tables.of_round(conn, event.id, hand.round)
        if len(table.sheet or ()) >= hand.number
        and (table.state == "counted" or (viewer and viewer.id in table.players))
    ]
    if not tables:
        raise missing
    return tables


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
