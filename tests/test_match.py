import pickle

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from deste import IllegalAction, InvalidInput, Match
from deste.cards import CARDS, parse_cards
from tests.support.matches import played


def deck_starting(cards):
    first = cards.split()
    return [*first, *(card for card in CARDS if card not in first)]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("qs", "QS"),
        ("10d", "TD"),
        ("Q♠", "QS"),
        ("10♥\ufe0f", "TH"),
        (" a♧ ", "AC"),
        ("QS,AH, kh", "QS AH KH"),
        ("QS\tAH\u00a0KH\n", "QS AH KH"),
        (["qs", "2C"], "QS 2C"),
    ],
)
def test_cards_are_read_as_people_write_them(text, cards):
    assert " ".join(parse_cards(text)) == cards


@settings(max_examples=500)
@given(st.one_of(st.text(), st.text("10234TJQKAcdhsCDHS♠ ,"), st.none(), st.integers(), st.lists(st.lists(st.none()))))
@example("Qſ")
@example("1D")
@example("")
@example(10**5000)
def test_anything_else_is_a_card_or_one_clear_line(text):
    try:
        cards = parse_cards(text)
    except InvalidInput as error:
        assert error.code == "unknown_card"
        assert str(error).isprintable()
        assert len(str(error)) < 120
    else:
        assert cards
        assert set(cards) <= set(CARDS)
        assert "ſ" not in text


@pytest.mark.parametrize(
    ("game", "rules", "named"),
    [
        ("poker", None, "poker"),
        ("pisti", {"players": 3, "partners": True}, "partners"),
        ("pisti", {"partners": True}, "partners"),
        ("pisti", {"players": 5}, "players"),
        ("pisti", {"players": True}, "players"),
        ("pisti", {"leader": 2}, "leader"),
        ("pisti", {"target": -1}, "target"),
        ("pisti", {"target": 1001}, "target"),
        ("pisti", {"ace": 1.5}, "ace"),
        ("pisti", {"jack_pisti": "yes"}, "jack_pisti"),
        ("pisti", {"moon": "add"}, "moon"),
        ("hearts", {"passing": []}, "passing"),
        ("hearts", {"passing": "left"}, "passing"),
        ("hearts", {"passing": ["up"]}, "up"),
        ("hearts", {"passing": [["left"]]}, "passing"),
        ("hearts", {"moon": "halve"}, "moon"),
        ("hearts", {"dealer": 4}, "dealer"),
        ("hearts", {"target": "100"}, "target"),
        ("hearts", [1], "rules"),
    ],
)
def test_rules_that_make_no_sense_are_named(game, rules, named):
    with pytest.raises(InvalidInput, match=named):
        Match(game, rules)


@pytest.mark.parametrize(
    "decks", [[CARDS[:51]], [[*CARDS[:51], "2C"]], [[*CARDS[:51], "XX"]], list(CARDS), "2C", [None]]
)
def test_a_bad_deck_is_refused_at_once(decks):
    with pytest.raises(InvalidInput):
        Match("pisti", decks=decks)


@pytest.mark.parametrize("seat", [-1, 2, True, "0", 0.0, None])
def test_a_seat_must_exist(seat):
    with pytest.raises(InvalidInput, match="seat"):
        Match("pisti").act(seat, "2C")


def test_each_refusal_names_its_rule():
    def code(seat, action):
        with pytest.raises(IllegalAction) as refusal:
            match.act(seat, action)
        assert pickle.loads(pickle.dumps(refusal.value)).code == refusal.value.code
        return refusal.value.code

    # In order, the deck gives each seat one suit: clubs, diamonds, hearts, spades.
    match = Match("hearts", {"passing": ["across"]}, decks=[CARDS])
    assert code(0, "3C 4C") == code(0, "3C 3C 4C") == "pass_three_cards"
    assert code(0, "3C 4C 5D") == "card_not_held"
    match.act(0, "3C 4C 5C")
    assert code(0, "6C 7C 8C") == "already_passed"
    for seat, cards in ((3, "2S 3S 4S"), (2, "2H 3H 4H"), (1, "2D 3D 4D")):
        assert not match.view(2).received
        match.act(seat, cards)
    assert match.view(2).received == ("3C", "4C", "5C")
    assert code(1, "5D") == "not_your_turn"
    assert code(0, "AC") == "must_lead_two_of_clubs"
    assert code(0, "2C AC") == "play_one_card"
    match.act(0, "2C")
    match.act(1, "5D")
    assert code(2, "AH") == "must_follow_suit"
    match.act(2, "5C")
    assert code(3, "QS") == "no_points_on_first_trick"
    match.act(3, "AS")
    assert code(2, "AH") == "hearts_not_broken"
    match = played("hearts", {"target": 1})
    assert code(0, "2C") == "match_over"


def test_jacks_go_under_in_sight_of_all():
    view = Match("pisti", decks=[deck_starting("2H 9S JD JC")]).view(None)
    assert view.history == ((None, "JC"), (None, "JD"), (None, "9S"))
    assert (view.top, view.pile_size, view.hand, view.legal) == ("9S", 4, (), ())


def test_the_counter_follows_new_values_but_finished_hands_keep_theirs():
    match = Match("pisti", {"target": 1000}, decks=[deck_starting("AH TD 3C 9S 9H 4C 5C 6C")] * 2)
    match.act(0, "9H")
    assert match.scores == [4, 0]
    match.set_points({"ace": 5})
    assert match.scores == [8, 0]
    while match.view(None).hand_number == 1:
        match.act(match.to_act[0], match.view(match.to_act[0]).legal[0])
    first_hand = match.scores
    match.act(1, "9H")
    match.set_points({"ace": 0, "ten_of_diamonds": 20})
    assert match.scores == [first_hand[0], first_hand[1] + 20]
    assert list(match.view(None).sheet[0].scores) == first_hand


def test_point_values_are_checked():
    match = Match("pisti")
    for values in ({"ace": 101}, {"ace": -1}, {"target": 5}, {"ace": 2, "jack": "1"}, 7):
        with pytest.raises(InvalidInput):
            match.set_points(values)
    assert match.record()["actions"] == []
    with pytest.raises(InvalidInput):
        Match("hearts").set_points({"ace": 1})
    with pytest.raises(IllegalAction):
        played("pisti").set_points({"ace": 2})


def test_a_match_to_a_target_goes_on_while_the_lead_is_shared():
    tied = next(seed for seed in range(500) if len(played("pisti", seed=seed).result.winners) == 2)
    match = played("pisti", {"target": 1}, tied)
    assert len(match.view(None).sheet) > 1
    assert len(match.result.winners) == 1
    assert not match.result.mars
