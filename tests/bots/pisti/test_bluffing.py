"""Claims and answers: the small game's equilibrium, and what each level does with it."""

import random
from collections import Counter

import pytest

import deste
from deste.bots.pisti import equilibrium, expert, habits
from deste.bots.pisti.goal import goal_of
from deste.games.pisti import PistiRules
from tests.bots.tables import after, deck_starting, random_pisti_rules, turns

BLUFF = {"bluff": True}
#: After 6D, seat 1 opens with 9C or QD. Seat 0 can match only the nine.
OPEN = deck_starting("3C 4C 5C 6C  6D 9D 8C KC  9C QD 7D 2D")
#: Seat 1 holds every queen.
QUEENS = deck_starting("3C 4C 5C 6C  6D 9D 8C KC  QC QD QH QS")


def moves(level, view, seeds):
    return Counter(deste.bot(level, seed).choose(view).split()[0] for seed in range(seeds))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_neither_side_gains_by_leaving_the_equilibrium(players):
    stakes, chance = equilibrium.Stakes.of(PistiRules(players=players)), random.Random(players)
    for _ in range(300):
        readings = [equilibrium.Reading(chance.random(), chance.choice([0, chance.random()])) for _ in range(3)]
        mix, bluff_gain = equilibrium.solve(stakes, readings), 0
        for (weight, holds), challenge in zip(readings, mix.challenge, strict=True):
            gain = (1 - holds) * mix.bluff * stakes.gain_if_false - holds * stakes.loss_if_true
            assert challenge * gain == pytest.approx(max(gain, 0))
            outcome = (1 - challenge) * stakes.gain_if_believed - challenge * stakes.loss_if_caught
            bluff_gain += weight * (1 - holds) * outcome
        assert mix.bluff * bluff_gain == pytest.approx(max(bluff_gain, 0))


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_true_match_goes_face_down_and_a_sure_bluff_is_challenged(level):
    assert {deste.bot(level, seed).choose(after("pisti", OPEN, "6D 9C", BLUFF)) for seed in range(5)} == {"bluff 9D"}
    assert moves(level, after("pisti", QUEENS, "6D QC bluff:8C", BLUFF), 5) == {"challenge": 5}


def test_the_expert_mixes_its_bluffs_and_its_answers():
    assert 0 < moves("expert", after("pisti", OPEN, "6D QD", BLUFF), 60)["bluff"] < 20
    assert 8 < moves("expert", after("pisti", OPEN, "6D QD bluff:8C", BLUFF), 60)["challenge"] < 40


def test_easy_seldom_bluffs_or_challenges():
    assert 0 < moves("easy", after("pisti", OPEN, "6D QD", BLUFF), 200)["bluff"] < 30
    assert 0 < moves("easy", after("pisti", OPEN, "6D QD bluff:8C", BLUFF), 200)["challenge"] < 40


def test_normal_bluffs_and_believes_only_where_a_match_is_likely_enough():
    gone = deck_starting("6S 4C 5C 6C  6D 9D 8C KC  6H QD 7D 2D")
    assert moves("normal", after("pisti", OPEN, "6D QD", BLUFF), 100)["bluff"] > 0
    assert moves("normal", after("pisti", gone, "6D 6H", BLUFF | {"peek": True}), 100)["bluff"] == 0
    assert moves("normal", after("pisti", OPEN, "6D QD bluff:8C", BLUFF), 1) == {"believe": 1}


def test_the_expert_learns_a_habit_within_the_hand():
    believed = after("pisti", OPEN, "6D QD bluff:8C believe 7D bluff:KC believe 2D bluff:9D", BLUFF)
    first = after("pisti", OPEN, "6D QD bluff:8C", BLUFF)
    caught = after("pisti", OPEN, "6D QD bluff:8C challenge 7D", BLUFF)
    assert all(habits.bluff_rate(view, 0, 0.1) > habits.bluff_rate(first, 0, 0.1) for view in (believed, caught))
    low, usual, high = (habits.challenge_rate(view, 1, 0.4) for view in (believed, first, caught))
    assert low < usual < high


def test_the_estimates_cover_every_card_and_call():
    claiming, answering = after("pisti", OPEN, "6D 9C", BLUFF), after("pisti", QUEENS, "6D QC bluff:8C", BLUFF)
    for view, best, worse, least_gap in ((claiming, "bluff 9D", "9D", 2), (answering, "challenge", "believe", 30)):
        options = {str(option.action): option for option in expert.evaluate(view, 0)}
        assert sorted(options) == sorted([*view.legal, *view.calls])
        assert max(options, key=lambda action: options[action].points) == best
        assert options[best].points - options[worse].points > max(least_gap, 2.5 * options[worse].error)


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_it_opens_with_a_rank_that_the_peek_or_the_bottom_card_shows_to_be_safer(level):
    for safe in ("8", "K"):
        # Seat 0 takes the first pile and seat 1 the second. Then seat 0 opens with 8D or KD.
        deck = deck_starting(f"{safe}C {safe}H {safe}S 6C  6D 9D 8D KD  9C 3C 3D 3H")
        assert moves(level, after("pisti", deck, "6D 3C 9D 9C", {"peek": True}), 4) == {f"{safe}D": 4}
        deck = deck_starting("2H 4H 5S 6C  6D 9D 8D KD  9C 3C 3D 3H")
        deck.append(deck.pop(deck.index(f"{safe}S")))
        assert moves(level, after("pisti", deck, "6D 3C 9D 9C", {"open_bottom": True}), 4) == {f"{safe}D": 4}


@pytest.mark.parametrize("seed", range(6))
def test_every_level_plays_every_mix_of_the_rules(seed):
    rules = random_pisti_rules(random.Random(seed)) | {"bluff": True, "peek": True, "open_bottom": True, "hands": 1}
    match = deste.Match("pisti", rules, seed)
    for view in turns(match, "expert", "random", "normal", "easy"):
        if view.calls and view.seat == 0 and not view.deck_size:
            assert len(expert.evaluate(view, 0)) == len(view.legal) + len(view.calls)
    assert match.over


def test_the_expert_counts_the_hands_that_are_left_and_ignores_the_target():
    goal = goal_of(deste.Match("pisti", {"hands": 3, "target": 101}).view(0), to_win=True)
    assert (goal.target, goal.later_hands) == (0, 2)
