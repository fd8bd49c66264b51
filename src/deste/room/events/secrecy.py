"""Who may see the play of shared decks while someone may still play them for a ranking."""

from deste.errors import Refusal
from deste.room.events.tables import shares_decks
from deste.store import event_entrants, event_tables
from deste.store.database import Connection
from deste.store.event_tables import EventTable
from deste.store.events import Event
from deste.store.players import Player


def event_in_progress() -> Refusal:
    return Refusal("event_in_progress", "Others may still play these cards in the event. This opens when they cannot.")


def decks_in_use(event: Event, number: int, now: int) -> bool:
    """Whether anyone may still play this round's decks for a ranking."""
    if not shares_decks(event) or event.is_over(now):
        return False
    return event.format == "solo" or number > event.round or (number == event.round and event.tables_left > 0)


def latest_table(conn: Connection, event: Event, viewer: Player | None) -> EventTable | None:
    entrant = viewer and event_entrants.find(conn, event.id, viewer.id)
    return event_tables.find(conn, entrant.table_id) if entrant else None


def may_see_round(event: Event, number: int, latest: EventTable | None, now: int) -> bool:
    """`latest` is the viewer's latest table. Being the organiser or an administrator makes no difference."""
    finished = latest is not None and latest.round == number and latest.scores is not None
    return finished or not decks_in_use(event, number, now)
