"""Leaderboards, profiles, match histories, and a player's own data."""

import re
from collections.abc import Sequence

from deste.cards import RANKS
from deste.games.base import Json
from deste.room.accounts.accounts import Accounts
from deste.room.accounts.errors import no_such_player
from deste.room.lobby.lobby import bad_cursor, listings
from deste.room.lobby.quick_match import unknown_pool
from deste.room.results import ratings
from deste.runtime.ids import ID_PATTERN
from deste.store import moderation, players, results, tables
from deste.store.database import Connection, Database
from deste.store.players import Player

PAGE = 20
LEADERS = 100
CHART_POINTS = 200
_CURSOR = re.compile(rf"([0-9]{{1,15}})\.({ID_PATTERN})")


class Profiles:
    def __init__(self, database: Database, accounts: Accounts) -> None:
        self._database = database
        self._accounts = accounts

    async def leaderboard(self, pool: str) -> list[Json]:
        if pool not in ratings.POOLS:
            raise unknown_pool(pool)
        leaders = await self._database.read(results.leaders, pool, LEADERS)
        return [
            {"rank": rank, "name": name, "rating": ratings.shown(mu), "matches": matches}
            for rank, (name, mu, matches) in enumerate(leaders, 1)
        ]

    async def account(self, name: str) -> Player:
        player = await self._accounts.find_account(name)
        if player is None:
            raise no_such_player()
        return player

    async def profile(self, name: str, viewer: Player | None) -> Json:
        player = await self.account(name)
        return await self._database.read(lambda conn: _profile(conn, player) | _history(conn, player, viewer, None))

    async def matches(self, player: Player, viewer: Player | None, before: str | None) -> Json:
        cursor = _CURSOR.fullmatch(before) if before else None
        if before and not cursor:
            raise bad_cursor()
        return await self._database.read(_history, player, viewer, (int(cursor[1]), cursor[2]) if cursor else None)

    async def export(self, player: Player) -> Json:
        def gather(conn: Connection) -> Json:
            return _profile(conn, player) | {
                "guest": player.guest,
                "muted": player.muted,
                "matches": _matches(conn, tables.finished_of(conn, player.id, None, None), player, player),
                "unfinished": listings(conn, tables.unfinished_of(conn, player.id)),
                "chat": moderation.chat_by(conn, player.id),
                "blocked": players.blocked_by(conn, player.id),
                "reports": moderation.reports_by(conn, player.id),
            }

        return await self._database.read(gather)


def _profile(conn: Connection, player: Player) -> Json:
    played = results.ratings_of(conn, player.id)
    every_pool = dict.fromkeys(ratings.POOLS, ratings.START) | played
    stats = results.stats_of(conn, player.id)
    return {
        "id": player.id,
        "name": player.name,
        "created_at": player.created_at,
        "ratings": {
            pool: {"rating": ratings.shown(mu), "matches": count} for pool, (mu, _, count) in every_pool.items()
        },
        "abandoned": sum(totals.get("abandoned", 0) for totals in stats.values()),
        "stats": {
            game: totals | {"expected": round(totals.get("cards", 0) / len(RANKS), 1)} for game, totals in stats.items()
        },
        "charts": {pool: tables.rating_history(conn, player.id, pool, CHART_POINTS) for pool in played},
    }


def _history(conn: Connection, player: Player, viewer: Player | None, before: tuple[int, str] | None) -> Json:
    rows = tables.finished_of(conn, player.id, before, PAGE + 1)
    matches = _matches(conn, rows[:PAGE], player, viewer)
    more = None
    if len(rows) > PAGE:
        # An unlisted table's id is its link, so the cursor names none: it only breaks ties within a millisecond.
        more = f"{matches[-1]['finished_at']}.{matches[-1]['id'] or '0' * len(rows[0].id)}"
    return {"matches": matches, "next": more}


def _matches(conn: Connection, rows: Sequence[tables.TableRow], player: Player, viewer: Player | None) -> list[Json]:
    matches = []
    for row, table in zip(rows, listings(conn, rows), strict=True):
        outcome, ids = row.outcome, [seat.get("id") for seat in table["seats"]]
        assert outcome
        seat = ids.index(player.id)
        rating = outcome["ratings"] and outcome["ratings"][seat]
        results_by_seat = zip(table["seats"], outcome["scores"], outcome["places"], strict=True)
        matches.append(
            {
                "id": row.id if row.listed or (viewer and viewer.id in ids) else None,
                **{key: table[key] for key in ("game", "pool", "rated", "listed", "rules")},
                "finished_at": outcome["finished_at"],
                "mars": outcome["mars"],
                "seat": seat,
                "place": outcome["places"][seat],
                "rating_change": rating and rating["after"] - rating["before"],
                "seats": [who | {"score": score, "place": place} for who, score, place in results_by_seat],
            }
        )
    return matches
