from collections import Counter
from itertools import combinations
from random import Random

import pytest

from deste.room.events.scoring import Played, swiss_points
from deste.room.events.seating import seat_round


def play(teams, sides, rounds, swiss, seed=0):
    """Each round's seating, with results at random."""
    chance, past = Random(seed), []
    points = {f"team {number}": 0 for number in range(teams)}
    for number in range(rounds):
        past.append(seat_round(points, past, sides, rounds - number - 1, swiss=swiss, chance=chance))
        results = [Played(table, [chance.randrange(9) for _ in table]) for table in past[-1]]
        points = {team: points[team] + won for team, won in swiss_points(results).items()}
        assert len(points) == teams == sum(team is not None for table in past[-1] for team in table)
    return past


def together(groups):
    return Counter(two for group in groups for two in combinations(sorted(filter(None, group)), 2))


def meetings(past):
    return together(table for seating in past for table in seating)


@pytest.mark.parametrize("swiss", [True, False])
@pytest.mark.parametrize(("teams", "rounds"), [(4, 3), (5, 5), (6, 5), (7, 7), (8, 7), (10, 9), (81, 20)])
def test_two_sides_never_meet_again_while_the_rounds_allow(teams, rounds, swiss):
    for seed in range(8 if teams < 20 else 1):
        assert max(meetings(play(teams, 2, rounds, swiss, seed)).values()) == 1


@pytest.mark.parametrize(("teams", "sides", "rounds"), [(16, 4, 3), (9, 3, 4), (30, 4, 5), (101, 4, 8)])
def test_larger_tables_avoid_repeats_too(teams, sides, rounds):
    assert max(meetings(play(teams, sides, rounds, True)).values()) == 1


def test_with_more_rounds_than_opponents_the_repeats_are_spread_evenly():
    assert set(meetings(play(4, 2, 6, True)).values()) == {2}


def test_eight_at_tables_of_four_repeat_as_little_as_can_be():
    assert Counter(meetings(play(8, 4, 2, True)).values())[2] == 4


@pytest.mark.parametrize("sides", [2, 4])
def test_swiss_seats_equals_together_with_the_leaders_first_and_bots_last(sides):
    points = {f"{total} {number}": total for total in (1, 3, 2) for number in range(sides)} | {"0 0": 0}
    seating = seat_round(points, [], sides, 0, swiss=True, chance=Random(0))
    assert [{points[team] for team in table if team} for table in seating] == [{3}, {2}, {1}, {0}]


@pytest.mark.parametrize("swiss", [True, False])
@pytest.mark.parametrize(("teams", "sides"), [(3, 2), (7, 2), (83, 2), (7, 3), (5, 4), (7, 4), (10, 4)])
def test_nobody_gets_bots_again_before_everyone_has(teams, sides, swiss):
    counts = dict.fromkeys((f"team {number}" for number in range(teams)), 0)
    for seating in play(teams, sides, 8, swiss):
        (with_bots,) = [table for table in seating if None in table]
        for team in filter(None, with_bots):
            counts[team] += 1
        assert max(counts.values()) - min(counts.values()) <= 1


@pytest.mark.parametrize(("teams", "sides", "rounds"), [(4, 2, 3), (8, 2, 4), (20, 2, 7)])
def test_duplicate_compares_everyone_with_everyone(teams, sides, rounds):
    compared = together(
        column for seating in play(teams, sides, rounds, False) for column in zip(*seating, strict=True)
    )
    assert len(compared) == teams * (teams - 1) / 2


def test_a_lone_duplicate_table_gets_one_of_bots_and_its_players_change_sides():
    first, second = play(2, 2, 2, False)
    assert first[1] == second[1] == [None, None]
    assert first[0] == second[0][::-1]
    assert len(play(2, 2, 1, True)[0]) == 1
