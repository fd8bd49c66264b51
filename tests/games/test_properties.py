"""One suite that every game passes, over random mixes of its house rules."""

import json
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deste import IllegalAction, InvalidInput, Match, bot
from deste.cards import CARDS, cards_of, mask_of
from deste.games import GAMES
from deste.match import positions
from deste.shuffle import Shuffle
from tests.support.matches import POINTS, RULES, SEEDS, played, random_action

pytestmark = pytest.mark.parametrize("game", GAMES)


def every_card(game, state):
    held = [card for hand in state.hands for card in cards_of(hand)]
    if game == "pisti":
        taken = [card for side in state.rules.sides for card in cards_of(state.captures.hauls[side[0]].cards)]
        return [*held, *state.stock, *state.pile, *taken]
    passing = [card for cards in state.deal.passed for card in cards] if state.deal.phase == "pass" else []
    return [*held, *passing, *(card for _, card in state.trick), *(card for won in state.won for card in cards_of(won))]


def reshuffled(game, state, seat, chance):
    """The same position for this seat, with the cards that it cannot see changed round."""
    view = state.view(seat)
    known = set(view.hand) | {card for _, card in view.history}
    if game == "pisti":
        known |= {*view.peek_memory, view.bottom, view.last and view.last[1]}
        # The counters give away the points among the first pile's cards once they are taken, but not a believed card's.
        taken = {card for haul in state.captures.hauls for card in cards_of(haul.cards ^ haul.believed)}
        known |= {card for card in taken if card[0] in "AJ" or card in ("2C", "TD")}
        blank = [card for card in CARDS if card not in known and card[0] not in "AJ" and card not in ("2C", "TD")]
        groups = [blank, [card for card in CARDS if card not in known | taken]]
    else:
        known |= set() if seat is None else {*state.deal.passed[seat], *state.deal.received[seat]}
        # Who holds 2♣ is public once they must lead it.
        groups = [[card for card in CARDS if card not in known and (card != "2C" or state.deal.phase == "pass")]]
    group = chance.choice(groups)
    swap = dict(zip(group, chance.sample(group, len(group)), strict=True))

    def cards(some):
        return tuple(swap.get(card, card) for card in some)

    def masks(some):
        return tuple(mask_of(cards(cards_of(mask))) for mask in some)

    state = state._replace(hands=masks(state.hands))
    if game == "pisti":
        hauls = tuple(
            haul._replace(cards=masks([haul.cards])[0], believed=masks([haul.believed])[0])
            for haul in state.captures.hauls
        )
        state = state._replace(
            stock=cards(state.stock),
            pile=cards(state.pile),
            history=tuple((player, swap.get(card, card)) for player, card in state.history),
            last=state.last and (state.last[0], swap.get(state.last[1], state.last[1])),
            peek=state.peek and state.peek._replace(cards=cards(state.peek.cards)),
        )
        return state._replace(captures=state.captures._replace(hauls=hauls)).set_points({})
    passed, received = (tuple(map(cards, field)) for field in (state.deal.passed, state.deal.received))
    return state._replace(deal=state.deal._replace(dealt=masks(state.deal.dealt), passed=passed, received=received))


@given(data=st.data(), seed=SEEDS)
def test_cards_are_conserved(game, data, seed):
    for state, _, _ in positions(played(game, data.draw(RULES[game]), seed).record()):
        assert sorted(every_card(game, state)) == sorted(CARDS)


@given(data=st.data(), seed=SEEDS)
def test_a_record_replays_from_any_point(game, data, seed):
    match, chance = Match(game, data.draw(RULES[game]), seed), random.Random(seed)
    points = data.draw(POINTS)
    while not match.over:
        if game == "pisti" and chance.random() < 0.02:
            match.set_points(points)
        match.act(*random_action(match, chance))
        if match.over or chance.random() < 0.02:
            again = Match.from_record(json.loads(json.dumps(match.record())))
            assert again.record() == match.record()
            assert [again.view(seat) for seat in (None, 0, 1)] == [match.view(seat) for seat in (None, 0, 1)]


@given(data=st.data(), seed=SEEDS)
def test_only_legal_actions_are_taken_and_a_refusal_changes_nothing(game, data, seed):
    match, chance = Match(game, data.draw(RULES[game]), seed), random.Random(seed)
    while not match.over:
        seat, cards = chance.randrange(len(match.scores)), chance.choices(CARDS, k=chance.choice([1, 1, 2, 3]))
        view = match.view(seat)
        if len(set(cards)) == len(cards) == view.pick and set(cards) <= set(view.legal):
            match.act(seat, " ".join(cards))
            continue
        before = match.record()["actions"] if chance.random() < 0.1 else None
        with pytest.raises(IllegalAction):
            match.act(seat, " ".join(cards))
        with pytest.raises(InvalidInput):
            match.act(seat, "1X")
        assert match.view(seat) == view
        assert before in (None, match.record()["actions"])
        match.act(*random_action(match, chance))


@given(data=st.data(), seed=SEEDS)
def test_hidden_cards_change_no_view_event_or_bot(game, data, seed):
    record, chance = played(game, data.draw(RULES[game]), seed).record(), random.Random(seed)
    decks = Shuffle.from_seed(0).deck
    changed = 0
    for state, _, _ in list(positions(record))[seed % 3 : -1 : 3]:
        seat = chance.choice([None, *range(state.rules.players), *state.to_act])
        other = reshuffled(game, state, seat, chance)
        changed += other != state
        assert other.view(seat) == state.view(seat)
        assert other.view(seat).to_dict() == state.view(seat).to_dict()
        if seat in state.to_act:
            for level in ("random", "easy", "normal"):
                action = bot(level, 1).choose(state.view(seat))
                assert bot(level, 1).choose(other.view(seat)) == action
            # A hand's last card shows the whole hand's points, and a challenge shows a card.
            if sum(state.view(None).hand_sizes) > 1 and action != "challenge":
                parsed = GAMES[game].parse_action(action)
                assert other.act(seat, parsed, decks)[1] == state.act(seat, parsed, decks)[1]
    assert changed


@given(data=st.data(), seed=SEEDS)
def test_a_view_names_no_card_that_its_seat_has_not_seen(game, data, seed):
    for state, _, _ in positions(played(game, data.draw(RULES[game]), seed).record()):
        for seat in (None, 0):
            view = state.view(seat)
            seen = {*view.hand, *(card for _, card in view.history), *getattr(view, "passed", ())}
            if game == "pisti":
                seen |= {view.bottom, *(state.peek.cards if state.peek and state.peek.seat == seat else ())}
            shown = view.to_dict() | {"last": None}
            assert "history" not in shown
            assert {word for word in json.dumps(shown).split('"') if word in CARDS} <= seen


def test_a_view_is_immutable_and_can_go_to_a_worker(game):
    view = Match(game, seed=1).view(0)
    with pytest.raises(AttributeError):
        view.hand = ()
    with pytest.raises(AttributeError):
        view.hand[0].rank = 0
    view.to_dict()["hand"].clear()
    assert view.hand
    assert hash(pickle.loads(pickle.dumps(view))) == hash(view)


def test_a_seed_repeats_and_no_seed_does_not(game):
    assert Match(game, seed=5).record() == Match(game, seed=5).record() != Match(game, seed=6).record()
    assert Match(game).record()["decks"] != Match(game).record()["decks"]
