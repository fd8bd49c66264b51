"""The entrants, tables and standings of a Swiss or duplicate event, worked out from its stored results."""

import asyncio
from typing import NamedTuple

from deste.games import GAMES
from deste.room.events import lookup, scoring
from deste.room.events.scoring import Played, Round, Standing
from deste.store import event_entrants, event_tables
from deste.store.database import Connection, Database
from deste.store.event_entrants import Entrant
from deste.store.event_tables import EventTable
from deste.store.events import Event

_KEPT = 32


class Tally(NamedTuple):
    entrants: list[Entrant]
    tables: list[EventTable]
    rounds: list[Round]
    standings: list[Standing]


def read_tally(conn: Connection, event: Event, earlier: Tally | None = None) -> Tally:
    """The rounds before an earlier tally's last had ended by then, so they are not read again."""
    rounds = earlier.rounds[:-1] if earlier else []
    tables = [table for table in earlier.tables if table.round <= len(rounds)] if earlier else []
    game, rules, swiss = GAMES[event.game], lookup.rules_of(event), event.format == "swiss"
    for number in range(len(rounds) + 1, event.round + 1):
        tables += (fresh := event_tables.of_round(conn, event.id, number))
        counted = [table for table in fresh if table.state == "counted"]
        played = [Played(table.teams, scoring.margins(game, rules, table.scores or ())) for table in counted]
        rounds.append(scoring.score_round(played, swiss=swiss))
    entrants = event_entrants.of_event(conn, event.id)
    # Whoever came too late for any round is not ranked: in duplicate, no points would beat half the field.
    too_late = event.round == event.rounds or (event.status == "over" and event.round > 0)
    teams = dict.fromkeys(each.team for each in entrants if each.table_id or (each.state == "in" and not too_late))
    return Tally(entrants, tables, rounds, scoring.standings(list(teams), rounds, swiss=swiss))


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
                revision, tally = event.revision, await self._database.read(read_tally, event, tally)
            self._kept[event.id] = revision, tally
            if len(self._kept) > _KEPT:
                del self._kept[next(iter(self._kept))]
            return tally
