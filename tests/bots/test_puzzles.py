"""The stock of puzzles, and how a position becomes one."""

import pytest

from deste.bots import puzzles
from deste.bots.games import GAME_BOTS
from deste.bots.puzzle_stock import stock
from deste.bots.review import parsed
from tests.bots.hearts import truth as hearts_truth
from tests.bots.pisti import truth as pisti_truth
from tests.bots.tables import after, deck_starting

TRUTH = {"hearts": hearts_truth, "pisti": pisti_truth}


@pytest.mark.parametrize("game", GAME_BOTS)
def test_the_stock_is_sorted_and_each_puzzle_fits_its_position(game):
    kinds = [(puzzle.theme, puzzle.difficulty) for puzzle in stock(game)]
    assert len(kinds) >= 500 and kinds == sorted(kinds)
    assert {difficulty for _, difficulty in kinds} == set(puzzles.DIFFICULTIES)
    assert {theme for theme, _ in kinds} == set(GAME_BOTS[game].coaching.themes)
    for puzzle in stock(game):
        view, (answer,), shown = puzzle.view(game), puzzle.answers, puzzle.to_json(game)
        assert min(puzzle.losses.values()) >= puzzles.LEAST_GAP and shown["question"]["theme"] == puzzle.theme
        if view.pick <= 1:
            assert shown["question"]["choices"] == sorted([*view.legal, *view.calls])
        if not any(key.endswith(("_percent", "_average")) for key in puzzle.reason):
            assert TRUTH[game].is_true(puzzle.reason, view, puzzle.tempting.split(), answer.split())


@pytest.mark.parametrize("game", GAME_BOTS)
def test_todays_expert_still_gives_the_stocks_answers(game):
    for puzzle in stock(game)[::60]:
        view = puzzle.view(game)
        assert puzzles.screen(view, parsed(view, puzzle.tempting)).answers == puzzle.answers


def test_a_puzzle_needs_one_clear_answer_that_the_longer_search_confirms():
    view = after("pisti", deck_starting("3C 4C 5C 6C  6D 9D 8C QC  9C KD QD 7D"), "6D 9C")
    wrong = parsed(view, "8C")
    solution = puzzles.screen(view, wrong)
    assert puzzles.verify(view, wrong, solution).answers == ["9D"]
    mistaken = solution._replace(answers=["8C"], losses={"9D": 5, "QC": 5})
    assert puzzles.verify(view, wrong, mistaken) is None
    assert puzzles.from_mistake(view, wrong)["reason"]["code"] == "missed_pisti"
    assert puzzles.from_mistake(view, parsed(view, "9D")) is None
    unclear = after("pisti", deck_starting("3C 4C 5C 6C  7D 9D 8C QC"), "")
    assert puzzles.screen(unclear, parsed(unclear, "7D")) is None
