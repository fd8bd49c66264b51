"""What every level promises, and how `easy` and `normal` play."""

import os
import random
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import deste
from deste.bots import LEVELS, arena
from deste.cards import CARDS, parse_cards
from tests.bots.tables import RANDOM_RULES, after, deck_starting, finished, turns

MOVES_OF_EVERY_LEVEL = """
import deste
for game in ("pisti", "hearts"):
    match = deste.Match(game, {"target": 0}, seed=4)
    while not match.over:
        view = match.view(match.to_act[0])
        moves = [deste.bot(level, seed="any text").choose(view) for level in deste.bots.LEVELS]
        match.act(view.seat, moves[0])
        print(moves)
"""


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("game", RANDOM_RULES)
@pytest.mark.parametrize(("level", "matches"), [("random", 20), ("easy", 60), ("normal", 200), ("expert", 4)])
def test_every_level_plays_legally_by_any_house_rules(game, level, matches):
    for seed in range(matches):
        match = deste.Match(game, RANDOM_RULES[game](random.Random(seed)), seed)
        assert finished(match, level, level, "random").result.winners


def test_the_same_seed_and_view_give_the_same_move_in_another_process(capsys):
    exec(MOVES_OF_EVERY_LEVEL, {})
    assert capsys.readouterr().out == python(MOVES_OF_EVERY_LEVEL, PYTHONHASHSEED="12345")


def test_random_is_random_over_a_match_and_without_a_seed():
    views = [view for view in turns(deste.Match("pisti", {"target": 1000}, seed=1), "random") if len(view.hand) == 4]
    places = Counter(view.hand.index(deste.bot("random", 1).choose(view)) for view in views)
    assert all(0.2 < places[place] / len(views) < 0.3 for place in range(4))
    assert len({deste.bot("random").choose(views[0]) for _ in range(200)}) == 4


def test_only_an_experts_choice_loads_numpy():
    code = """
import sys, deste, deste.bots.review as review
deste.bot("expert")
match = deste.Match("pisti", seed=1)
while not match.over:
    match.act(match.to_act[0], deste.bot("normal").choose(match.view(match.to_act[0])))
review.choices(match.record(), 0), review.summarize([])
print([name for name in ("numpy", "numba") if name in sys.modules])
"""
    assert python(code) == "[]\n"


def test_nothing_is_compiled_after_the_warm_up():
    code = """
import sys, deste, numba
from deste.bots import review

def signatures():
    modules = [module for name, module in sys.modules.items() if name.startswith("deste.bots")]
    return sum(len(f.signatures) for m in modules for f in vars(m).values() if numba.extending.is_jitted(f))

deste.bots.warm_up()
before = signatures()
for game, rules in ("pisti", {"players": 3, "target": 20}), ("pisti", {"ace": 0}), ("hearts", {"target": 1}):
    match = deste.Match(game, rules, seed=9)
    while not match.over:
        match.act(match.to_act[0], deste.bot("expert", 1).choose(match.view(match.to_act[0])))
    for choice in review.choices(match.record(), 1)[::4]:
        review.judge(choice)
print(before > 0, signatures() - before)
"""
    assert python(code) == "True 0\n"


def test_the_experts_load_where_no_cache_can_be_written(tmp_path):
    """Files stand where the cache folders would go, which stops even a user whom permissions do not."""
    shutil.copytree(
        Path(deste.__file__).parent, tmp_path / "deste", ignore=shutil.ignore_patterns("__pycache__", "web")
    )
    for folder in [path.parent for path in tmp_path.glob("deste/**/__init__.py")]:
        (folder / "__pycache__").touch()
    blocked = str(tmp_path / "deste" / "__pycache__")
    code = """
import deste.bots.hearts.expert, deste.bots.pisti.expert
from deste.bots.pisti import evaluator, simulator
print(deste.__file__, simulator.kind_of(7), evaluator.trained_evaluator().policy.any())
"""
    printed = python(code, PYTHONPATH=str(tmp_path), HOME=blocked, XDG_CACHE_HOME=blocked, NUMBA_CACHE_DIR="")
    assert printed == f"{tmp_path / 'deste' / '__init__.py'} 1 True\n"
    assert not list(tmp_path.glob("**/*.nbi"))


@pytest.mark.parametrize("level", LEVELS)
def test_a_view_with_nothing_to_choose_is_refused(level):
    match, bot = deste.Match("pisti", seed=1), deste.bot(level)
    for view in (match.view(1), match.view(None), finished(deste.Match("pisti"), "easy").view(0)):
        with pytest.raises(deste.IllegalAction, match="nothing to choose"):
            bot.choose(view)
    for other in (match, match.view(0).to_dict(), None, ()):
        with pytest.raises(deste.InvalidInput, match=r"needs match\.view"):
            bot.choose(other)


def test_a_bad_level_or_seed_is_refused():
    for level in ("hard", None, ["easy"]):
        with pytest.raises(deste.InvalidInput, match="Choose from: random, easy, normal, expert"):
            deste.bot(level)
    with pytest.raises(deste.InvalidInput, match="seed"):
        deste.bot("easy", seed=1.5)


@pytest.mark.parametrize(
    ("game", "rules"),
    [("pisti", {}), ("pisti", {"players": 4, "partners": True}), ("hearts", {"jack_of_diamonds": True})],
)
@pytest.mark.parametrize(("better", "worse"), [("easy", "random"), ("normal", "easy")])
def test_each_level_beats_the_one_below(game, rules, better, worse):
    assert arena.run(game, better, worse, deals=100, rules=rules, workers=1).interval[0] > 0


@pytest.mark.parametrize(
    ("cards", "plays", "rules", "expected"),
    [
        ("3C 4C 5C 6C  6D JD 8C QC", "", {}, "6D"),
        ("3C 4C 5C TC  TD TH 8C QC", "", {}, "TD"),
        ("3C 4C 5C 6C  6D 9D 8C QC  6S KD QD JD", "6D", {}, "6S"),
        ("3C 4C 5C 6C  6D JD 8C QC  9C KD QD 7D", "6D 9C", {}, "8C QC"),
        ("3C 4C 5C 6C  6D JD 8C QC  AC KD QD 7D", "6D AC", {}, "JD"),
        ("3C 4C 5C 6C  6D 9D 8C QC  KC KD 7H TD  2D 2H 3D 3H", "6D", {"players": 4, "partners": True}, "KC KD"),
    ],
)
def test_normal_counts_cards_and_saves_its_jacks(cards, plays, rules, expected):
    assert deste.bot("normal").choose(after("pisti", deck_starting(cards), plays, rules)) in expected.split()


def hearts_deck(*hands):
    """Each hand is filled up from the cards that no hand names, the lowest going to the first."""
    held = [list(parse_cards(hand)) for hand in hands]
    rest = [card for card in CARDS if not any(card in hand for hand in held)]
    for hand in held:
        hand += [rest.pop(0) for _ in range(13 - len(hand))]
    return [card for round_of_four in zip(*held, strict=True) for card in round_of_four]


@pytest.mark.parametrize(
    ("hand", "passes", "keeps"),
    [
        ("QS AS 3S AH KH 2C 3C 4C 5C 2D 3D 4D 5D", "QS AS", "3S"),
        ("QS 2S 3S 4S 5S 9S AH KH AD 2C 3C 4C 5C", "AH KH AD", "QS"),
    ],
)
def test_normal_passes_its_dangers(hand, passes, keeps):
    chosen = deste.bot("normal").choose(after("hearts", hearts_deck(hand, "6C", "7C", "8C"), "")).split()
    assert set(passes.split()) <= set(chosen)
    assert keeps not in chosen


@pytest.mark.parametrize(
    ("hands", "plays", "expected"),
    [
        (("2C 2S", "3C 3S", "AC KS", "4C QS 4S"), "2C 3C AC 4C KS", "QS"),
        (("2C QS", "3C 3S", "AC 9S", "4C KS 4S 8S"), "2C 3C AC 4C 9S", "8S"),
        (("2C 2S", "QC KC AC", "3C 4C 5C 6C 7C 8C 9C TC", "JC QS AH"), "2C AC 3C JC KC 4C", "QS"),
    ],
)
def test_normal_ducks_and_unloads_the_queen(hands, plays, expected):
    assert deste.bot("normal").choose(after("hearts", hearts_deck(*hands), plays, {"passing": ["none"]})) == expected


def test_normal_takes_a_trick_to_stop_a_moon():
    hands = (
        "2C 3C 4C 5C 6C 7C 8C 2H 3H 4H 2D 3D 4D",
        "AC AH KH TH AD KD QD JD AS KS JS TS 9S",
        "9C TC JC 5H 6H 7H 5D 6D 7D QS 2S 3S 4S",
        "QC KC 8H 9H JH QH 8D 9D TD 5S 6S 7S 8S",
    )
    plays = "2C AC JC KC  AS QS 8S 4H  AH 7H 9H 3H  TH 6H"
    assert deste.bot("normal").choose(after("hearts", hearts_deck(*hands), plays, {"passing": ["none"]})) == "QH"
