"""Whether ratings fit the luck of these games: equal players must stay together, and unequal ones come out in order.

No cards are played. In each match every side draws a performance, its strength plus luck, and the best wins. The
strengths are set so that each level beats the one below as often as it does in docs/bots.md.
"""

import argparse
import math
import random
from itertools import accumulate
from statistics import NormalDist, fmean, pstdev
from typing import NamedTuple

from deste.room.results.rating_model import START, rate
from deste.room.settings import Settings
from deste.store.results import Rating, shown_rating

LEVELS = ("easy", "normal", "expert")
PLAYERS = 12
#: Matches for each player, at which the ratings are looked at.
STAGES = (3, 10, 30, 100, 300)


class Pool(NamedTuple):
    sides: int
    side_size: int
    #: How often `normal` beats `easy`, and `expert` beats `normal`.
    win_rates: tuple[float, float]
    mars_rate: float = 0


# The rates are those of single hands. Longer matches have less luck, so eşli and Hearts are easier than shown here.
# The Hearts expert's margin over `normal` is about that of `normal` over `easy`, so it is given the same rate.
POOLS = {
    "pisti": Pool(2, 1, (0.604, 0.600), mars_rate=0.2),
    "pisti_partners": Pool(2, 2, (0.625, 0.568)),
    "hearts": Pool(4, 1, (0.688, 0.688)),
}


def level_strengths(pool: Pool) -> list[float]:
    """Each side's luck has a deviation of 1, so the difference of two has one of √2."""
    return list(accumulate((math.sqrt(2) * NormalDist().inv_cdf(rate) for rate in pool.win_rates), initial=0.0))


def season(pool: Pool, strengths: list[float], matches: int, chance: random.Random) -> list[list[int]]:
    """Everyone's rating after each round, in which all are seated at random and play once."""
    ratings: list[Rating] = [START] * len(strengths)
    history = []
    for _ in range(matches):
        order = chance.sample(range(len(strengths)), len(strengths))
        sides = [order[at : at + pool.side_size] for at in range(0, len(order), pool.side_size)]
        for table in (sides[at : at + pool.sides] for at in range(0, len(sides), pool.sides)):
            shown = [fmean(strengths[player] for player in side) + chance.gauss(0, 1) for side in table]
            places = [1 + sum(other > own for other in shown) for own in shown]
            weight = Settings._field_defaults["mars_weight"] if chance.random() < pool.mars_rate else 1
            rated = rate([[ratings[player] for player in side] for side in table], places, weight)
            for side, after in zip(table, rated, strict=True):
                for player, rating in zip(side, after, strict=True):
                    ratings[player] = rating
        history.append([shown_rating(rating.mu) for rating in ratings])
    return history


def level_means(ratings: list[int]) -> list[float]:
    return [fmean(ratings[level :: len(LEVELS)]) for level in range(len(LEVELS))]


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench ratings", description=__doc__)
    parser.add_argument("--rooms", type=int, default=20, help=f"each of {PLAYERS} players")
    rooms, chance = parser.parse_args().rooms, random.Random(1)
    for name, pool in POOLS.items():
        equal = [season(pool, [0] * PLAYERS, STAGES[-1], chance) for _ in range(rooms)]
        mixed = [
            season(pool, level_strengths(pool) * (PLAYERS // len(LEVELS)), STAGES[-1], chance) for _ in range(rooms)
        ]
        for stage in STAGES:
            spreads = [pstdev(history[stage - 1]) for history in equal]
            means = [level_means(history[stage - 1]) for history in mixed]
            levels = ", ".join(f"{level} {fmean(room[at] for room in means):.0f}" for at, level in enumerate(LEVELS))
            spread = f"equal players' deviation {fmean(spreads):3.0f} (worst room {max(spreads):3.0f})"
            in_order = sum(room == sorted(room) for room in means)
            print(f"{name:15}{stage:4} matches   {spread}   {levels}; in order in {in_order} of {rooms} rooms")


if __name__ == "__main__":
    main()
