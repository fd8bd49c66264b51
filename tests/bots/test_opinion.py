from random import Random

import pytest

import deste
from tests.support.matches import random_action


@pytest.mark.parametrize(("game", "rules"), [("pisti", {"bluff": True}), ("hearts", {"target": 0})])
def test_every_open_action_is_weighed_and_the_best_comes_first(game, rules):
    match, chance = deste.Match(game, rules, seed=2), Random(2)
    while not match.over:
        view = match.view(match.to_act[0])
        if view.seat == 1:
            opinions = deste.evaluate(view, seed=1)
            actions = [opinion.action for opinion in opinions]
            assert view.pick == 3 or sorted(actions) == sorted(view.legal + view.calls)
            assert [opinion.points for opinion in opinions] == sorted((one.points for one in opinions), reverse=True)
            for action in actions:
                match.clone().act(1, action)
        match.act(*random_action(match, chance))


def test_an_opinion_follows_from_the_view_and_the_seed_and_needs_a_seat_that_is_to_act():
    match = deste.Match("pisti", seed=3)
    assert deste.evaluate(match.view(0), 1) == deste.evaluate(deste.sample(match.view(0)).view(0), 1)
    with pytest.raises(deste.IllegalAction):
        deste.evaluate(match.view(1))
