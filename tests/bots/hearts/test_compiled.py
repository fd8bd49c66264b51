"""The compiled rules, sampler and network against plain references."""

import os
import random
import subprocess
import sys
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import deste
from deste.bots import compiled, network
from deste.bots.hearts import dealer, evidence, expert, features, simulator
from deste.bots.hearts.knowledge import from_mask, index_of, knowledge_of, to_mask
from deste.cards import CARDS, parse_cards
from deste.games.hearts.rules import PASS_OFFSETS

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
house_rules = st.fixed_dictionaries(
    {
        "target": st.just(0),
        "passing": st.sampled_from([[direction] for direction in PASS_OFFSETS]),
        "queen_breaks_hearts": st.booleans(),
        "jack_of_diamonds": st.booleans(),
        "moon": st.sampled_from(["add", "subtract"]),
    }
)


@st.composite
def decks(draw):
    """Lopsided deals as well as fair ones, to reach moons, first-trick points and forced leads of a heart."""
    dice, mixing = random.Random(draw(st.integers(0, 2**32))), draw(st.sampled_from([0.01, 0.3, 100]))
    key = draw(st.sampled_from([lambda card: card.suit, lambda card: card.rank / 4, is_penalty]))
    order = sorted(CARDS, key=lambda card: key(card) + dice.gauss(0, mixing))
    return [order[13 * (index % 4) + index // 4] for index in range(52)]


def is_penalty(card):
    return card.suit == 2 or card == "QS"


def in_step(rules, deck, seed):
    """Play one hand at random in the library and in the simulator, yielding both before each action and at the end."""
    match, state, dice = deste.Match("hearts", rules, decks=[deck]), simulator.new_state(), random.Random(seed)
    simulator.reset(state, PASS_OFFSETS[rules["passing"][0]], rules["jack_of_diamonds"], rules["queen_breaks_hearts"])
    state[simulator.HAND : simulator.HAND + 4] = [to_mask(deck[seat::4]) for seat in range(4)]
    simulator.begin(state)
    while not match.over:
        view = match.view(match.to_act[0])
        yield match, view, state
        cards = dice.sample(view.legal, view.pick)
        match.act(view.seat, " ".join(cards))
        for card in cards:
            simulator.act(state, index_of(card))
    yield match, None, state


@seeded
@given(house_rules, decks(), st.integers(0, 2**32))
def test_the_simulator_plays_and_scores_as_the_library_does(rules, deck, seed):
    for match, view, state in in_step(rules, deck, seed):
        if view:
            assert state[simulator.TURN] == view.seat
            assert from_mask(simulator.legal(state)) == view.legal
            assert bool(state[simulator.BROKEN]) == view.hearts_broken
        else:
            moon = simulator.shooter(state)
            shift = 26 if moon >= 0 and rules["moon"] == "subtract" else 0
            assert [simulator.points(state, seat) - shift for seat in range(4)] == list(match.scores)
            assert simulator.margin(state, 0) == pytest.approx(sum(match.scores[1:]) / 3 - match.scores[0])


@settings(seeded, max_examples=30)
@given(house_rules, decks(), st.integers(0, 2**32))
def test_the_policy_is_told_the_same_in_training_as_from_a_view(rules, deck, seed):
    """Training describes whole states, so a feature that read a hidden card would differ here."""

    def told(state, view):
        rows = np.zeros((1 + len(view.legal), features.POSITION_SIZE), np.float32)
        features.describe_position(state, rows[0])
        for row, card in zip(rows[1:], view.legal, strict=True):
            features.describe_card(state, index_of(card), row)
        return rows

    for _, view, state in in_step(rules, deck, seed):
        if view:
            assert np.array_equal(told(state, view), told(knowledge_of(view).state, view))


def sampled_hands(known, sampler, company, deals):
    stream, world = compiled.new_stream(1), simulator.new_state()
    dealer.count_deals(known, sampler)
    for _ in range(deals):
        dealer.sample_deal(company, known, sampler, stream, world)
        yield world[simulator.HAND : simulator.HAND + 4].tolist()


@settings(seeded, max_examples=25)
@given(house_rules, decks(), st.integers(0, 2**32))
def test_sampled_deals_fit_what_the_seat_knows_and_never_rule_out_the_truth(rules, deck, seed):
    for _, view, state in in_step(rules, deck, seed):
        if not view or view.phase == "pass":
            continue
        (known, clues), truth = knowledge_of(view), state[simulator.HAND : simulator.HAND + 4].tolist()
        sampler = dealer.new_dealer()
        dealer.weigh_places(expert.networks()["belief"], known, clues, sampler)
        for step in (1, 2, 3):
            assert truth[(view.seat + step) % 4] & ~evidence.may_hold(known, step) == 0
        for hands in sampled_hands(known, sampler, expert.networks()["company"], 2):
            assert tuple(hand.bit_count() for hand in hands) == view.hand_sizes
            assert hands[view.seat] == truth[view.seat] and sum(hands) == sum(truth)
            assert to_mask(view.passed) & sum(hands) & ~hands[(view.seat + PASS_OFFSETS[view.direction]) % 4] == 0
            for index, (seat, card) in enumerate(view.history):
                led = view.history[index - index % 4][1].suit
                assert card.suit == led or all(held.suit != led for held in from_mask(hands[seat]))


def test_deals_are_drawn_in_proportion_to_their_odds():
    known, unseen = simulator.new_state(), [1, 2, 3]
    known[simulator.PICKS], known[simulator.HAND] = simulator.ALL_PICKS, 1
    known[simulator.TAKEN] = simulator.DECK & ~0b1111
    known[simulator.PLAYED : simulator.PLAYED + 4] = 0xFFF << 16  # twelve cards each
    sampler, indifferent = dealer.new_dealer(), np.zeros_like(expert.networks()["company"])
    odds = sampler.odds
    odds[unseen] = [[1, 2, 0], [3, 1, 1], [1, 1, 4]]
    weights = {order: odds[order, range(3)].prod() for order in permutations(unseen)}
    deals = sampled_hands(known, sampler, indifferent, 5000)
    drawn = Counter(tuple(hand.bit_length() - 1 for hand in hands[1:]) for hands in deals)
    for order, weight in weights.items():
        assert drawn[order] / 5000 == pytest.approx(weight / sum(weights.values()), abs=0.02 if weight else 0)


def test_a_run_of_equal_cards_ends_at_a_live_card_and_at_a_card_that_counts():
    state = simulator.new_state()
    simulator.reset(state, 1, True, False)
    state[simulator.HAND] = to_mask(parse_cards("3C 4C 6C 8C TD JD QD JS QS KS AS"))
    state[simulator.TAKEN + 1] = to_mask(parse_cards("5C"))
    assert set(from_mask(simulator.distinct(state))) == {"6C", "8C", "TD", "JD", "QD", "JS", "QS", "AS"}


def test_random_deals_give_every_card_to_every_seat_alike():
    state, stream, held = simulator.new_state(), compiled.new_stream(5), np.zeros((4, 52))
    indices = np.array([index_of(card) for card in CARDS])
    for _ in range(4000):
        simulator.reset(state, 1, False, False)
        simulator.deal(state, stream)
        held += state[:4, None] >> indices & 1
    assert (held.sum(0) == 4000).all() and (held.sum(1) == 13 * 4000).all()
    assert abs(held - 1000).max() < 110  # four standard deviations


@pytest.mark.parametrize("rectify", [False, True])
def test_a_compiled_layer_equals_numpy(rectify):
    dice = np.random.default_rng(0)
    weights, biases, inputs = (dice.normal(size=size).astype(np.float32) for size in ((70, 192), 70, 192))
    inputs[::3] = 0
    weights, biases = (np.round(values * 32) / 32 for values in (weights, biases))  # so that bfloat16 holds them
    packed, outputs, expected = network.pack([(weights, biases)]), network.aligned(128), weights @ inputs + biases
    assert network.dense(packed, 0, inputs, outputs, rectify) == len(packed)
    assert outputs[:70] == pytest.approx(expected.clip(0) if rectify else expected, abs=1e-4)


def test_a_plain_processor_with_no_folder_to_cache_in_gets_the_same_results():
    script = """
import numba.core.caching, numpy as np
def refuse(self):
    raise PermissionError
numba.core.caching._CacheLocator.ensure_cache_path = refuse
from deste.bots import compiled, network
stream, sums = compiled.new_stream(3), network.aligned(64)
network.dense(network.pack([(np.ones((1, 64)), np.ones(1))]), 0, np.arange(64, dtype=np.float32), sums, True)
print([compiled.random_member(stream, 0xF0F0F) for _ in range(20)], sums[0], network.dense.stats.cache_path)
"""
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    printed = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    stream = compiled.new_stream(3)
    expected = [compiled.random_member(stream, 0xF0F0F) for _ in range(20)]
    assert printed.stdout == f"{expected} 2017.0 None\n", printed.stderr
