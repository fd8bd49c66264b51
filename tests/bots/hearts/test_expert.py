"""The Hearts expert as its callers see it."""

import random
import statistics
import subprocess
import sys

import numpy as np
import pytest

import deste
from deste.bots.hearts import expert
from deste.bots.hearts.knowledge import from_mask, knowledge_of
from deste.bots.hearts.match_odds import may_end_match, rival_shares, winning_chance
from deste.bots.hearts.search import Search
from deste.cards import CARDS

ALL_HOUSE_RULES = {"queen_breaks_hearts": True, "jack_of_diamonds": True, "moon": "subtract", "passing": ["across"]}


def choices(seed, **rules):
    """The views of one hand between `normal` players at which there is something to choose."""
    match, player = deste.Match("hearts", {"target": 0, **rules}, seed=seed), deste.bot("normal", seed)
    while not match.over:
        view = match.view(match.to_act[0])
        if len(view.legal) > 1:
            yield view
        match.act(view.seat, player.choose(view))


@pytest.mark.parametrize("rules", [{"passing": ["none", "right"]}, ALL_HOUSE_RULES])
def test_experts_finish_a_match(rules):
    match, player = deste.Match("hearts", {"target": 27, **rules}, seed=3), deste.bot("expert", 1)
    while not match.over:
        match.act(match.to_act[0], player.choose(match.view(match.to_act[0])))
    assert max(match.scores) >= 27


def test_the_view_and_the_seed_decide_whatever_was_asked_before():
    views = list(choices(1))[::3]

    def answers(order):
        return {view: (expert.choose(view, 7), expert.evaluate(view, 7, view.legal[: view.pick])) for view in order}

    assert answers(views) == answers(reversed(views))


def test_cards_in_other_hands_change_nothing():
    passes = set()
    for seed in range(4):
        others = random.Random(seed).sample(CARDS[1::4] + CARDS[2::4] + CARDS[3::4], 39)
        deck = [CARDS[index] if index % 4 == 0 else others.pop() for index in range(52)]
        passes.add(expert.choose(deste.Match("hearts", decks=[deck]).view(0), 5))
    assert len(passes) == 1


@pytest.mark.parametrize("rules", [{}, ALL_HOUSE_RULES])
def test_a_review_covers_every_legal_card_and_the_pass_that_was_made(rules):
    for view in list(choices(2, **rules))[::2]:
        played = view.legal[: view.pick][::-1]
        options = expert.evaluate(view, 0, played)
        offered = [option.action for option in options]
        assert played in offered and len({frozenset(cards) for cards in offered}) == len(offered)
        if view.pick == 1:
            assert sorted(offered) == sorted((card,) for card in view.legal)
        assert options[0].points == max(option.points for option in options) and options[0].error == 0
        assert all(abs(option.points) < 40 and 0 <= option.error < 2 for option in options)


def test_a_reviews_error_is_the_scatter_between_seeds():
    view = deste.Match("hearts", seed=4).view(0)
    worst = view.legal[:3]
    gaps, errors = [], []
    for seed in range(16):
        best, *others = expert.evaluate(view, seed, worst)
        option = next(option for option in others if option.action == worst)
        gaps.append(best.points - option.points)
        errors.append(option.error)
    assert 0.5 < statistics.stdev(gaps) / statistics.mean(errors) < 1.7


def test_a_view_with_nothing_to_choose_is_refused():
    with pytest.raises(ValueError, match="not to act"):
        expert.choose(deste.Match("hearts", seed=0).view(None), 0)


def test_the_shipped_policy_beats_normal_without_any_search():
    margins = []
    for seed in range(300):
        match, normal = deste.Match("hearts", {"target": 0}, seed=seed // 2), deste.bot("normal", 0)
        while not match.over:
            view = match.view(match.to_act[0])
            if (view.seat + seed) % 2:
                match.act(view.seat, normal.choose(view))
            else:
                best, *_ = Search(expert.networks(), knowledge_of(view), 0).proposals()
                match.act(view.seat, " ".join(from_mask(best)))
        margins.append((sum(match.scores[1 - seed % 2 :: 2]) - sum(match.scores[seed % 2 :: 2])) / 2)
    assert statistics.mean(margins) > 2


def standing(scores, **rules):
    return deste.Match("hearts", rules, seed=0).view(0)._replace(scores=scores)


def test_the_match_matters_once_this_hand_can_end_it():
    assert may_end_match(standing((74, 0, 0, 4))) and not may_end_match(standing((73, 0, 0, 5)))
    assert not may_end_match(standing((0, 0, 0, 0), target=0))


@pytest.mark.parametrize(
    ("points", "moon", "chance"),
    [
        ((0, 0, 13, 13), "add", 1),
        ((5, 0, 8, 13), "add", 0.5),
        ((13, 0, 0, 13), "add", 0),
        ((0, 26, 26, 26), "add", 1),
        ((0, 26, 26, 26), "subtract", pytest.approx(0.95, abs=0.04)),  # the match goes on
    ],
)
def test_the_chance_of_winning_the_match(points, moon, chance):
    assert winning_chance(standing((50, 55, 70, 90), moon=moon), np.array(points, float)) == chance


@pytest.mark.parametrize(
    ("scores", "shares"),
    [
        ((30, 10, 30, 60), (0.44, 0.32, 0.24)),
        ((25, 40, 35, 5), (0.28, 0.29, 0.43)),
        ((10, 30, 40, 70), (0.39, 0.31, 0.3)),
    ],
)
def test_the_leader_is_the_chief_rival(scores, shares):
    """The shares are from 40,000 matches of random hand results, played on from these scores."""
    assert rival_shares(standing(scores)) == pytest.approx([0, *shares], abs=0.04)


@pytest.mark.parametrize("rules", [{}, {"hands": 4}])
def test_points_taken_in_the_first_hand_already_tell_the_rivals_apart(rules):
    view = standing((0, 0, 0, 0), **rules)
    shares = rival_shares(view._replace(taken=(0, 0, 4, 14)))
    assert shares[1] > shares[2] > shares[3]
    assert rival_shares(view._replace(taken=(0, 0, 0, 18))) == pytest.approx([0, 1 / 3, 1 / 3, 1 / 3]), "a moon is on"


@pytest.mark.parametrize(("scores", "rules"), [((0, 0, 0, 0), {"target": 0}), ((0, 0, 0, 0), {"hands": 1})])
def test_a_lone_hand_is_played_against_everyone_alike(scores, rules):
    view = standing(scores, **rules)._replace(taken=(0, 0, 4, 14))
    assert rival_shares(view) == pytest.approx([0, 1 / 3, 1 / 3, 1 / 3])


def test_the_weights_are_small_and_need_neither_pickle_nor_pytorch():
    assert expert.WEIGHTS.stat().st_size < 3_000_000
    script = """
import sys; sys.modules["torch"] = None
import deste
print(deste.bot("expert", 1).choose(deste.Match("hearts", seed=1).view(0)))
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout.strip() == deste.bot("expert", 1).choose(deste.Match("hearts", seed=1).view(0)), (
        printed.stderr
    )
