"""Finding an event, and the refusals that several of its parts share."""

from deste.errors import Refusal
from deste.games import GAMES
from deste.games.base import Rules
from deste.room.context import Context
from deste.runtime.ids import is_id
from deste.store import events, moderation
from deste.store.database import Connection
from deste.store.events import Event
from deste.store.players import Player


def no_such_event() -> Refusal:
    return Refusal("event_not_found", "There is no such event.")


def event_over() -> Refusal:
    return Refusal("event_over", "This event is over.")


async def find(context: Context, event_id: str) -> Event:
    event = await context.database.look_up(events.find, event_id) if is_id(event_id) else None
    if event is None:
        raise no_such_event()
    return event


def locked(conn: Connection, event_id: str) -> Event:
    event = events.find(conn, event_id, lock=True) if is_id(event_id) else None
    if event is None:
        raise no_such_event()
    return event


def rules_of(event: Event) -> Rules:
    return GAMES[event.game].parse_rules(event.rules)


def team_size(event: Event) -> int:
    return 1 if event.format == "solo" else len(rules_of(event).sides[0])


def may_organise(event: Event, player: Player | None) -> bool:
    """An administrator or a moderator may stand in for any organiser."""
    return player is not None and (player.id == event.organiser_id or player.staff)


def check_organiser(event: Event, player: Player) -> None:
    if not may_organise(event, player):
        raise Refusal("not_organiser", "Only the event's organiser can do that.")


def log_if_staff(conn: Connection, event: Event, player: Player, action: str, entrant_id: str | None = None) -> None:
    """For each use of an organiser's power. It is logged if the staff are standing in."""
    if player.id != event.organiser_id:
        moderation.audit(conn, player.id, action, entrant_id or event.organiser_id, {"event_id": event.id})
