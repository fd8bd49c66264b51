"""The entrants, tables and standings of a Swiss or duplicate event, worked out from its stored results."""

import asyncio
from typing import NamedTuple

from deste.games import GAMES
from deste.room.events import lookup, scoring
from deste.room.events.scoring import Played, Standing
from deste.store import event_entrants, event_tables
from deste.store.database import Connection, Database
from deste.store.event_entrants import Entrant
from deste.store.event_tables import EventTable
from deste.store.events import Event

_KEPT = 32


class Tally(NamedTuple):
    entrants: list[Entrant]
    tables: list[EventTable]
    standings: list[Standing]


def read_tally(conn: Connection, event: Event) -> Tally:
    entrants = event_entrants.of_event(conn, event.id)
    tables = [table for table in event_tables.of_event(conn, event.id) if table.round <= event.round]
    game, rules = GAMES[event.game], lookup.rules_of(event)
    rounds: list[list[Played]] = [[] for _ in range(event.round)]
    for table in tables:
        if table.state == "counted" and table.scores:
            rounds[table.round - 1].append(Played(table.teams, scoring.margins(game, rules, table.scores)))
    teams = dict.fromkeys(entrant.team for entrant in entrants if entrant.state == "in" or entrant.table_id)
    return Tally(entrants, tables, scoring.standings(list(teams), rounds, swiss=event.format == "swiss"))


class Tallies:
    """The latest tally of the events that people are looking at, since every entrant's page asks for the same one."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: dict[str, tuple[int, Tally]] = {}
        self._reading = asyncio.Lock()

    async def of(self, event: Event) -> Tally:
        async with self._reading:
            revision, tally = self._kept.pop(event.id, (-1, None))
            if tally is None or revision < event.revision:
                revision, tally = event.revision, await self._database.read(read_tally, event)
            self._kept[event.id] = revision, tally
            if len(self._kept) > _KEPT:
                del self._kept[next(iter(self._kept))]
            return tally
