"""Leaderboards, profiles, match histories, and a player's own data."""

import re
from collections.abc import Sequence

from deste.cards import RANKS
from deste.games.base import Json
from deste.room import access
from deste.room.accounts.accounts import Accounts
from deste.room.accounts.errors import no_such_player
from deste.room.analysis import progress
from deste.room.context import Context
from deste.room.events import describe
from deste.room.lobby.listing import listings
from deste.room.lobby.lobby import bad_cursor
from deste.room.lobby.quick_match import unknown_pool
from deste.room.results import ratings
from deste.room.results.rating_model import START
from deste.runtime.ids import ID_PATTERN
from deste.store import moderation, players, results, tables, visits
from deste.store.database import Connection
from deste.store.players import Player

PAGE = 20
LEADERS = 100
CHART_POINTS = 200
_CURSOR = re.compile(rf"([0-9]{{1,15}})\.({ID_PATTERN})")


class Profiles:
    def __init__(self, context: Context, accounts: Accounts) -> None:
        self._context = context
        self._database = context.database
        self._accounts = accounts

    async def leaderboard(self, pool: str, *, bots: bool = False) -> list[Json]:
        if pool not in ratings.POOLS:
            raise unknown_pool(pool)
        leaders = await self._database.read(results.leaders, pool, LEADERS, bots=bots)
        return [
            {"rank": rank, "name": name, "rating": results.shown_rating(mu), "matches": matches}
            for rank, (name, mu, matches) in enumerate(leaders, 1)
        ]

    async def account(self, name: str) -> Player:
        player = await self._accounts.find_account(name)
        if player is None:
            raise no_such_player()
        return player

    async def profile(self, name: str, viewer: Player | None) -> Json:
        player = await self.account(name)
        return await self._database.read(_profile, player) | await self.matches(player, viewer, None)

    async def matches(self, player: Player, viewer: Player | None, before: str | None) -> Json:
        cursor = _CURSOR.fullmatch(before) if before else None
        if before and not cursor:
            raise bad_cursor()
        after = (int(cursor[1]), cursor[2]) if cursor else None
        rows = await self._database.read(tables.finished_of, player.id, after, PAGE + 1)
        matches, more = await self._describe(rows[:PAGE], player, viewer), None
        if len(rows) > PAGE:
            # An unlisted table's id is its link, so the cursor names none: it only breaks ties within a millisecond.
            more = f"{matches[-1]['finished_at']}.{matches[-1]['id'] or '0' * len(rows[0].id)}"
        return {"matches": matches, "next": more}

    async def export(self, player: Player) -> Json:
        def gather(conn: Connection) -> Json:
            return _profile(conn, player) | {
                "guest": player.guest,
                "muted": player.muted,
                "unfinished": listings(conn, tables.unfinished_of(conn, player.id)),
                "chat": moderation.chat_by(conn, player.id),
                "events": describe.of_player(conn, player.id, self._context.heartbeat.now()),
                "blocked": players.blocked_by(conn, player.id),
                "followed": visits.followed_by(conn, player.id),
                "hidden": visits.is_hidden(conn, player.id),
                "reports": moderation.reports_by(conn, player.id),
                **progress.for_download(conn, player.id),
            }

        finished = await self._database.read(tables.finished_of, player.id, None, None)
        return await self._database.read(gather) | {"matches": await self._describe(finished, player, player)}

    async def _describe(self, rows: Sequence[tables.TableRow], player: Player, viewer: Player | None) -> list[Json]:
        """The player's finished matches, with the ids of those that the viewer may open."""
        ids = [None if await access.refusal_to_see(self._context, viewer, row, "list") else row.id for row in rows]
        matches = await self._database.read(_matches, rows, player)
        return [{"id": table_id, **match} for table_id, match in zip(ids, matches, strict=True)]


def _profile(conn: Connection, player: Player) -> Json:
    played = results.ratings_of(conn, player.id)
    every_pool = dict.fromkeys(ratings.POOLS, START) | played
    stats = results.stats_of(conn, player.id)
    return {
        "id": player.id,
        "name": player.name,
        "bot": player.bot,
        "owner": players.people(conn, [player.owner_id])[player.owner_id].to_dict() if player.owner_id else None,
        "created_at": player.created_at,
        "ratings": {
            pool: {"rating": results.shown_rating(mu), "matches": count, "provisional": provisional}
            for pool, (mu, _, count, provisional) in every_pool.items()
        },
        "abandoned": sum(totals.get("abandoned", 0) for totals in stats.values()),
        "stats": {
            game: totals | {"expected": round(totals.get("cards", 0) / len(RANKS), 1)} for game, totals in stats.items()
        },
        "charts": {pool: tables.rating_history(conn, player.id, pool, CHART_POINTS) for pool in played},
    }


def _matches(conn: Connection, rows: Sequence[tables.TableRow], player: Player) -> list[Json]:
    matches = []
    for row, table in zip(rows, listings(conn, rows), strict=True):
        outcome, ids = row.outcome, [seat.get("first", seat).get("id") for seat in table["seats"]]
        assert outcome
        seat = ids.index(player.id)
        rating = outcome["ratings"] and outcome["ratings"][seat]
        results_by_seat = zip(table["seats"], outcome["scores"], outcome["places"], strict=True)
        matches.append(
            {
                **{key: table[key] for key in ("game", "pool", "rated", "listed", "rules")},
                "finished_at": outcome["finished_at"],
                "mars": outcome["mars"],
                "void": outcome.get("void", False),
                "seat": seat,
                "place": outcome["places"][seat],
                "rating_change": rating and rating["after"] - rating["before"],
                "seats": [who | {"score": score, "place": place} for who, score, place in results_by_seat],
            }
        )
    return matches
