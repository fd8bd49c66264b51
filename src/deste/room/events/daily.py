"""The daily deal: a solo event for each game and day, made when someone first asks for it."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from deste.errors import InvalidInput
from deste.games import game_named
from deste.room.context import Context
from deste.room.events import lookup
from deste.room.events.request import EventRequest, new_event
from deste.room.events.results import rank_solo
from deste.room.settings import Settings
from deste.store import event_entrants, events
from deste.store.database import Connection
from deste.store.events import Event

#: A day that nobody asked for at the time can still be dealt for this long.
DAYS_BACK = 30
ONE_DAY = timedelta(days=1)


def today(settings: Settings, now: int) -> date:
    return datetime.fromtimestamp(now / 1000, ZoneInfo(settings.time_zone)).date()


async def daily_deal(context: Context, game: str, day: date | None = None) -> Event:
    """Today's, unless a day is given."""
    settings, now = await context.settings.fresh(), context.heartbeat.now()
    current = today(settings, now)
    event = await _of_day(context, game, day or current, current, settings)
    # After the room has moved to a time zone further west, today's deal may have closed already.
    while day is None and event.is_over(now):
        current += ONE_DAY
        event = await _of_day(context, game, current, current, settings)
    return event


async def _of_day(context: Context, game: str, day: date, current: date, settings: Settings) -> Event:
    rules = game_named(game).daily_rules
    if event := await context.database.look_up(events.of_day, game, day.isoformat()):
        return event
    if not 0 <= (current - day).days <= DAYS_BACK:
        raise InvalidInput("no_such_day", "Choose today or one of the {days} days before it.", days=DAYS_BACK)
    now = context.heartbeat.now()
    midnight = int(datetime.combine(day + ONE_DAY, time(), ZoneInfo(settings.time_zone)).timestamp() * 1000)
    made = new_event(EventRequest("daily", game, "solo", rules, listed=False), None, settings, now)
    made = made._replace(name=None, day=day.isoformat(), closes_at=midnight, ends_at=midnight)

    def add(conn: Connection) -> Event:
        events.add(conn, made)
        return events.of_day(conn, game, day.isoformat()) or made

    return await context.database.write(add)


def run_of_days(conn: Connection, player_id: str, last: date) -> int:
    """The days in a row on which they finished a daily deal in time, up to `last` or the day before it."""
    played = set(map(date.fromisoformat, event_entrants.days_played(conn, player_id)))
    day, run = last if last in played else last - ONE_DAY, 0
    while day in played:
        day, run = day - ONE_DAY, run + 1
    return run


async def rank_new_account(context: Context, player_id: str) -> None:
    """A guest who signs up before the day is out is ranked with the result that they have."""

    def rank(conn: Connection, event_id: str, table_id: str) -> None:
        if not (event := lookup.locked(conn, event_id)).is_over(context.heartbeat.now()):
            rank_solo(conn, event, table_id)

    for event_id, table_id in await context.database.look_up(event_entrants.unranked_today, player_id):
        await context.database.write(rank, event_id, table_id)
