"""Hearts, move by move against OpenSpiel's independent implementation."""

import random

import pyspiel
import pytest

from deste import Match
from deste.cards import CARDS

DIRECTIONS = ["none", "left", "across", "right"]


def bent_deck(chance):
    """Long suits, voids and hands of nothing but points, which a fair deck almost never deals."""
    noise = chance.choice([0, 0.3, 1, 3])
    order = chance.sample(range(4), 4)
    cards = sorted(CARDS, key=lambda card: order[2 if card == "QS" else card.suit] + chance.gauss(0, noise + 0.01))
    hands = chance.sample([cards[at : at + 13] for at in range(0, 52, 13)], 4)
    return [hands[at % 4][at // 4] for at in range(52)]


@pytest.mark.parametrize("bent", [False, True])
@pytest.mark.parametrize(("queen_breaks", "jack"), [(False, False), (True, False), (False, True), (True, True)])
def test_hands_agree(queen_breaks, jack, bent):
    theirs = pyspiel.load_game("hearts", {"qs_breaks_hearts": queen_breaks, "jd_bonus": jack})
    moons = 0
    for seed in range(300):
        chance = random.Random(seed)
        deck, direction = bent_deck(chance) if bent else chance.sample(CARDS, 52), seed % 4
        rules = {"target": 0, "passing": [DIRECTIONS[direction]]}
        match = Match("hearts", rules | {"queen_breaks_hearts": queen_breaks, "jack_of_diamonds": jack}, decks=[deck])
        state = theirs.new_initial_state()
        for action in (direction, *(card.number for card in deck)):
            state.apply_action(action)
        while not state.is_terminal():
            seat = state.current_player()
            view = match.view(seat)
            assert seat == match.to_act[0]
            assert [card.number for card in view.legal] == state.legal_actions()
            cards = chance.sample(view.legal, view.pick)
            match.act(seat, " ".join(cards))
            for card in cards:
                state.apply_action(card.number)
        assert match.result.scores == [26 - points for points in state.returns()]
        moons += sum(match.scores) > 26
    assert moons
