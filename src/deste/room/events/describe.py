"""An event as its page and programs get it."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime

from deste.games import GAMES
from deste.games.base import Json
from deste.room.events import daily, lookup, secrecy, standings
from deste.room.events.results import solo_margin
from deste.room.events.scoring import margins
from deste.room.events.tables import round_shuffle, shares_decks
from deste.room.events.tally import Tally
from deste.room.lobby.lobby import bad_cursor
from deste.runtime.ids import ID_PATTERN
from deste.store import event_entrants, event_tables, events, players
from deste.store.database import Connection
from deste.store.event_tables import EventTable
from deste.store.events import Event
from deste.store.players import Person, Player

EVENTS_PAGE = 30
STANDINGS_PAGE = 100
_AS_STORED = (
    *("id", "name", "day", "game", "format", "rules", "rounds", "round"),
    *("bots", "turn_seconds", "pace", "listed", "auto_rounds", "late_entry", "allow_programs", "created_at"),
)
_CURSOR = re.compile(rf"([01])\.([0-9]{{1,15}})\.({ID_PATTERN})")


def summary(event: Event, now: int) -> Json:
    closes_at = event.closes_at and datetime.fromtimestamp(event.closes_at / 1000, UTC).isoformat()
    status = "over" if event.is_over(now) else event.status
    return {key: getattr(event, key) for key in _AS_STORED} | {"status": status, "closes_at": closes_at}


def summaries(conn: Connection, found: Sequence[Event], now: int) -> list[Json]:
    counts = event_entrants.counts(conn, [event.id for event in found])
    return [summary(event, now) | {"entrants": counts[event.id]} for event in found]


def of_player(conn: Connection, player_id: str, now: int) -> list[Json]:
    """For the download of a player's own data."""
    found = events.of_player(conn, player_id, None, daily=True)
    entries = [event_entrants.find(conn, event.id, player_id) for event in found]
    return [
        summary(event, now) | {"organised": event.organiser_id == player_id, "entry": entry and entry._asdict()}
        for event, entry in zip(found, entries, strict=True)
    ]


def listed(conn: Connection, after: str | None, now: int) -> Json:
    cursor = _CURSOR.fullmatch(after) if after else None
    if after and not cursor:
        raise bad_cursor()
    found = events.listed(conn, (cursor[1] == "1", int(cursor[2]), cursor[3]) if cursor else None, EVENTS_PAGE + 1)
    last = found[EVENTS_PAGE - 1] if len(found) > EVENTS_PAGE else None
    more = last and f"{int(last.status == 'over')}.{last.created_at}.{last.id}"
    return {"events": summaries(conn, found[:EVENTS_PAGE], now), "next": more}


def with_rounds(conn: Connection, event: Event, tally: Tally, viewer: Player | None, number: int, now: int) -> Json:
    """A Swiss or duplicate event, with the tables of one round."""
    people = players.people(conn, [event.organiser_id, *(entrant.player_id for entrant in tally.entrants)])
    viewer_id = viewer and viewer.id
    latest = next((table for table in reversed(tally.tables) if viewer and viewer_id in table.players), None)
    tables = [table for table in tally.tables if table.round == number]
    is_open = secrecy.may_see_round(event, number, latest, now)
    waiting = [people[entrant.player_id].to_dict() for entrant in tally.entrants if entrant.state == "waiting"]
    removed = [people[entrant.player_id].to_dict() for entrant in tally.entrants if entrant.state == "removed"]
    organises = lookup.may_organise(event, viewer)
    return _common(event, people, viewer, now) | {
        "entrants": sum(entrant.state == "in" for entrant in tally.entrants),
        "standings": standings.of_teams(tally, people),
        "next": None,
        "sides": len(lookup.rules_of(event).sides),
        "tables_round": number,
        "tables_left": event.tables_left,
        "next_round_in_ms": event.next_round_at and max(event.next_round_at - now, 0),
        "tables": [_table(table, people, is_open or bool(viewer and viewer_id in table.players)) for table in tables],
        "hands": max((len(table.sheet or ()) for table in tables), default=0) if is_open and shares_decks(event) else 0,
        "waiting": waiting if organises else [],
        "removed": removed if organises else [],
        "you": {
            "state": next((entrant.state for entrant in tally.entrants if entrant.player_id == viewer_id), None),
            "table": _own_table(latest) if latest and latest.round == event.round else None,
        },
    }


def solo(conn: Connection, event: Event, viewer: Player | None, skip: int, now: int) -> Json:
    """A solo event, with one page of its standings."""
    entrant = event_entrants.find(conn, event.id, viewer.id) if viewer else None
    table = event_tables.find(conn, entrant and entrant.table_id)
    ranked = event_entrants.count_ranked(conn, event.id)
    you: Json = {"state": entrant and entrant.state, "table": table and _own_table(table), "result": None}
    if entrant and table and table.scores and table.sheet:
        margin, game, rules = solo_margin(event, table.scores), GAMES[event.game], lookup.rules_of(event)
        you["result"] = {
            "margin": margin,
            "hands": [margins(game, rules, scores)[0] for scores in table.sheet],
            "ranked": entrant.points is not None,
            "place": standings.solo_place(conn, event, margin),
        }
    if event.day:
        you["run"] = daily.run_of_days(conn, viewer.id, date.fromisoformat(event.day)) if viewer else 0
    return _common(event, players.people(conn, [event.organiser_id]), viewer, now) | {
        "par": event.par,
        "entrants": ranked,
        "standings": standings.of_solo(conn, event, skip, STANDINGS_PAGE),
        "next": str(skip + STANDINGS_PAGE) if skip + STANDINGS_PAGE < ranked else None,
        "you": you,
    }


def _common(event: Event, people: Mapping[str, Person], viewer: Player | None, now: int) -> Json:
    numbers = range(1, event.rounds + 1) if shares_decks(event) else ()
    return summary(event, now) | {
        "organiser": people[event.organiser_id].to_dict() if event.organiser_id else None,
        "may_organise": lookup.may_organise(event, viewer),
        "team_size": lookup.team_size(event),
        "commitments": [round_shuffle(event, number).commitment for number in numbers],
        "next_event": event.next_id,
        "revision": event.revision,
    }


def _own_table(table: EventTable) -> Json:
    return {"id": table.table_id, "number": table.number, "state": table.state}


def _table(table: EventTable, people: Mapping[str, Person], is_open: bool) -> Json:
    return {
        "id": table.table_id if is_open else None,
        "number": table.number,
        "state": table.state,
        "seats": [player and people[player].to_dict() for player in table.players],
        "scores": table.scores,
    }
