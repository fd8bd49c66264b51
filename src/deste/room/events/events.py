"""Reading events, with the little that a server keeps in memory for that."""

from deste.games.base import Json
from deste.room.context import Context
from deste.room.events import daily, describe, rounds, standings
from deste.room.events.par import Par
from deste.room.events.tally import Tallies
from deste.store import events, players
from deste.store.events import Event
from deste.store.players import Player

_DUE_SECONDS = 1
_ALL_ROWS = 2**31 - 1


class Events:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database
        self._tallies = Tallies(context.database)
        self.par = Par(context)
        context.heartbeat.on_player_changed.append(
            lambda player_id: context.tasks.spawn(daily.rank_new_account(context, player_id))
        )

    def start(self) -> None:
        self._context.tasks.repeat(_DUE_SECONDS, lambda: rounds.do_what_is_due(self._context))

    async def listed(self, after: str | None = None) -> Json:
        return await self._database.read(describe.listed, after, self._context.heartbeat.now())

    async def of_player(self, player: Player) -> list[Json]:
        """The latest that they organise or have entered, daily deals apart."""
        found = await self._database.read(events.of_player, player.id, describe.EVENTS_PAGE, daily=False)
        return await self._database.read(describe.summaries, found, self._context.heartbeat.now())

    async def describe(self, event: Event, viewer: Player | None, number: int | None = None, skip: int = 0) -> Json:
        """`number` is the round whose tables are wanted, and `skip` pages a solo event's standings."""
        now = self._context.heartbeat.now()
        if event.format == "solo":
            return await self._database.read(describe.solo, event, viewer, skip, now)
        tally = await self._tallies.of(event)
        return await self._database.read(describe.with_rounds, event, tally, viewer, number or event.round, now)

    async def all_standings(self, event: Event) -> list[Json]:
        if event.format == "solo":
            return await self._database.read(standings.of_solo, event, 0, _ALL_ROWS)
        tally = await self._tallies.of(event)
        people = await self._database.read(players.people, [entrant.player_id for entrant in tally.entrants])
        return standings.of_teams(tally, people)
