import pytest

from deste.games import GAMES
from deste.room.events.scoring import Played, duplicate_points, margins, score_round, standings, swiss_points


@pytest.mark.parametrize(
    ("game", "rules", "scores", "expected"),
    [
        ("pisti", {}, [21, 5], [16, -16]),
        ("pisti", {"players": 3}, [10, 4, 1], [7.5, -1.5, -6]),
        ("pisti", {"players": 4, "partners": True}, [30, 12, 30, 12], [18, -18]),
        ("hearts", {}, [0, 26, 26, 26], [26, -26 / 3, -26 / 3, -26 / 3]),
    ],
)
def test_a_margin_is_the_lead_over_the_mean_of_the_other_sides(game, rules, scores, expected):
    assert margins(GAMES[game], GAMES[game].parse_rules(rules), scores) == pytest.approx(expected)


def test_swiss_points_are_the_share_of_sides_beaten_with_bots_among_them():
    points = swiss_points([Played(["a", "b", "c", None], [5, 1, 1, -7]), Played(["d", "e"], [0, 0])])
    assert points == {"a": 1, "b": 0.5, "c": 0.5, "d": 0.5, "e": 0.5}


def test_duplicate_points_compare_with_all_who_held_the_seat():
    tables = [Played(["a", "b"], [10, -10]), Played(["c", None], [4, -4]), Played([None, None], [-2, 2])]
    assert duplicate_points(tables) == {"a": 6, "b": -6, "c": 0}


def test_swiss_breaks_ties_by_the_opponents_points_and_equals_share_a_place():
    first = [Played(["a", "b"], [1, -1]), Played(["c", "d"], [1, -1]), Played(["e", None], [1, -1])]
    second = [Played(["a", "c"], [1, -1]), Played(["b", "e"], [1, -1]), Played(["d", None], [1, -1])]
    ranked = standings([*"abcde", "late"], [score_round(tables, swiss=True) for tables in (first, second)], swiss=True)
    assert [(row.place, row.team, row.points, row.tiebreak) for row in ranked] == [
        (1, "a", 2, 2),
        (2, "b", 1, 3),
        (2, "c", 1, 3),
        (4, "d", 1, 1),
        (4, "e", 1, 1),
        (6, "late", 0, 0),
    ]
    assert [row.rounds for row in ranked[1::4]] == [[0, 1], [None, None]]


def test_totals_that_are_equal_on_paper_share_a_place():
    rounds = [[Played(["a"], [a]), Played(["b"], [b]), Played([None], [-a - b])] for a, b in [(0.1, 0.3), (0.2, 0)]]
    scored = [score_round(tables, swiss=False) for tables in rounds]
    assert [(row.place, row.tiebreak) for row in standings("ab", scored, swiss=False)] == [(1, None), (1, None)]
