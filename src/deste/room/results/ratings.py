"""Ratings, and how a rated match moves them."""

from collections.abc import Sequence
from itertools import chain

from openskill.models import PlackettLuce

from deste.games import GAMES
from deste.room.results.finish import FinishedMatch
from deste.store import results
from deste.store.database import Connection
from deste.store.results import START_MU, Rating, shown_rating

POOLS = tuple(pool for game in GAMES.values() for pool in game.pools)

_MODEL = PlackettLuce(mu=START_MU)
START = Rating(_MODEL.mu, _MODEL.sigma, 0)


def rate_match(conn: Connection, finished: FinishedMatch, mars_weight: float) -> None:
    table, outcome = finished
    rules, ids = table.lineup.rules, table.players
    if not table.setup.rated:
        return
    assert rules.pool
    before = results.ratings_for(conn, rules.pool, ids, START)
    sides = [[ids[seat] for seat in side] for side in rules.sides]
    ranks = [outcome["places"][side[0]] for side in rules.sides]
    rated = rate([[before[player] for player in side] for side in sides], ranks, mars_weight if outcome["mars"] else 1)
    after = dict(zip(chain(*sides), chain(*rated), strict=True))
    results.save_ratings(conn, rules.pool, after)
    outcome["mars_weight"] = mars_weight if outcome["mars"] else None
    outcome["ratings"] = [
        {"before": shown_rating(before[player].mu), "after": shown_rating(after[player].mu)} for player in ids
    ]


def rate(sides: Sequence[Sequence[Rating]], ranks: Sequence[int], weight: float) -> list[list[Rating]]:
    teams = [[_MODEL.rating(rating.mu, rating.sigma) for rating in side] for side in sides]
    rated = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])

    def moved(old: Rating, mu: float, sigma: float, rank: int) -> Rating:
        change = (mu - old.mu) * weight
        # The model can take from a favourite who shares first place, and give to an outsider who shares last.
        if rank == min(ranks):
            change = max(change, 0)
        if rank == max(ranks):
            change = min(change, 0)
        return Rating(old.mu + change, sigma, old.matches + 1)

    return [
        [moved(old, new.mu, new.sigma, rank) for old, new in zip(side, team, strict=True)]
        for side, team, rank in zip(sides, rated, ranks, strict=True)
    ]
