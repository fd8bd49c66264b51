"""Ratings and running totals, written in the transaction that ends a match."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, false, select, update

from deste.store.engine import marks, plain, take_turns
from deste.store.schema import opponents, players, ratings, seats, stats, tables

START_MU = 25.0
POINTS_A_MU = 40
_RESULTS_LOCK = 0xDE57E + 1
_ADD_STATS = (
    "INSERT INTO stats (player_id, game, name, total) VALUES {} "
    "ON CONFLICT (player_id, game, name) DO UPDATE SET total = stats.total + excluded.total"
)
_SAVE_RATING = (
    "INSERT INTO ratings (player_id, pool, mu, sigma, matches, provisional) VALUES (?, ?, ?, ?, ?, ?) "
    "ON CONFLICT (player_id, pool) DO UPDATE SET "
    "mu = excluded.mu, sigma = excluded.sigma, matches = excluded.matches, provisional = excluded.provisional"
)
_ADD_MEETING = (
    "INSERT INTO opponents (player_id, opponent_id, pool, matches) VALUES (?, ?, ?, ?) "
    "ON CONFLICT (player_id, opponent_id, pool) DO UPDATE SET matches = opponents.matches + excluded.matches"
)


class Rating(NamedTuple):
    mu: float
    sigma: float
    matches: int
    provisional: bool = True


def shown_rating(mu: float) -> int:
    """From mu alone: with sigma in it, a win could lower the number."""
    return round(1500 + POINTS_A_MU * (mu - START_MU))


def begin(conn: Connection) -> None:
    """A transaction can end several matches, so ordering one match's rows would not rule out a deadlock."""
    take_turns(conn, _RESULTS_LOCK)


def ratings_in(conn: Connection, pool: str, ids: Sequence[str]) -> dict[str, Rating]:
    """By player, for those who have one."""
    rows = conn.execute(select(ratings).where(ratings.c.pool == pool, ratings.c.player_id.in_(ids)))
    return {row.player_id: Rating(row.mu, row.sigma, row.matches, row.provisional) for row in rows}


def ratings_of(conn: Connection, player_id: str) -> dict[str, Rating]:
    """By pool."""
    rows = conn.execute(select(ratings).where(ratings.c.player_id == player_id))
    return {row.pool: Rating(row.mu, row.sigma, row.matches, row.provisional) for row in rows}


def save_rating(conn: Connection, player_id: str, pool: str, rating: Rating) -> None:
    plain(conn, _SAVE_RATING, player_id, pool, *rating)


def add_meetings(conn: Connection, player_id: str, pool: str, opponent_ids: Sequence[str], times: int) -> None:
    for opponent_id in opponent_ids:
        plain(conn, _ADD_MEETING, player_id, opponent_id, pool, times)


def has_met(conn: Connection, player_id: str, pool: str, count: int) -> bool:
    """Whether they have had this many different opponents."""
    query = "SELECT 1 FROM opponents WHERE player_id = ? AND pool = ? AND matches > 0 LIMIT ?"
    return len(plain(conn, query, player_id, pool, count)) == count


def forfeited_since(conn: Connection, player_id: str, leavers: Collection[str], since: int) -> set[str]:
    """Those of the leavers whose forfeit has counted for this player since then."""
    query = select(opponents.c.opponent_id).filter_by(player_id=player_id).where(opponents.c.forfeited_at > since)
    return set(conn.scalars(query.where(opponents.c.opponent_id.in_(leavers)))) if leavers else set()


def note_forfeits(conn: Connection, player_id: str, pool: str, leavers: Collection[str], now: int) -> None:
    for leaver in leavers:
        met = update(opponents).filter_by(player_id=player_id, opponent_id=leaver, pool=pool)
        conn.execute(met.values(forfeited_at=now))


def save_void(conn: Connection, table_id: str, outcome: dict[str, Any]) -> None:
    """This also takes the match out of its players' charts."""
    conn.execute(update(tables).filter_by(id=table_id).values(outcome=outcome))
    conn.execute(update(seats).filter_by(table_id=table_id).values(pool=None, rating=None))


def leaders(conn: Connection, pool: str, limit: int, *, bots: bool) -> list[tuple[str, float, int]]:
    """Name, mu and matches of those whose rating is not provisional, best first."""
    settled = and_(ratings.c.player_id == players.c.id, ratings.c.pool == pool, ratings.c.provisional == false())
    query = select(players.c.name, ratings.c.mu, ratings.c.matches).where(players.c.banned == false()).limit(limit)
    if bots:
        # An outer join makes SQLite start from the few bots, not from everyone's ratings.
        query = query.outerjoin_from(players, ratings, settled).where(players.c.owner_id.is_not(None))
        query = query.order_by(ratings.c.mu.desc().nulls_last())
    else:
        query = query.join_from(ratings, players, settled).order_by(ratings.c.mu.desc())
        query = query.where(players.c.name.is_not(None), players.c.owner_id.is_(None))
    return [(name, mu, matches) for name, mu, matches in conn.execute(query) if matches]


def add_stats(conn: Connection, game: str, counts: Mapping[str, Mapping[str, int]]) -> None:
    rows = [
        (player_id, game, name, count)
        for player_id, totals in counts.items()
        for name, count in totals.items()
        if count
    ]
    if rows:
        plain(conn, _ADD_STATS.format(marks(len(rows), "(?, ?, ?, ?)")), *chain.from_iterable(rows))


def stats_of(conn: Connection, player_id: str) -> dict[str, dict[str, int]]:
    by_game: dict[str, dict[str, int]] = {}
    for row in conn.execute(select(stats).where(stats.c.player_id == player_id)):
        by_game.setdefault(row.game, {})[row.name] = row.total
    return by_game
