"""A sample is a position that could really have come about, for all that the seat knows."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import deste
from deste import InvalidInput, Match
from deste.cards import CARDS, cards_of, mask_of
from deste.games.dealing import dealer
from deste.games.hearts.tricks import POINT_CARDS, legal_mask
from tests.support.matches import RULES, SEEDS, random_action


def positions(game, rules, seed):
    match, chance = Match(game, rules, seed), Random(seed)
    while not match.over and match.view(None).hand_number < 3:
        yield match, chance
        match.act(*random_action(match, chance))
    yield match, chance


def check_hearts(sample, _players):
    """Every card that was played was legal from the hands that the sample gives, and passed cards arrived."""
    views = [sample.view(seat) for seat in range(4)]
    history, passing = views[0].history, views[0].phase == "pass"
    held = [{*view.hand, *(card for seat, card in history if seat == view.seat)} for view in views]
    assert sorted(card for view in views for card in (*held[view.seat], *view.passed * passing)) == sorted(CARDS)
    assert all(held[view.seat] >= set(view.received) for view in views)
    assert history or passing or "2C" in views[sample.to_act[0]].hand
    broken = False
    for at, (seat, card) in enumerate(history):
        assert card.bit & legal_mask(mask_of(held[seat]), history[at - at % 4 : at], at < 4, broken)
        held[seat].remove(card)
        broken |= card.endswith("H") or (card == "QS" and views[0].rules.queen_breaks_hearts)


def check_pisti(sample, players):
    """Each card is in one place, and the open bottom card went to the last seat dealt."""
    state, view = sample._state, sample.view(None)
    taken = {card for haul in state.captures.hauls for card in cards_of(haul.cards)}
    hands = [sample.view(seat).hand for seat in range(players)]
    assert sorted([*taken, *state.pile, *state.stock, *sum(hands, ())]) == sorted(CARDS)
    if view.bottom and state.stock:
        assert state.stock[-1] == view.bottom
    elif view.bottom:
        last = (view.leader - 1) % players
        assert view.bottom in hands[last] or (last, view.bottom) in state.history[-4 * players :]


@pytest.mark.parametrize(("game", "check"), [("hearts", check_hearts), ("pisti", check_pisti)])
@given(data=st.data(), seed=SEEDS)
def test_a_sample_gives_the_same_view_and_could_have_come_about(game, check, data, seed):
    for match, chance in positions(game, data.draw(RULES[game]), seed):
        players = len(match.scores)
        if chance.random() < 0.4 or match.over:
            view = match.view(chance.choice([None, *range(players)] if len(match.view(0).hand) < 8 else range(players)))
            sample = deste.sample(view, seed)
            assert sample.view(view.seat) == view
            check(sample, players)
    while not sample.over and sample.view(None).hand_number < 4:
        sample.act(*random_action(sample, chance))


def test_a_seat_that_threw_points_on_the_first_trick_holds_nothing_else():
    hearts = [card for card in CARDS if card.endswith("H")]
    rest = iter([card for card in CARDS if card not in hearts])
    match = Match(
        "hearts", {"passing": ["none"]}, decks=[[hearts.pop() if at % 4 == 1 else next(rest) for at in range(52)]]
    )
    match.act(0, "2C")
    match.act(1, "2H")
    hands = {deste.sample(match.view(0), seed).view(1).hand for seed in range(20)}
    assert all(mask_of(hand) & ~POINT_CARDS == 0 for hand in hands)


@pytest.mark.parametrize("game", ["hearts", "pisti"])
def test_the_seed_and_the_view_alone_decide_a_sample(game):
    view = Match(game, seed=1).view(0)
    twin = deste.sample(view, "other").view(0)
    hands = [deste.sample(seen, seed).view(1).hand for seen, seed in ((view, 5), (twin, 5), (view, 6), (view, None))]
    assert hands[0] == hands[1]
    assert len(set(hands)) == 3


def test_every_deal_that_fits_is_as_likely_as_any_other():
    deal, chance = dealer(0b11111, (0b00111, 0b11111, 0b11110), (2, 2, 1)), Random(1)
    counts = Counter(tuple(deal(chance)) for _ in range(8000))
    assert len(counts) == 8
    assert all(880 < count < 1120 for count in counts.values())


def test_a_sample_has_no_record_and_needs_a_view():
    match = Match("pisti", seed=1)
    for code, wrong in (
        ("no_record", deste.sample(match.view(0)).clone().record),
        ("not_a_view", lambda: deste.sample(match)),
        ("invalid_seed", lambda: deste.sample(match.view(0), 1.5)),
    ):
        with pytest.raises(InvalidInput) as refusal:
            wrong()
        assert refusal.value.code == code


@pytest.mark.parametrize("game", ["hearts", "pisti"])
def test_a_clone_has_the_same_cards_to_come_and_goes_its_own_way(game):
    match = Match(game, {"hands": 3})
    match.act(*random_action(match, Random(0)))
    before, clone = match.record(), match.clone()
    for playing in (clone, match):
        assert match.record() == before
        chance = Random(1)
        while not playing.over:
            playing.act(*random_action(playing, chance))
    assert clone.record() == match.record()
