"""How a finishing order moves ratings. `benchmarks/ratings.py` shows what these constants buy."""

from collections.abc import Sequence
from statistics import fmean

from openskill.models import BradleyTerryFull

from deste.store.results import POINTS_A_MU, START_MU, Rating

# So much of a match is luck that the expert wins only six hands of Pişti in ten against `normal`. One result says
# little, so a newcomer's uncertainty starts at 55 points, where the model's own default is 333.
START = Rating(START_MU, 55 / POINTS_A_MU, 0)
#: It stops falling here, so that a rating goes on following someone who improves.
_LEAST_SIGMA = 38 / POINTS_A_MU
# This model compares each side with each other one, so a better place always earns more, also when places are shared.
_MODEL = BradleyTerryFull(mu=START.mu, sigma=START.sigma, tau=0)


def rate(sides: Sequence[Sequence[Rating]], ranks: Sequence[int], weight: float) -> list[list[Rating]]:
    # One uncertainty for the whole table, or a newcomer in second place could earn more than a veteran in first.
    sigma = fmean(_sigma(rating) for side in sides for rating in side)
    teams = [[_MODEL.rating(rating.mu, sigma) for rating in side] for side in sides]
    rated = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])

    def moved(old: Rating, mu: float, narrowing: float, rank: int) -> Rating:
        change = (mu - old.mu) * weight
        # The model can take from a favourite who shares first place, and give to an outsider who shares last.
        if rank == min(ranks):
            change = max(change, 0)
        if rank == max(ranks):
            change = min(change, 0)
        return old._replace(mu=old.mu + change, sigma=_sigma(old) * narrowing)

    return [
        [moved(old, new.mu, new.sigma / sigma, rank) for old, new in zip(side, team, strict=True)]
        for side, team, rank in zip(sides, rated, ranks, strict=True)
    ]


def _sigma(rating: Rating) -> float:
    """Earlier versions stored larger ones."""
    return min(max(rating.sigma, _LEAST_SIGMA), START.sigma)
