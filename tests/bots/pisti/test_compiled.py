"""The Pişti expert's compiled parts, held against the library and against plain arithmetic."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import deste
from deste.bots.compiled import new_stream
from deste.bots.pisti import rollouts, solver
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import score_hand, trained_evaluator
from deste.bots.pisti.evidence import observe
from deste.bots.pisti.goal import goal_of
from deste.bots.pisti.possible_hands import MOST_WORLDS, imagine
from deste.bots.pisti.styles import AIMLESS, SHARP
from deste.cards import CARDS, JACK, RANK_MASKS, cards_of, mask_of
from deste.games.pisti.actions import Answer, Bluff
from deste.games.pisti.scoring import card_points
from deste.match import positions
from tests.bots.tables import after, deck_starting, finished, random_pisti_rules, turns

GREEDY = 1


def worlds_of(view):
    evidence = observe(view, trained_evaluator())
    return evidence, imagine(evidence, trained_evaluator(), new_stream(1))


def kinds(hand):
    return tuple(sorted(sim.kind_of(card.number) for card in cards_of(int(hand))))


def bent_deck(chance):
    """Ranks in runs, so that piştis, jacks on jacks and buried jacks are common."""
    order = chance.sample(range(13), 13)
    return sorted(CARDS, key=lambda card: order[card.rank] + chance.gauss(0, chance.choice([0.6, 1.2, 20])))


def test_the_compiled_rules_are_the_librarys():
    met = Counter()
    for seed in range(400):
        chance = random.Random(seed)
        match = finished(deste.Match("pisti", random_pisti_rules(chance), seed, [bent_deck(chance)]), "random", "easy")
        for true, events, choice in positions(match.record()):
            rules, sides = true.rules, len(true.rules.sides)
            if events[0]["type"] == "deal":
                state, shown = sim.new_state(rules, true.to_act[0]), mask_of(card for _, card in true.history)
                sim.begin(state, shown, true.pile[-1].number, card_points(mask_of(true.pile) ^ shown, rules))
                met["buried"] += len(true.history) > 1
            if events[-1]["type"] in ("deal", "refill"):
                sim.begin_deal(state)
                state[sim.HAND : sim.HAND + rules.players] = true.hands
            assert tuple(state[sim.POINTS : sim.POINTS + sides]) == true.scores[:sides]
            assert tuple(state[sim.CARDS : sim.CARDS + sides]) == true.captures.sizes[:sides]
            assert tuple(state[sim.HAND : sim.HAND + rules.players]) == true.hands
            assert (state[sim.PILE], state[sim.STOCK]) == (len(true.pile), len(true.stock))
            if choice:
                seat, (card,) = choice
                assert state[sim.TURN] == seat
                if len(true.pile) == 1 and true.pile[0].rank == card.rank:
                    met["jack on jack", rules.jack_pisti] += card.rank == JACK
                    met["last card", rules.last_card_pisti] += state[sim.IN_HANDS] + state[sim.STOCK] == 1
                sim.play(state, card.number)
    assert len(met) == 5 and min(met.values()) > 0


def test_the_compiled_claims_are_the_librarys():
    met = Counter()
    for seed in range(60):
        chance = random.Random(seed)
        rules = random_pisti_rules(chance) | {"bluff": True}
        match = finished(deste.Match("pisti", rules, seed, [bent_deck(chance)]), "random")
        for true, events, choice in positions(match.record()):
            rules, sides = true.rules, len(true.rules.sides)
            if events[0]["type"] == "deal":
                state, shown = sim.new_state(rules, true.to_act[0]), mask_of(card for _, card in true.history)
                sim.begin(state, shown, true.pile[-1].number, card_points(mask_of(true.pile) ^ shown, rules))
            if events[-1]["type"] in ("deal", "refill"):
                sim.begin_deal(state)
                state[sim.HAND : sim.HAND + rules.players] = true.hands
            if choice and isinstance(choice[1], Answer):
                on, card = true.pile
                shown = sim.PROVED if card.rank == on.rank else sim.CAUGHT
                outcome = sim.BELIEVED if choice[1] == Answer.BELIEVE else shown
                met[outcome, on.rank == JACK] += 1
                sim.make_move(state, card.number + outcome)
            elif choice and not isinstance(choice[1], Bluff):
                sim.make_move(state, choice[1][0].number)
        assert state[sim.POINTS : sim.POINTS + sides].tolist() == match.scores[:sides]
    assert len(met) == 6


@pytest.mark.parametrize("seed", range(16))
def test_worlds_respect_claims_the_peek_and_the_bottom_card(seed):
    chance = random.Random(seed)
    rules = random_pisti_rules(chance) | {"bluff": seed % 4 > 0, "peek": seed % 3 > 0, "open_bottom": True}
    match = finished(deste.Match("pisti", rules, seed, [bent_deck(chance)]), "random")
    for true, _, choice in list(positions(match.record()))[:-1]:
        view, held = true.view(choice[0]), list(true.hands)
        if view.claim:
            held[view.claim.seat] |= true.pile[-1].bit
        _, worlds = worlds_of(view)
        hands = worlds.hands[:, : len(held)]
        assert worlds.weights.sum() == pytest.approx(1)
        assert (np.bitwise_count(hands) == np.bitwise_count(held)).all()
        assert (np.bitwise_or.reduce(hands, axis=1) == hands.sum(axis=1)).all()
        assert not (hands & mask_of([*view.peek_memory, *(card for _, card in view.history)])).any()
        if view.deck_size or len(view.plays) == len(view.history):
            assert (hands & view.bottom.bit == np.array(held) & view.bottom.bit).all()
        if worlds.complete and len(hands) < 300:
            assert tuple(map(kinds, held)) in {tuple(map(kinds, row)) for row in hands}


@pytest.mark.parametrize("seed", range(12))
def test_a_view_is_read_back_exactly_and_the_true_hands_are_among_the_worlds(seed):
    chance = random.Random(seed)
    match = finished(deste.Match("pisti", random_pisti_rules(chance), seed, [bent_deck(chance)]), "random")
    for true, _, choice in list(positions(match.record()))[:-1]:
        view, players, sides = true.view(choice[0]), true.rules.players, len(true.rules.sides)
        evidence, worlds = worlds_of(view)
        assert tuple(evidence.state[sim.CARDS : sim.CARDS + sides]) == view.captured[:sides]
        assert tuple(evidence.state[sim.POINTS : sim.POINTS + sides]) == view.hand_points[:sides]
        assert (evidence.state[sim.PILE], evidence.state[sim.TURN]) == (view.pile_size, view.seat)
        assert worlds.weights.sum() == pytest.approx(1)
        hands = worlds.hands[:, :players]
        assert (np.bitwise_count(hands) == view.hand_sizes).all()
        assert (np.bitwise_or.reduce(hands, axis=1) == hands.sum(axis=1)).all()
        assert not (hands & mask_of(card for _, card in view.history)).any()
        if worlds.complete and len(hands) < 300:
            assert tuple(map(kinds, true.hands)) in {tuple(map(kinds, row)) for row in hands}


@pytest.mark.parametrize("seed", range(6))
def test_the_last_hand_is_weighted_by_what_the_face_down_cards_scored(seed):
    match = deste.Match("pisti", seed=seed)
    view = next(view for view in turns(match, "easy") if not view.deck_size)
    face_down = mask_of(deste.cards.parse_cards(match.record()["decks"][0])[:4])
    unseen = [card for card in CARDS if card not in view.hand and card not in [card for _, card in view.history]]
    points = card_points(face_down & mask_of(unseen), view.rules)
    ways = Counter(
        kinds(mask_of(hand))
        for hand in combinations(unseen, 4)
        if card_points(mask_of(unseen) ^ mask_of(hand), view.rules) == points
    )
    _, worlds = worlds_of(view)
    found = {kinds(row[1]): weight for row, weight in zip(worlds.hands, worlds.weights, strict=True)}
    assert found == pytest.approx({hand: count / ways.total() for hand, count in ways.items()})


def test_drawn_hands_leave_out_face_down_cards_that_the_score_gave_away():
    match = deste.Match("pisti", {"players": 4, "ace": 7}, decks=[deck_starting("2C TD AC 6C")])
    view = next(view for view in turns(match, "easy") if not view.deck_size)
    _, worlds = worlds_of(view)
    assert not worlds.complete and len(worlds.hands) == MOST_WORLDS
    assert not (worlds.hands[:, :4] & (sim.TWO_OF_CLUBS | sim.TEN_OF_DIAMONDS)).any()


def test_a_declined_rank_is_unlikely_but_not_impossible_and_a_dropped_one_is_likelier():
    view = after("pisti", deck_starting("3C 4C 5C 6C  6D 7C 8C 9C  KC KD QC QD"), "6D KC 7C QC")
    _, worlds = worlds_of(view)
    seven, eight, three, king = (
        worlds.weights[worlds.hands[:, 1] & RANK_MASKS[rank] != 0].sum() for rank in (5, 6, 1, 11)
    )
    assert 0 < seven < eight / 5
    assert king > three > eight


@pytest.mark.parametrize(("level", "style"), [("easy", GREEDY), ("expert", SHARP), ("random", AIMLESS)])
def test_an_opponents_style_is_recognised(level, style):
    guesses = Counter()
    for seed in range(8):
        view = next(view for view in turns(deste.Match("pisti", seed=seed), "normal", level) if not view.deck_size)
        guesses[observe(view, trained_evaluator()).styles[1].argmax()] += 1
    assert guesses.most_common(1)[0][0] == style


@pytest.mark.parametrize("seed", range(12))
def test_the_solver_agrees_with_the_library_on_the_last_choice(seed):
    rules = random_pisti_rules(random.Random(seed))
    match = finished(deste.Match("pisti", rules, seed), "easy")
    true = list(positions(match.record()))[-2 - rules["players"]].state
    view = true.view(true.to_act[0])
    evidence, worlds = worlds_of(view)
    values = solver.solve(evidence, worlds, goal_of(view, to_win=False), trained_evaluator())
    for card in view.hand:
        expected = 0
        for hands, weight in zip(worlds.hands.tolist(), worlds.weights, strict=True):
            state, _ = true._replace(hands=tuple(hands[: rules["players"]])).act(view.seat, (card,), None)
            while state.to_act:
                state, _ = state.act(state.to_act[0], cards_of(state.hands[state.to_act[0]]), None)
            others = [state.scores[side[0]] for side in true.rules.sides if view.seat not in side]
            expected += weight * (state.scores[view.seat] - sum(others) / len(others))
        assert values[sim.kind_of(card.number)] == pytest.approx(expected)


def test_the_solver_does_as_well_as_rollouts_and_no_better_than_honest_play_allows():
    gains = []
    for seed in range(20):
        view = next(view for view in turns(deste.Match("pisti", seed=seed), "normal") if not view.deck_size)
        (evidence, worlds), goal = worlds_of(view), goal_of(view, to_win=False)
        cards = np.array([card.number for card in view.hand])
        values = solver.solve(evidence, worlds, goal, trained_evaluator())
        search = rollouts.Search(view, evidence, worlds, goal, trained_evaluator(), new_stream(seed))
        sampled = search.play_out(cards, 1500).mean(axis=1)
        gains += [values[sim.kind_of(card)] - mean for card, mean in zip(cards, sampled, strict=True)]
    assert min(gains) > -0.5
    assert 0 < np.mean(gains) < 0.4


def test_the_network_reads_only_the_sizes_of_the_other_hands():
    evaluator = trained_evaluator()
    for view in turns(deste.Match("pisti", {"players": 4}, seed=1), "normal"):
        evidence, worlds = worlds_of(view)
        scores = set()
        for hands in worlds.hands[:5]:
            evidence.state[sim.HAND : sim.HAND + 4] = hands[:4]
            evidence.state[sim.FACE_DOWN_POINTS] += 1
            size = score_hand(evidence.state, evaluator)
            scores.add(tuple(evaluator.scores[:size]))
        assert len(scores) == 1
