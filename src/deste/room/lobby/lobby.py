"""Opening tables, sitting down at them, and the lists of those that are open."""

import re
from collections.abc import Sequence
from functools import partial

from deste.errors import InvalidInput
from deste.games import game_named
from deste.games.base import Json, check_turn
from deste.live import bot_moves as brains
from deste.live.registry import Registry
from deste.room.accounts.errors import Refusal, guests_not_allowed
from deste.room.context import Context
from deste.room.results import finish as projection
from deste.runtime import limits
from deste.runtime.ids import ID_PATTERN, new_id
from deste.runtime.limits import Limits
from deste.store import log, players, tables
from deste.store.database import Connection
from deste.store.players import Player
from deste.tables import commands, opening
from deste.tables.opening import TableRequest
from deste.tables.state import Entry, Table

PAGE = 50
_CURSOR = re.compile(rf"([a-z]+)\.([0-9]{{1,15}})\.({ID_PATTERN})")
_STATUSES = {None: tables.UNFINISHED, "waiting": ("waiting",), "playing": ("playing", "drawing")}


def bad_cursor() -> InvalidInput:
    return InvalidInput("invalid_cursor", "To page on, send the last page's next value unchanged.")


def listings(conn: Connection, rows: Sequence[tables.TableRow]) -> list[Json]:
    people = players.people(conn, tables.player_ids(rows))
    return [projection.listing(row, people) for row in rows]


class Lobby:
    def __init__(self, context: Context, registry: Registry, rate_limits: Limits) -> None:
        self._context = context
        self._registry = registry
        self._limits = rate_limits

    async def open(self, player: Player, request: TableRequest, address: str) -> str:
        pulse = self._context.pulse
        await self.check_may_play(player)
        entry = opening.opening(request, player.id, player.guest, pulse.settings, pulse.now())
        self._limits.spend(limits.TABLES, player.id)
        self._limits.spend(limits.TABLES_AT_ADDRESS, address)
        await self._context.headroom.wait()
        table_id = new_id()
        await self._registry.open(table_id, entry | {"at": pulse.now()})
        return table_id

    async def join(self, player: Player, table_id: str, seat: int | None) -> int:
        live = await self._registry.get(table_id)
        if live.table.seat_of(player.id) is None:
            await self.check_may_play(player)
        await live.run(lambda table: commands.join(table, player.id, player.guest, seat))
        return commands.own_seat(live.table, player.id)

    async def rematch(self, player: Player, table_id: str) -> str:
        """Everyone who asks gets the same new table, made in the transaction that notes it in the old one."""
        live, pulse = await self._registry.get(table_id), self._context.pulse
        commands.own_seat(live.table, player.id)
        commands.check_over(live.table)
        if live.table.lineup.rematch is None:
            await self.check_may_play(player)
            self._limits.spend(limits.TABLES, player.id)
            await self._context.headroom.wait()
            first = self._registry.first_append(
                new_id(), opening.rematch(live.table, player.id, pulse.settings, pulse.now())
            )
            await live.run(
                lambda table: None if table.lineup.rematch else {"t": "rematch", "table": first.table_id},
                lambda conn: log.append_within(conn, [first]),
            )
        assert live.table.lineup.rematch
        return live.table.lineup.rematch

    async def hint(self, player: Player, table_id: str) -> Json:
        table = (await self._registry.get(table_id)).table
        seat = commands.own_seat(table, player.id)
        if not table.allows_hints:
            raise Refusal("no_hints", "Hints are only for matches against the computer alone.")
        commands.check_playing(table)
        assert table.match
        check_turn(seat, table.match.to_act)
        self._limits.spend(limits.EXPERT_JOBS, player.id)
        return {"action": await brains.hint(self._context.workers, table.match.view(seat)), "turn": table.turns[seat]}

    async def leave_all(self, player_id: str) -> None:
        def leave(table: Table) -> Entry | None:
            return None if table.seat_of(player_id) is None else commands.leave(table, player_id)

        for row in await self._context.database.read(tables.unfinished_of, player_id):
            await (await self._registry.get(row.id)).run(leave)

    async def describe(self, table_id: str) -> Json:
        live = await self._registry.get(table_id)
        return projection.listing(projection.row_of(live.table), live.stage.people)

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
            active_since=self._context.pulse.now() - projection.LOBBY_MS,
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

    async def check_may_play(self, player: Player) -> None:
        if not (await self._context.pulse.fresh_settings()).allow_guests and player.guest:
            raise guests_not_allowed()
