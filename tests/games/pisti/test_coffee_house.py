"""Bluffs, the peek and the open bottom card, in set positions. Whole matches are in `test_cases.py`."""

import pytest

from deste import IllegalAction, InvalidInput, Match, bot
from deste.bots import LEVELS
from deste.games import GAMES
from deste.match import positions
from tests.bots.tables import deck_starting, turns

#: Seat 0 can take the first pile with 6D, and then answer the opening 9C with a match, a jack or the ten of diamonds.
DECK = deck_starting("3C AC 5C 6C  6D 9D JC TD  9C JD QD 7D")
PISTI = GAMES["pisti"]


def match_after(actions, **rules):
    match = Match("pisti", {"bluff": True} | rules, decks=[DECK])
    for action in filter(None, actions.split(",")):
        match.act(match.to_act[0], action)
    return match


def events_of(match):
    return [events for _, events, _ in positions(match.record())]


@pytest.mark.parametrize(
    ("before", "rules", "action", "code"),
    [
        ("6D,9C", {"bluff": False}, "bluff 9D", "no_bluffing"),
        ("", {}, "bluff 6D", "bluff_needs_lone_card"),
        ("6D", {}, "bluff 9C", "bluff_needs_lone_card"),
        ("6D,9C,TD", {}, "bluff QD", "bluff_needs_lone_card"),
        ("6D,JD", {}, "bluff JC", "bluff_on_jack"),
        ("6D,9C", {}, "bluff 9D TD", "play_one_card"),
        ("6D,9C", {}, "bluff 9H", "card_not_held"),
        ("6D,9C", {}, "believe", "nothing_claimed"),
        ("6D,9C,bluff 9D,believe", {}, "challenge", "nothing_claimed"),
        ("6D,9C,bluff 9D", {}, "QD", "answer_first"),
        ("6D,9C,bluff 9D", {}, "bluff QD", "answer_first"),
    ],
)
def test_an_action_that_is_not_open_names_its_rule_and_changes_nothing(before, rules, action, code):
    match = match_after(before, **rules)
    view, record = match.view(match.to_act[0]), match.record()
    with pytest.raises(IllegalAction) as refusal:
        match.act(view.seat, action)
    assert refusal.value.code == code
    assert (match.view(view.seat), match.record()) == (view, record)


def test_the_last_card_cannot_bluff_where_it_makes_no_pisti():
    matches = (Match("pisti", {"bluff": True, "last_card_pisti": False}, seed) for seed in range(100))
    match, view = next(
        (match, view)
        for match in matches
        for view in turns(match, "easy")
        if view.deck_size + sum(view.hand_sizes) == view.pile_size == 1 and view.top[0] != "J"
    )
    assert not view.calls
    with pytest.raises(IllegalAction) as refusal:
        match.act(view.seat, f"bluff {view.hand[0]}")
    assert refusal.value.code == "bluff_with_last_card"


def test_only_the_next_seat_answers():
    with pytest.raises(IllegalAction, match="not your turn"):
        match_after("6D,9C,bluff TD").act(0, "believe")


@pytest.mark.parametrize(("typed", "stored"), [(" Bluff  10♦ ", "bluff TD"), ("BELIEVE\n", "believe")])
def test_calls_are_read_as_people_type_them(typed, stored):
    assert str(PISTI.parse_action(typed)) == stored


@pytest.mark.parametrize("typed", ["bluff", "bluff 1X", "believe 7H", "   "])
def test_a_malformed_call_is_refused(typed):
    with pytest.raises(InvalidInput):
        PISTI.parse_action(typed)


def test_a_face_down_card_is_shown_to_its_player_alone():
    match = match_after("6D,9C,bluff TD")
    own, answerer, spectator = (match.view(seat).to_dict() for seat in (0, 1, None))
    assert (own["top"], own["last"], match.view(0).history[-1]) == ("TD", {"seat": 0, "card": "TD"}, (0, "TD"))
    assert (answerer["legal"], answerer["pick"], answerer["calls"]) == ([], 0, ["believe", "challenge"])
    assert own["calls"] == spectator["calls"] == []
    for view in (answerer, spectator):
        assert (view["top"], view["last"], view["pile_size"]) == (None, {"seat": 0, "card": None}, 2)
        assert view["claim"] == own["claim"] == {"seat": 0, "on": "9C"}
    assert match.view(1).history[-1] == (1, "9C")
    assert match.view(0).public_part() == match.view(1).public_part()


@pytest.mark.parametrize("then", ["", ",believe", ",believe,QD"])
def test_the_others_learn_nothing_from_which_card_is_face_down(then):
    def told(card):
        match = match_after(f"6D,9C,bluff {card}{then}")
        views = [match.view(seat) for seat in (1, None)]
        moves = [bot(level, 1).choose(views[0]) for level in LEVELS if match.to_act == [1]]
        rests = [PISTI.rest_ms(event) for events in events_of(match) for event in events]
        return views, match.scores, events_of(match), rests, moves

    assert told("9D") == told("JC") == told("TD")


@pytest.mark.parametrize(
    ("card", "matches", "scores", "top"), [("9D", True, [21, 0], None), ("JC", False, [1, 20], "JC")]
)
def test_a_challenge_shows_the_card(card, matches, scores, top):
    match = match_after(f"6D,9C,bluff {card},challenge")
    shown = {"type": "challenge", "seat": 1, "claimer": 0, "card": card, "matches": matches, "points": 20}
    assert events_of(match)[-1][0] == shown
    view = match.view(None)
    assert (match.scores, view.top, view.history[-1], view.last) == (scores, top, (0, card), (0, card))


def test_a_believed_last_card_stays_hidden_in_the_next_hand():
    matches = (Match("pisti", {"bluff": True, "hands": 2}, seed) for seed in range(100))
    match, view = next(
        (match, view)
        for match in matches
        for view in turns(match, "easy")
        if view.hand_number == view.deck_size + sum(view.hand_sizes) == 1 and view.legal and view.calls
    )
    match.act(1, view.calls[0])
    match.act(0, "believe")
    assert match.view(0).hand_number == 2 and match.view(0).top
    assert [match.view(seat).last for seat in (0, None, 1)] == [(1, None), (1, None), (1, view.hand[0])]


def test_a_clock_never_bluffs_and_always_believes():
    assert PISTI.clock_action(match_after("6D,9C").view(0), "bluff TD") == "TD"
    assert PISTI.clock_action(match_after("6D,9C,bluff TD").view(1), "challenge") == "believe"


def test_the_first_to_capture_peeks_until_its_next_action():
    def peeked(actions):
        match = match_after(actions, peek=True)
        return [match.view(seat).to_dict()["peeked"] for seat in (0, 1, None)]

    assert peeked("6D") == peeked("6D,9C") == [["3C", "5C", "AC"], [], []]
    assert peeked("") == peeked("6D,9C,9D") == peeked("6D,9C,bluff TD") == peeked("6D,9C,TD,JD") == [[], [], []]
    match = match_after("6D,9C,9D", peek=True)
    assert [match.view(seat).peek_memory for seat in (0, 1)] == [("3C", "5C", "AC"), ()]
    assert "AC" not in [card for _, card in match.view(0).history]


def test_a_partner_does_not_share_the_peek():
    match = match_after("6D", peek=True, players=4, partners=True)
    assert [bool(match.view(seat).peek_memory) for seat in range(4)] == [True, False, False, False]


def test_the_bottom_card_is_shown_to_all_only_by_its_rule():
    assert {match_after("6D", open_bottom=True).view(seat).to_dict()["bottom"] for seat in (0, 1, None)} == {DECK[-1]}
    assert match_after("6D").view(0).to_dict()["bottom"] is None


@pytest.mark.parametrize("rules", [{"bluff": True}, {"peek": True}, {"open_bottom": True}, {"hands": 1}])
def test_these_rules_are_not_rated(rules):
    assert PISTI.parse_rules(rules).pool is None
