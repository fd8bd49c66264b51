import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deste.room.results.finish import places
from deste.room.results.ratings import START, rate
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
            assert new.matches == 4


@given(RATINGS, RATINGS)
def test_a_mars_multiplies_both_changes(winner, loser):
    plain, mars = (rate([[winner], [loser]], [1, 2], weight) for weight in (1, 2))
    for old, (once,), (twice,) in zip((winner, loser), plain, mars, strict=True):
        assert twice.mu - old.mu == pytest.approx(2 * (once.mu - old.mu))


def test_places_follow_the_scores_and_whoever_left_is_last():
    assert places([30, 100, 30, 45], [False] * 4, lowest_wins=True) == [1, 4, 1, 3]
    assert places([30, 100, 31, 45], [7, 0, 0, 9], lowest_wins=True) == [4, 2, 1, 3]
    assert places([40, 3], [7, 0], lowest_wins=False) == places([40, 3], [7, 9], lowest_wins=False) == [2, 1]


def test_hearts_is_rated_by_finishing_order():
    after = [side[0].mu for side in rate([[START]] * 4, [3, 1, 4, 2], 1)]
    assert after[1] > after[3] > after[0] > after[2]
