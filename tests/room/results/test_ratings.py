import random
from statistics import fmean, pstdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import ratings as simulation
from deste.room.results.finish import places
from deste.room.results.rating_model import START, rate
from deste.store.results import Rating, shown_rating

RATINGS = st.builds(Rating, st.floats(0, 60), st.floats(0.5, 8.4), st.just(3))


@settings(max_examples=300)
@given(st.data(), st.sampled_from([(2, 1), (2, 2), (4, 1)]), st.sampled_from([1, 2, 3.5]))
def test_first_place_never_lowers_and_last_never_raises(data, shape, weight):
    count, size = shape
    sides = [[data.draw(RATINGS) for _ in range(size)] for _ in range(count)]
    ranks = places([data.draw(st.integers(0, 2)) for _ in sides], [data.draw(st.booleans()) for _ in sides], True)
    for rank, before, after in zip(ranks, sides, rate(sides, ranks, weight), strict=True):
        for old, new in zip(before, after, strict=True):
            assert rank > min(ranks) or shown_rating(new.mu) >= shown_rating(old.mu)
            assert rank < max(ranks) or shown_rating(new.mu) <= shown_rating(old.mu)


@given(RATINGS, RATINGS)
def test_a_mars_multiplies_both_changes(winner, loser):
    plain, mars = (rate([[winner], [loser]], [1, 2], weight) for weight in (1, 2))
    for old, (once,), (twice,) in zip((winner, loser), plain, mars, strict=True):
        assert twice.mu - old.mu == pytest.approx(2 * (once.mu - old.mu))


def test_places_follow_the_scores_and_whoever_left_is_last():
    assert places([30, 100, 30, 45], [False] * 4, lowest_wins=True) == [1, 4, 1, 3]
    assert places([30, 100, 31, 45], [7, 0, 0, 9], lowest_wins=True) == [4, 2, 1, 3]
    assert places([40, 3], [7, 0], lowest_wins=False) == places([40, 3], [7, 9], lowest_wins=False) == [2, 1]


@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(0, 3), st.floats(0.5, 8.4)), min_size=4, max_size=4))
def test_among_equal_ratings_a_better_place_earns_more_and_equal_places_the_same(table):
    ranks = places([score for score, _ in table], [0] * 4, lowest_wins=True)
    rated = rate([[START._replace(sigma=sigma)] for _, sigma in table], ranks, 1)
    earned = [(rank, shown_rating(after.mu)) for rank, (after,) in zip(ranks, rated, strict=True)]
    for rank, rating in earned:
        for other_rank, other in earned:
            assert (rating > other, rating == other) == (rank < other_rank, rank == other_rank)


def test_a_rating_that_an_earlier_version_stored_moves_no_faster_than_a_new_one():
    old = Rating(40, 25 / 3, 3)
    assert rate([[old], [old]], [1, 2], 1)[0][0].mu - 40 == pytest.approx(
        rate([[START], [START]], [1, 2], 1)[0][0].mu - 25
    )


@pytest.mark.parametrize("pool", simulation.POOLS.values(), ids=simulation.POOLS)
def test_equal_players_stay_together_and_the_levels_come_out_in_order(pool):
    chance = random.Random(1)
    assert max(map(pstdev, simulation.season(pool, [0] * 24, 80, chance))) < 75
    history = simulation.season(pool, simulation.level_strengths(pool) * 8, 80, chance)
    easy, normal, expert = map(fmean, zip(*map(simulation.level_means, history[40:]), strict=True))
    assert easy < normal < expert
