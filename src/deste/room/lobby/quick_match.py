"""Quick match. Seekers ask again every second or two, and any server's asking can seat them."""

from collections.abc import Sequence
from functools import partial

from deste.errors import InvalidInput, Refusal, quote
from deste.games import GAMES
from deste.games.base import Json
from deste.room.accounts import standing
from deste.room.context import Context
from deste.room.results import ratings
from deste.room.results.rating_model import START
from deste.runtime import limits
from deste.runtime.ids import new_id
from deste.store import players, results, seeks
from deste.store.database import Connection
from deste.store.players import Player
from deste.store.seeks import Seek
from deste.tables import commands
from deste.tables.entries import Occupant
from deste.tables.opening import TableRequest, opening

OFFER_BOTS_MS = 15_000
#: A seeker who has not asked for this long has gone.
GONE_MS = 5000
#: How long a table that was found waits to be collected.
COLLECT_MS = 20_000
_NEAR, _WIDER_A_SECOND = 100, 20
_CANDIDATES = 40


def pick_group(
    seek: Seek, nearest: Sequence[Seek], blocks: set[frozenset[str]], size: int, now: int
) -> list[Seek] | None:
    """Who sits together, if enough can. The rating gap allowed grows as people wait."""

    def suit(one: Seek, other: Seek) -> bool:
        reach = _NEAR + _WIDER_A_SECOND * (now - min(one.since, other.since)) / 1000
        return abs(one.rating - other.rating) <= reach and frozenset((one.player_id, other.player_id)) not in blocks

    group = [seek]
    for candidate in nearest:
        if all(suit(candidate, member) for member in group):
            group.append(candidate)
            if len(group) == size:
                return group
    return None


class QuickMatch:
    def __init__(self, context: Context) -> None:
        self._context = context

    async def seek(self, player: Player, pool: str) -> Json:
        """Accounts meet in rated matches, and guests in unrated ones."""
        if player.bot:
            raise Refusal("people_only", "Quick match is for people. A bot account plays by challenge or by link.")
        for game in GAMES.values():
            if pool in game.pools:
                clock = self._context.settings.current.turn_seconds
                request = TableRequest(game.name, dict(game.pools[pool]), turn_seconds=clock, rated=not player.guest)
                if await self._context.database.look_up(seeks.pool_of, player.id) not in (None, pool):
                    await self.cancel(player.id)
                return await self._context.database.write(self._seek, player, pool, request)
        raise unknown_pool(pool)

    async def cancel(self, player_id: str) -> None:
        """If they had just been given a table, it is closed, so that nobody waits there for them."""

        def take(conn: Connection) -> str | None:
            seek = seeks.take(conn, player_id)
            return seek.table_id if seek else None

        if table_id := await self._context.database.write(take):
            live = await self._context.registry.get(table_id)
            seat = live.table.seat_of(player_id)
            # They may have found their way to it by themselves.
            if live.table.status == "waiting" and (seat is None or not live.table.seats[seat].ready):
                look_again = partial(seeks.unseat, table_id=table_id)
                await self._context.commits.submit(live, commands.Close("cancelled"), also=look_again)

    async def cancel_for_the_gone(self) -> None:
        """Someone who vanishes as they are matched has cancelled too."""
        seen_before = self._context.heartbeat.now() - COLLECT_MS
        for player_id in await self._context.database.look_up(seeks.uncollected, seen_before):
            await self.cancel(player_id)

    def _seek(self, conn: Connection, player: Player, pool: str, request: TableRequest) -> Json:
        now = self._context.heartbeat.now()
        standing.still_here(conn, player.id)
        earlier = seeks.take(conn, player.id)
        if earlier and not earlier.table_id and now - earlier.seen_at > GONE_MS:
            earlier = None
        if earlier and earlier.table_id:
            return {"status": "matched", "id": earlier.table_id}
        rating = results.shown_rating(results.ratings_of(conn, player.id).get(pool, START).mu)
        seek = Seek(player.id, pool, request.rated, rating, earlier.since if earlier else now, now)
        nearest = seeks.nearest(conn, seek, now - GONE_MS, _CANDIDATES)
        found = players.hold(conn, [other.player_id for other in nearest])
        nearest = [other for other in nearest if other.player_id in found and not found[other.player_id].banned]
        blocks = players.blocks_among(conn, [other.player_id for other in (seek, *nearest)])
        entry = opening(request, player.id, player.guest, self._context.commits.points, now)
        group = pick_group(seek, nearest, blocks, len(entry.seats), now)
        if group is None:
            seeks.add(conn, seek)
            return {"status": "waiting", "waited_ms": now - seek.since, "offer_bots": now - seek.since >= OFFER_BOTS_MS}
        self._context.limits.spend(limits.TABLES, player.id)
        table_id = new_id()
        entry.seats = [Occupant(member.player_id) for member in group]
        self._context.registry.open_within(conn, table_id, entry)
        seeks.seat(conn, [member.player_id for member in group], table_id)
        return {"status": "matched", "id": table_id}


def unknown_pool(pool: str) -> InvalidInput:
    return InvalidInput(
        "unknown_pool",
        "There is no rating {pool}. Choose from: {choices}.",
        pool=quote(pool),
        choices=", ".join(ratings.POOLS),
    )
