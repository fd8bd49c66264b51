"""Starting a round, when the organiser asks or when it falls due, and ending events whose time is up."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from random import Random

from deste.errors import Refusal
from deste.room.context import Context
from deste.room.events import lookup
from deste.room.events.field import Seating
from deste.room.events.request import FORGOTTEN_MS
from deste.room.events.seating import seat_round
from deste.room.events.tables import open_tables
from deste.room.events.tally import read_tally
from deste.runtime import limits
from deste.runtime.ids import new_id
from deste.store import event_entrants, events
from deste.store.database import Connection
from deste.store.event_entrants import Entrant
from deste.store.event_tables import EventTable
from deste.store.events import Event
from deste.store.players import Player

#: By team, its members who can play.
_Teams = dict[str, list[Entrant]]


async def start_round(context: Context, organiser: Player, event_id: str) -> int:
    event = await lookup.find(context, event_id)
    lookup.check_organiser(event, organiser)
    context.limits.spend(limits.ROUNDS, organiser.id)
    await _start_next(context, event, organiser)
    return event.round + 1


async def do_what_is_due(context: Context) -> None:
    """Every server does this. The event's lock lets only one of them start a round."""
    for event_id in await context.database.look_up(events.due, context.heartbeat.now()):
        event, now = await lookup.find(context, event_id), context.heartbeat.now()
        if event.is_over(now):
            await context.database.write(_end_if_due, event_id, now)
        elif event.next_round_at and event.next_round_at <= now:
            with suppress(Refusal):
                await _start_next(context, event)


def _end_if_due(conn: Connection, event_id: str, now: int) -> None:
    if lookup.locked(conn, event_id).is_over(now):
        events.change(conn, event_id, status="over", next_round_at=None)


async def _start_next(context: Context, event: Event, asker: Player | None = None) -> None:
    """The round is paired on a thread, and all of it is then saved in one transaction, or none."""
    _check_can_start(event, event.round, context.heartbeat.now())
    table_ids = None
    while table_ids is None:
        teams, points, past = await context.database.read(_read_field, event)
        if len(teams) < 2:
            await context.database.write(events.change, event.id, next_round_at=None)
            raise _too_few(event)
        sides, rounds_after = len(lookup.rules_of(event).sides), event.rounds - event.round - 1
        seating = await asyncio.to_thread(
            seat_round, points, past, sides, rounds_after, swiss=event.format == "swiss", chance=Random()
        )
        table_ids = await context.database.write(_save_round, context, event, teams, seating, asker)
    context.upkeep.adopt(table_ids)


def _check_can_start(event: Event, after: int, now: int) -> None:
    if event.is_over(now):
        raise lookup.event_over()
    if event.format == "solo":
        raise Refusal("round_in_play", "A solo event has one round, which each entrant plays in their own time.")
    if event.tables_left or event.round != after:
        raise Refusal("round_in_play", "Round {number} is still being played.", number=event.round)


def _too_few(event: Event) -> Refusal:
    if lookup.team_size(event) > 1:
        return Refusal("too_few_entrants", "A round needs at least two pairs. Wait for more entrants.")
    return Refusal("too_few_entrants", "A round needs at least two entrants. Wait for more.")


def _read_field(conn: Connection, event: Event) -> tuple[_Teams, dict[str, float], list[Seating]]:
    tally = read_tally(conn, event)
    teams = _teams(event_entrants.able_to_play(conn, event.id), tally.entrants, lookup.team_size(event))
    points = {row.team: row.points for row in tally.standings}
    past = [[table.teams for table in tables] for _, tables in groupby(tally.tables, lambda table: table.round)]
    return teams, {team: points.get(team, 0) for team in teams}, past


def _teams(able: Sequence[Entrant], everyone: Sequence[Entrant], size: int) -> _Teams:
    """Those who came alone become pairs in the order in which they entered. One who has played keeps their team."""
    members = Counter(entrant.team for entrant in everyone)
    teams: _Teams = {}
    alone: list[str] = []
    for entrant in sorted(able, key=lambda entrant: entrant.table_id is None):
        team = entrant.team
        if members[team] < size:
            if alone and entrant.table_id is None:
                team = alone.pop(0)
            else:
                alone.append(team)
        teams.setdefault(team, []).append(entrant)
    return teams


def _save_round(
    conn: Connection, context: Context, event: Event, teams: _Teams, seating: Seating, asker: Player | None
) -> list[str] | None:
    """`None` if someone who was paired has gone or changed partners meanwhile."""
    number, now = event.round + 1, context.heartbeat.now()
    _check_can_start(lookup.locked(conn, event.id), event.round, now)
    paired = {entrant for members in teams.values() for entrant in members}
    if not paired <= set(event_entrants.able_to_play(conn, event.id)):
        return None
    rules, tables, seated = lookup.rules_of(event), [], []
    for table_number, sides in enumerate(seating, 1):
        table = EventTable(new_id(), event.id, number, table_number, sides, [None] * rules.players)
        for team, seats in zip(sides, rules.sides, strict=True):
            for entrant, seat in zip(teams[team] if team else (), seats, strict=False):
                table.players[seat] = entrant.player_id
                seated.append(entrant._replace(team=team or entrant.team, table_id=table.table_id))
        tables.append(table)
    open_tables(context, conn, event, tables, now)
    event_entrants.seat(conn, seated)
    progress = {"status": "playing", "round": number, "tables_left": len(tables), "next_round_at": None}
    events.change(conn, event.id, ends_at=event.closes_at or now + FORGOTTEN_MS, **progress)
    if asker:
        lookup.log_if_staff(conn, event, asker, "start_round")
    return [table.table_id for table in tables]
