"""Places and ratings."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from deste.games import GAMES
from deste.store.results import Rating

POOLS = tuple(pool for game in GAMES.values() for pool in game.pools)

_MODEL = PlackettLuce()
START = Rating(_MODEL.mu, _MODEL.sigma, 0)


def shown(mu: float) -> int:
    """From mu alone: with sigma in it, a win could lower the number."""
    return round(1500 + 40 * (mu - START.mu))


def places(scores: Sequence[int], forfeited: Sequence[int], lowest_wins: bool) -> list[int]:
    """One place a side, from 1, which equals share. `forfeited` is when a side did, or 0.

    The first to go ranks last even if the others go too. Otherwise leaving would be free whenever they did.
    """
    keys = [(when > 0, -when, score if lowest_wins else -score) for score, when in zip(scores, forfeited, strict=True)]
    return [1 + sum(other < key for other in keys) for key in keys]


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
