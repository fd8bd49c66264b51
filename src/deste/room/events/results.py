"""Taking a table's result into its event, in the transaction that ends the table. So it counts exactly once."""

from deste.games import GAMES
from deste.room.events import lookup
from deste.room.events.scoring import margins
from deste.store import event_entrants, event_tables, events, players, results, tables
from deste.store.database import Connection
from deste.store.event_tables import EventTable
from deste.store.events import Event
from deste.tables.state import Table

#: The break before a round that follows by itself.
BREAK_MS = 30_000


def note_end(conn: Connection, table: Table) -> None:
    """Of a table that is over or closed."""
    if table.setup.arranged is None:
        return
    # Before the event's lock, as a finished match has taken it already, or two servers could deadlock.
    results.begin(conn)
    event = lookup.locked(conn, table.setup.arranged.owner)
    in_time = not event.is_over(table.at)
    if table.match and table.status == "over":
        scores = list(table.match.scores)
        sheet = table.match.view(None).public_part().get("sheet", [scores])
        event_tables.change(conn, table.setup.id, state="counted" if in_time else "late", scores=scores, sheet=sheet)
    else:
        event_tables.change(conn, table.setup.id, state="void")
    if event.format == "solo":
        rank_solo(conn, event, table.setup.id)
        return
    event = event._replace(tables_left=event.tables_left - 1)
    if not in_time or (not event.tables_left and event.round == event.rounds):
        event = event._replace(status="over")
    next_round_at = next_round_time(event, table.at)
    events.change(conn, event.id, tables_left=event.tables_left, status=event.status, next_round_at=next_round_at)


def next_round_time(event: Event, now: int) -> int | None:
    """The organiser always starts the first round."""
    between_rounds = event.format != "solo" and event.status == "playing" and not event.tables_left
    return now + BREAK_MS if event.auto_rounds and between_rounds else None


def solo_margin(event: Event, scores: list[int]) -> float:
    return margins(GAMES[event.game], lookup.rules_of(event), scores)[0]


def rank_solo(conn: Connection, event: Event, table_id: str | None) -> None:
    """Put a finished solo table into the standings, if it belongs there. A daily deal ranks only people's accounts."""
    table = event_tables.find(conn, table_id)
    if table and table.state == "counted" and table.scores and _is_ranked(conn, event, table):
        entrant = event_entrants.find(conn, event.id, str(table.players[0]))
        if entrant and entrant.state != "removed":
            event_entrants.change(conn, entrant, points=solo_margin(event, table.scores))
    events.change(conn, event.id)


def _is_ranked(conn: Connection, event: Event, table: EventTable) -> bool:
    if not event.day:
        return True
    (person,) = players.people(conn, table.players).values()
    return not (person.guest or person.bot or tables.find(conn, table.table_id).summary["seats"][0]["program"])
