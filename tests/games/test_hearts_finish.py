"""The proof that a hand of Hearts is decided, held against playing out every way that it could go."""

from itertools import permutations
from random import Random

import pytest

from deste.cards import cards_of, mask_of
from deste.games import GAMES
from deste.games.actions import CardAction
from deste.shuffle import Shuffle

HEARTS = GAMES["hearts"]


def endings(state, seats_that_take=None):
    """The scores of every way to play out the hand."""
    if not state.to_act:
        return {state.scores}
    (seat,) = state.to_act
    found = set()
    for card in state.view(seat).legal:
        after, events = state.act(seat, CardAction((card,)), None)
        if seats_that_take is not None:
            seats_that_take.update(event["seat"] for event in events if event["type"] == "trick")
        found |= endings(after, seats_that_take)
    return found


def late_positions(seed, jack, cards_left):
    decks, chance = Shuffle.from_seed(seed).deck, Random(seed)
    state, _ = HEARTS.start(HEARTS.parse_rules({"target": 0, "passing": ["none"], "jack_of_diamonds": jack}), decks)
    while state.to_act:
        if len(state.history) >= 52 - cards_left:
            yield state
        (seat,) = state.to_act
        state, _ = state.act(seat, CardAction((chance.choice(state.view(seat).legal),)), decks)


@pytest.mark.parametrize("jack", [False, True])
def test_a_hand_that_may_be_finished_has_one_ending(jack):
    finishers = []
    for seed in range(150):
        for state in late_positions(seed, jack, 12):
            if able := sum(HEARTS.can_finish(state.view(seat)) for seat in range(4)):
                assert len(endings(state)) == 1
                finishers.append(able)
    assert set(finishers) == {1, 4}


def test_a_leader_may_finish_exactly_when_no_deal_of_the_unseen_cards_loses_them_a_trick():
    verdicts = set()
    for seed in range(25):
        state = next(late_positions(seed, False, 8))
        (leader,) = state.to_act
        if HEARTS.can_finish(state.view((leader + 1) % 4)):
            continue
        others, takers = [seat for seat in range(4) if seat != leader], set()
        unseen = cards_of(sum(state.hands[seat] for seat in others))
        for deal in {tuple(mask_of(order[at : at + 2]) for at in (0, 2, 4)) for order in permutations(unseen)}:
            hands = dict(zip(others, deal, strict=True)) | {leader: state.hands[leader]}
            endings(state._replace(hands=tuple(hands[seat] for seat in range(4))), takers)
        assert HEARTS.can_finish(state.view(leader)) == (takers == {leader})
        verdicts.add(takers == {leader})
    assert verdicts == {True, False}
