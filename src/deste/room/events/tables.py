"""Opening an event's tables, with their seats and their decks."""

import hmac
from collections.abc import Sequence

from deste.errors import Refusal
from deste.room.context import Context
from deste.room.events import entering, lookup
from deste.runtime import limits
from deste.runtime.ids import new_id
from deste.shuffle import Shuffle
from deste.store import event_entrants, event_tables, events
from deste.store.database import Connection
from deste.store.event_tables import EventTable
from deste.store.events import Event
from deste.store.players import Player
from deste.tables.arranged import Arranged
from deste.tables.entries import LOG_VERSION, Occupant, Opened

#: How long a round's tables wait for their players before the clock plays for the absent.
GATHER_MS = 45_000


def shares_decks(event: Event) -> bool:
    return event.format != "swiss"


def round_shuffle(event: Event, number: int) -> Shuffle:
    """Knowing one round's secret tells nothing of another's."""
    return Shuffle(hmac.digest(bytes.fromhex(event.secret), f"round {number}".encode(), "sha256"))


def open_tables(context: Context, conn: Connection, event: Event, tables: Sequence[EventTable], now: int) -> None:
    solo = event.format == "solo"
    arranged = Arranged(
        owner=event.id,
        shared_decks=shares_decks(event),
        starts_by=None if solo else now + GATHER_MS,
        pauses=solo,
        public=event.listed or event.day is not None,
        allow_programs=event.allow_programs,
    )
    for table in tables:
        shuffle = round_shuffle(event, table.round) if shares_decks(event) else Shuffle.unpredictable()
        entry = Opened(
            version=LOG_VERSION,
            at=now,
            game=event.game,
            rules=event.rules,
            revision=0,
            seats=[Occupant(player) if player else Occupant(level=event.bots) for player in table.players],
            host="",
            turn_seconds=event.turn_seconds,
            pace=event.pace if any(table.players) else "instant",
            rated=False,
            listed=False,
            seat_draw=False,
            is_rematch=False,
            secret=shuffle.secret.hex(),
            arranged=arranged,
        )
        context.registry.open_within(conn, table.table_id, entry)
    event_tables.add(conn, tables)


async def table_of(context: Context, player: Player, event: Event) -> EventTable:
    """The player's table in the current round. In a solo event the first call enters them and makes it."""
    if table := await context.database.look_up(_current_table, event, player, context.heartbeat.now()):
        return table
    if event.format != "solo":
        raise Refusal("no_table", "You have no table in this round.")
    settings = await context.settings.fresh()
    context.limits.spend(limits.TABLES, player.id)

    def open_solo(conn: Connection) -> EventTable:
        current, now = lookup.locked(conn, event.id), context.heartbeat.now()
        if table := _current_table(conn, current, player, now):
            return table
        entrant = entering.entered(conn, current, player, settings, now)
        rules = lookup.rules_of(event)
        teams, players = _first_of(entrant.team, len(rules.sides)), _first_of(player.id, rules.players)
        table = EventTable(new_id(), event.id, 1, 1, teams, players)
        open_tables(context, conn, event, [table], now)
        event_entrants.change(conn, entrant, table_id=table.table_id)
        if current.status == "open":
            events.change(conn, event.id, status="playing", round=1)
        return table

    return await context.database.write(open_solo)


def _current_table(conn: Connection, event: Event, player: Player, now: int) -> EventTable | None:
    entrant = event_entrants.find(conn, event.id, player.id)
    table = event_tables.find(conn, entrant and entrant.table_id)
    # A past daily deal stays playable, so a table of it that expired is replaced.
    if table is None or table.round < event.round or (table.state == "void" and event.day and event.is_over(now)):
        return None
    return table


def _first_of(item: str, length: int) -> list[str | None]:
    return [item, *[None] * (length - 1)]
