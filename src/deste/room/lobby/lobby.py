"""Opening tables, sitting down at them, and the lists of those that are open."""

import re
from functools import partial

from msgspec.structs import replace

from deste.errors import InvalidInput, Refusal
from deste.games import game_named
from deste.games.base import Json
from deste.room import access
from deste.room.accounts import standing
from deste.room.accounts.errors import guests_not_allowed
from deste.room.context import Context
from deste.room.lobby import seating
from deste.room.lobby.listing import LOBBY_MS, listing, listings, row_of
from deste.runtime import limits
from deste.runtime.ids import ID_PATTERN, new_id
from deste.store import tables
from deste.store.database import Connection
from deste.store.players import Player
from deste.store.tables import TableRow
from deste.tables import commands, opening
from deste.tables.decide import check_over, own_seat
from deste.tables.entries import Occupant
from deste.tables.opening import TableRequest
from deste.tables.state import Table

PAGE = 50
_CURSOR = re.compile(rf"([a-z]+)\.([0-9]{{1,15}})\.({ID_PATTERN})")
_STATUSES = {None: tables.UNFINISHED, "waiting": ("waiting",), "playing": ("playing", "drawing")}


def bad_cursor() -> InvalidInput:
    return InvalidInput("invalid_cursor", "To page on, send the last page's next value unchanged.")


class Lobby:
    def __init__(self, context: Context) -> None:
        self._context = context

    async def open(self, player: Player, request: TableRequest, address: str) -> str:
        context = self._context
        await self.check_may_play(player)
        if request.turn_seconds is None:
            request = request._replace(turn_seconds=context.settings.current.turn_seconds)
        entry = opening.opening(request, player.id, player.guest, context.commits.points, context.heartbeat.now())
        context.limits.spend(limits.TABLES, player.id)
        context.limits.spend(limits.TABLES_AT_ADDRESS, address)
        return (await context.registry.open(entry, also=lambda conn: standing.still_here(conn, player.id))).id

    async def join(self, player: Player, table_id: str, seat: int | None) -> int:
        live = await self._context.registry.get(table_id)
        if live.table.seat_of(player.id) is None:
            await self.check_may_play(player)

        def check(conn: Connection) -> None:
            # `live.table` is still the position before this entry. Someone who is here already only changes seats.
            there = [*live.table.players, *filter(None, [live.table.lineup.host])]
            returning = any(player.id in (other.player, other.first) for other in live.table.seats)
            seating.check_may_join(conn, player.id, [] if returning else there)

        await self._context.commits.submit(live, commands.Join(player.id, player.guest, seat), also=check)
        return own_seat(live.table, player.id)

    async def rematch(self, player: Player, table_id: str) -> str:
        """Everyone who asks gets the same new table, made in the transaction that notes it in the old one."""
        context = self._context
        live = await context.registry.get(table_id)
        own_seat(live.table, player.id)
        check_over(live.table)
        if live.table.lineup.rematch is None:
            await self.check_may_play(player)
            context.limits.spend(limits.TABLES, player.id)
            new = new_id()
            entry = opening.rematch(live.table, player.id, context.commits.points, context.heartbeat.now())

            def open_it(conn: Connection) -> None:
                asked = [seat.player for seat in entry.seats if seat.player]
                seated = seating.seatable(conn, player.id, asked, guests=context.settings.current.takes_guests)
                seats = [seat if seat.player in (None, *seated) else Occupant() for seat in entry.seats]
                context.registry.open_within(conn, new, replace(entry, seats=seats))

            await context.commits.submit(live, commands.NoteRematch(new), also=open_it)
        assert live.table.lineup.rematch
        return live.table.lineup.rematch

    async def show_out(self, player_ids: list[str]) -> None:
        """For those whose ban or deletion has just been committed: their sockets close and their seats are given up."""
        for player_id in player_ids:
            self._context.heartbeat.player_changed(player_id)
            await self.leave_all(player_id)

    async def leave_all(self, player_id: str) -> None:
        """Give up their seats, and close the tables at which they set bots to play."""
        seated = await self._context.database.read(tables.unfinished_of, player_id)
        for row in (*seated, *await self._bot_tables_of(player_id)):
            live = await self._context.registry.get(row.id)
            table = live.table
            if table.seat_of(player_id) is not None or (table.bots_alone and table.lineup.host == player_id):
                await self._context.commits.submit(live, commands.Leave(), player_id)

    async def describe(self, viewer: Player | None, table_id: str) -> Json:
        live = await access.table_for(self._context, viewer, table_id, "watch")
        return listing(row_of(live.table), live.people)

    async def tables(self, game: str | None, status: str | None, after: str | None, *, unlisted: bool = False) -> Json:
        """A page of the tables that someone has been at lately."""
        cursor = _CURSOR.fullmatch(after) if after else None
        if after and not cursor:
            raise bad_cursor()
        query = partial(
            tables.unfinished,
            listed=(False, True) if unlisted else (True,),
            statuses=_STATUSES[status],
            game=game and game_named(game).name,
            active_since=self._context.heartbeat.now() - LOBBY_MS,
            after=(cursor[1], int(cursor[2]), cursor[3]) if cursor else None,
            limit=PAGE + 1,
        )
        found = await self._context.database.read(lambda conn: listings(conn, query(conn)))
        more = "{status}.{created_at}.{id}".format_map(found[PAGE - 1]) if len(found) > PAGE else None
        return {"tables": found[:PAGE], "next": more}

    async def tables_of(self, player: Player) -> list[Json]:
        found = await self._context.database.read(
            lambda conn: listings(conn, tables.unfinished_of(conn, player.id, PAGE))
        )
        return [
            table for table in found if any(seat.get("id") == player.id and not seat["left"] for seat in table["seats"])
        ]

    async def _bot_tables_of(self, player_id: str) -> list[TableRow]:
        """With those that an earlier version opened, whose rows do not say whose they are."""
        rows = await self._context.database.read(tables.of_bots_alone)
        return [row for row in rows if row.summary.get("host", player_id) == player_id]

    def check_room_for_bots(self, conn: Connection, table: Table) -> None:
        hosts = [row.summary.get("host") for row in tables.of_bots_alone(conn)] if self._context.limits.enabled else []
        if hosts.count(table.lineup.host) >= limits.BOT_TABLES_OF_PLAYER or len(hosts) >= limits.BOT_TABLES:
            raise Refusal("too_many_tables", "Too many matches between bots are running. Wait for one to end.")

    async def check_may_play(self, player: Player) -> None:
        if not (await self._context.settings.fresh()).takes_guests and player.guest:
            raise guests_not_allowed()
