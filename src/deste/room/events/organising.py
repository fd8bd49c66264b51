"""Making an event, changing it, ending it and running it again."""

from deste.errors import Refusal
from deste.games import GAMES
from deste.room.accounts.standing import still_here
from deste.room.context import Context
from deste.room.events import lookup
from deste.room.events.request import WEEK_MS, EventRequest, new_event
from deste.room.events.results import next_round_time
from deste.room.settings import Settings
from deste.runtime import limits
from deste.store import events
from deste.store.database import Connection
from deste.store.events import Event
from deste.store.players import Player

MOST_UNFINISHED = 20


def refusal_to_organise(player: Player, settings: Settings) -> Refusal | None:
    if player.guest:
        return Refusal("account_required", "Events are organised from an account. Sign up to make one.")
    if settings.only_admins_organise and not player.admin:
        return Refusal("organisers_restricted", "In this room only administrators can make events.")
    return None


async def create(context: Context, player: Player, request: EventRequest) -> Event:
    event = await _checked_event(context, player, request)
    await context.database.write(_add, event, context.limits.enabled)
    return event


async def run_again(context: Context, player: Player, event_id: str) -> str:
    """The same event with new decks and no entrants, closing whole weeks later. A second call gives the same one."""
    old = await lookup.find(context, event_id)
    lookup.check_organiser(old, player)
    if old.day:
        raise Refusal("not_organiser", "The room makes the daily deal by itself.")
    if old.next_id:
        return old.next_id
    new = await _checked_event(context, player, _repeated(old, context.heartbeat.now()))

    def add(conn: Connection) -> str:
        if next_id := lookup.locked(conn, event_id).next_id:
            return next_id
        _add(conn, new, context.limits.enabled)
        events.change(conn, event_id, next_id=new.id)
        lookup.log_if_staff(conn, old, player, "repeat_event")
        return new.id

    return await context.database.write(add)


async def change(context: Context, player: Player, event_id: str, switches: dict[str, bool]) -> None:
    """Set `auto_rounds` or `late_entry`."""

    def save(conn: Connection) -> None:
        event, now = lookup.locked(conn, event_id), context.heartbeat.now()
        lookup.check_organiser(event, player)
        if event.is_over(now):
            raise lookup.event_over()
        auto_rounds = switches.get("auto_rounds", event.auto_rounds)
        at = next_round_time(event._replace(auto_rounds=auto_rounds), now)
        events.change(conn, event_id, next_round_at=at and (event.next_round_at or at), **switches)
        lookup.log_if_staff(conn, event, player, "change_event")

    await context.database.write(save)


async def close(context: Context, player: Player, event_id: str) -> None:
    """Tables that are still playing may finish, but no longer count. An event that the staff close leaves the list."""

    def end(conn: Connection) -> None:
        event = lookup.locked(conn, event_id)
        lookup.check_organiser(event, player)
        if event.day:
            raise Refusal("not_organiser", "The room makes the daily deal by itself.")
        if event.status != "over":
            events.change(conn, event_id, status="over", next_round_at=None)
            if player.id != event.organiser_id:
                events.change(conn, event_id, listed=False)
            lookup.log_if_staff(conn, event, player, "close_event")

    await context.database.write(end)


async def _checked_event(context: Context, player: Player, request: EventRequest) -> Event:
    settings = await context.settings.fresh()
    if refusal := refusal_to_organise(player, settings):
        raise refusal
    if player.muted and request.listed:
        raise Refusal("organisers_restricted", "While you are muted, you can make only unlisted events.")
    event = new_event(request, player.id, settings, context.heartbeat.now())
    context.limits.spend(limits.EVENTS, player.id)
    return event


def _add(conn: Connection, event: Event, limited: bool) -> None:
    assert event.organiser_id
    still_here(conn, event.organiser_id)
    if limited and events.count_unfinished(conn, event.organiser_id) >= MOST_UNFINISHED:
        raise Refusal("too_many_events", "You have {most} unfinished events. Close one first.", most=MOST_UNFINISHED)
    events.add(conn, event)


def _repeated(old: Event, now: int) -> EventRequest:
    request = EventRequest(**{field: getattr(old, field) for field in EventRequest._fields})
    rules = {key: value for key, value in old.rules.items() if key not in GAMES[old.game].points}
    closes_at = old.closes_at and old.closes_at + WEEK_MS * (1 + max(now - old.closes_at, 0) // WEEK_MS)
    return request._replace(rules=rules, closes_at=closes_at)
