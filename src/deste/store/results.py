"""Ratings and running totals, written in the transaction that ends a match."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, false, select, update

from deste.store.engine import marks, plain, take_turns, upsert
from deste.store.schema import players, ratings, stats

START_MU = 25.0
_RESULTS_LOCK = 0xDE57E + 1
_ADD_STATS = (
    "INSERT INTO stats (player_id, game, name, total) VALUES {} "
    "ON CONFLICT (player_id, game, name) DO UPDATE SET total = stats.total + excluded.total"
)


class Rating(NamedTuple):
    mu: float
    sigma: float
    matches: int


def shown_rating(mu: float) -> int:
    """From mu alone: with sigma in it, a win could lower the number."""
    return round(1500 + 40 * (mu - START_MU))


def begin(conn: Connection) -> None:
    """A transaction can end several matches, so ordering one match's rows would not rule out a deadlock."""
    take_turns(conn, _RESULTS_LOCK)


def ratings_for(conn: Connection, pool: str, ids: Sequence[str], start: Rating) -> dict[str, Rating]:
    fresh = [{"player_id": player_id, "pool": pool, **start._asdict()} for player_id in ids]
    conn.execute(upsert(conn, ratings).on_conflict_do_nothing(), fresh)
    rows = conn.execute(select(ratings).where(ratings.c.pool == pool, ratings.c.player_id.in_(ids)))
    return {row.player_id: Rating(row.mu, row.sigma, row.matches) for row in rows}


def save_ratings(conn: Connection, pool: str, new: Mapping[str, Rating]) -> None:
    query = update(ratings).where(ratings.c.pool == pool, ratings.c.player_id == bindparam("who"))
    conn.execute(query, [{"who": player_id, **rating._asdict()} for player_id, rating in new.items()])


def ratings_of(conn: Connection, player_id: str) -> dict[str, Rating]:
    rows = conn.execute(select(ratings).where(ratings.c.player_id == player_id))
    return {row.pool: Rating(row.mu, row.sigma, row.matches) for row in rows}


def leaders(conn: Connection, pool: str, limit: int) -> list[tuple[str, float, int]]:
    """Name, mu and matches, best first."""
    query = select(players.c.name, ratings.c.mu, ratings.c.matches).join_from(ratings, players)
    query = query.where(ratings.c.pool == pool, players.c.name.is_not(None), players.c.banned == false())
    return [(name, mu, matches) for name, mu, matches in conn.execute(query.order_by(ratings.c.mu.desc()).limit(limit))]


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
