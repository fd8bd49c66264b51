"""The PettingZoo environments."""

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import deste
from deste import rl
from deste.cards import parse_cards

TABLES = [
    ("pisti", None),
    ("pisti", {"players": 3}),
    ("pisti", {"players": 4, "partners": True, "target": 51}),
    ("hearts", None),
    ("hearts", {"target": 30, "jack_of_diamonds": True}),
]


# PettingZoo warns of any observation with an action mask, except in the environments that it ships.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent")
@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_pettingzoo_accepts_it(game, rules):
    api_test(rl.env(game, rules), num_cycles=150)
    seed_test(lambda: rl.env(game, rules), num_cycles=60)


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_masks_are_the_legal_cards_and_rewards_add_up_to_the_margin(game, rules):
    env, bot = rl.env(game, rules), deste.bot("normal", 1)
    env.reset(seed=3)
    earned = dict.fromkeys(env.possible_agents, 0)
    queued = []
    for agent in env.agent_iter():
        observation, reward, terminated, _, _ = env.last()
        earned[agent] += reward
        if terminated:
            env.step(None)
            continue
        view = env.unwrapped.view(agent)
        chosen = parse_cards(bot.choose(view))
        queued = queued or list(chosen)
        allowed = [card.number for card in view.legal if card in queued or card not in chosen]
        assert observation["action_mask"].nonzero()[0].tolist() == allowed
        assert not any(env.observe(other)["action_mask"].any() for other in env.agents if other != agent)
        env.step(queued.pop().number)
    scores = env.unwrapped.match.scores
    others = scores[1:2] if rules and rules.get("partners") else scores[1:]
    margin = scores[0] - sum(others) / len(others)
    assert earned["player_0"] == pytest.approx(-margin if game == "hearts" else margin)
    assert sum(earned.values()) == pytest.approx(0)


@pytest.mark.parametrize(("game", "mine", "theirs"), [("pisti", 4, 8), ("hearts", 0, 1)])
def test_an_observation_shows_own_cards_and_no_others(game, mine, theirs):
    deck = list(deste.cards.CARDS)

    def after_swapping(first, second):
        changed = list(deck)
        changed[first], changed[second] = deck[second], deck[first]
        return rl.observe(deste.Match(game, decks=[changed]).view(0))["observation"]

    assert np.array_equal(after_swapping(theirs, 51), after_swapping(0, 0))
    assert not np.array_equal(after_swapping(mine, 51), after_swapping(0, 0))


COFFEE_HOUSE = {"bluff": True, "peek": True, "open_bottom": True, "hands": 2}


@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent")
@pytest.mark.parametrize(
    ("game", "rules", "actions", "inputs"),
    [
        ("pisti", {"bluff": False, "hands": 0}, 52, 327),
        ("hearts", {"hands": 0}, 52, 794),
        ("hearts", {"hands": 2}, 52, 795),
        ("pisti", COFFEE_HOUSE, 106, 327 + 6 * 52 + 2),
    ],
)
def test_the_spaces_grow_only_with_the_rules_in_use(game, rules, actions, inputs):
    env = rl.env(game, rules)
    assert env.action_space("player_0").n == actions
    assert env.observation_space("player_0")["observation"].shape == (inputs,)
    api_test(env, num_cycles=120)


def test_calls_follow_the_cards_among_the_actions():
    env, made = rl.env("pisti", COFFEE_HOUSE), set()
    names = [*deste.cards.CARDS, *(f"bluff {card}" for card in deste.cards.CARDS), "believe", "challenge"]
    env.reset(seed=3)
    earned = 0
    while not env.unwrapped.match.over:
        view, mask = env.unwrapped.view(env.agent_selection), env.last()[0]["action_mask"]
        assert [names[number] for number in mask.nonzero()[0]] == [*view.legal, *view.calls]
        if view.claim:
            with pytest.raises(deste.IllegalAction, match="Believe it or challenge it"):
                env.step(0)
        action = deste.bot("random", 1).choose(view)
        made.add(action.split()[0])
        env.step(names.index(action))
        earned += env.rewards["player_0"]
    assert {"bluff", "believe", "challenge"} < made
    assert earned == env.unwrapped.match.scores[0] - env.unwrapped.match.scores[1]


def test_single_hands_of_hearts_pass_in_every_direction():
    env, directions = rl.env("hearts"), set()
    for seed in range(30):
        env.reset(seed=seed)
        directions.add(env.unwrapped.view("player_0").direction)
    assert directions == {"left", "right", "across", "none"}


@pytest.mark.parametrize("game", ["pisti", "hearts"])
def test_a_bad_action_is_refused_and_changes_nothing(game):
    env = rl.env(game, render_mode="ansi")
    env.reset(seed=1)
    env.step(env.last()[0]["action_mask"].argmax())
    before, text = env.last()[0], env.render()
    for action in np.flatnonzero(before["action_mask"] == 0):
        with pytest.raises(deste.IllegalAction):
            env.step(action)
    for action in (52, -1, None, "QS"):
        with pytest.raises(deste.InvalidInput, match="0 to 51"):
            env.step(action)
    assert np.array_equal(env.last()[0]["observation"], before["observation"])
    assert env.render() == text
