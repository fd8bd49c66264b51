"""Entering an event, finding a partner and withdrawing, and the organiser's say in who takes part."""

from deste.errors import Refusal
from deste.room.accounts.errors import guests_not_allowed
from deste.room.accounts.standing import still_here
from deste.room.context import Context
from deste.room.events import lookup
from deste.room.settings import Settings
from deste.runtime import limits
from deste.runtime.ids import is_id, new_id
from deste.store import event_entrants, events, players
from deste.store.database import Connection
from deste.store.event_entrants import Entrant, State
from deste.store.events import Event
from deste.store.players import Player
from deste.tables.arranged import no_programs
from deste.tables.commands import Leave

#: In a Swiss or duplicate event. A solo event has no limit.
MAX_ENTRANTS = 500


def check_may_enter(event: Event, player: Player, settings: Settings, now: int) -> None:
    """The one place that decides who may enter. A past daily deal stays open, unranked."""
    if event.is_over(now) and not event.day:
        raise lookup.event_over()
    if player.guest and not settings.takes_guests:
        raise guests_not_allowed()
    if player.bot and not event.allow_programs:
        raise no_programs()


def entered(conn: Connection, event: Event, player: Player, settings: Settings, now: int) -> Entrant:
    """The player's entry, which is made or renewed if need be. The caller holds the event's lock."""
    check_may_enter(event, still_here(conn, player.id), settings, now)
    entrant = event_entrants.find(conn, event.id, player.id)
    if entrant is None:
        _check_has_room(conn, event)
        state: State = "in" if event.late_entry or not event.round or event.format == "solo" else "waiting"
        entrant = Entrant(event.id, player.id, new_id(), state, now)
        event_entrants.add(conn, entrant)
    elif entrant.state == "removed":
        raise Refusal("removed_from_event", "The organiser has removed you from this event.")
    elif entrant.state == "withdrawn":
        event_entrants.change(conn, entrant := entrant._replace(state="in"), state="in")
    return entrant


async def enter(context: Context, player: Player, event_id: str, partner_id: str | None = None) -> State:
    settings = await context.settings.fresh()
    context.limits.spend(limits.EVENT_ENTRIES, player.id)

    def add(conn: Connection) -> State:
        event = lookup.locked(conn, event_id)
        entrant = entered(conn, event, player, settings, context.heartbeat.now())
        if partner_id is not None:
            _join_partner(conn, event, entrant, partner_id)
        events.change(conn, event_id)
        return entrant.state

    return await context.database.write(add)


async def withdraw(context: Context, player: Player, event_id: str) -> None:
    """Results so far stay in the standings. The clock plays out a match that has been dealt, and that counts too."""
    context.limits.spend(limits.EVENT_ENTRIES, player.id)

    def save(conn: Connection) -> Entrant | None:
        if lookup.locked(conn, event_id).is_over(context.heartbeat.now()):
            raise lookup.event_over()
        entrant = event_entrants.find(conn, event_id, player.id)
        if entrant and entrant.state != "removed":
            if entrant.table_id:
                event_entrants.change(conn, entrant, state="withdrawn")
            else:
                event_entrants.drop(conn, entrant)
            events.change(conn, event_id)
        return entrant

    await _leave_table(context, await context.database.write(save))


async def remove(context: Context, organiser: Player, event_id: str, player_id: str) -> None:
    """Like a withdrawal that only the organiser can undo. In a solo event it also takes the result out, for good."""

    def save(conn: Connection) -> Entrant:
        _, entrant = _managed(conn, organiser, "remove_entrant", event_id, player_id, context.heartbeat.now())
        team = entrant.team if entrant.table_id else new_id()
        event_entrants.change(conn, entrant, state="removed", team=team, points=None)
        return entrant

    await _leave_table(context, await context.database.write(save))


async def admit(context: Context, organiser: Player, event_id: str, player_id: str) -> None:
    """Let in a latecomer, or someone who was removed, from the next round on."""

    def save(conn: Connection) -> None:
        event, entrant = _managed(conn, organiser, "admit_entrant", event_id, player_id, context.heartbeat.now())
        if entrant.state == "removed":
            _check_has_room(conn, event)
        if entrant.state != "withdrawn":
            event_entrants.change(conn, entrant, state="in")

    await context.database.write(save)


def _managed(
    conn: Connection, organiser: Player, action: str, event_id: str, player_id: str, now: int
) -> tuple[Event, Entrant]:
    event = lookup.locked(conn, event_id)
    lookup.check_organiser(event, organiser)
    if event.is_over(now):
        raise lookup.event_over()
    entrant = event_entrants.find(conn, event_id, player_id) if is_id(player_id) else None
    if entrant is None:
        raise Refusal("entrant_not_found", "That player has not entered this event.")
    events.change(conn, event_id)
    lookup.log_if_staff(conn, event, organiser, action, player_id)
    return event, entrant


def _check_has_room(conn: Connection, event: Event) -> None:
    if event.format != "solo" and event_entrants.counts(conn, [event.id])[event.id] >= MAX_ENTRANTS:
        raise Refusal(
            "event_full",
            "This event is full. A Swiss or duplicate event takes {most} entrants; only a solo one has no limit.",
            most=MAX_ENTRANTS,
        )


def _join_partner(conn: Connection, event: Event, entrant: Entrant, partner_id: str) -> None:
    if lookup.team_size(event) == 1:
        raise Refusal("partner_unavailable", "This event is not played in pairs.")
    everyone = event_entrants.of_event(conn, event.id)
    partner = next((other for other in everyone if other.player_id == partner_id and other.state == "in"), None)
    if partner and partner.team == entrant.team:
        return
    teams = [other.team for other in everyone]
    if (
        partner is None
        or teams.count(partner.team) > 1
        or players.is_blocked_by_any(conn, entrant.player_id, [partner_id])
    ):
        raise Refusal("partner_unavailable", "That player is not looking for a partner.")
    if entrant.table_id or teams.count(entrant.team) > 1:
        raise Refusal("partner_unavailable", "You already have a partner, or have played without one.")
    event_entrants.change(conn, entrant, team=partner.team)


async def _leave_table(context: Context, entrant: Entrant | None) -> None:
    if entrant and entrant.table_id:
        live = await context.registry.get(entrant.table_id)
        if live.table.seat_of(entrant.player_id) is not None:
            await context.commits.submit(live, Leave(), entrant.player_id)
