"""The Pişti expert's moves."""

import random

import pytest

import deste
from deste.bots import arena
from deste.bots.pisti import expert
from deste.bots.pisti.memory import Memory
from deste.cards import JACK
from tests.bots.tables import after, deck_starting, random_pisti_rules, turns, with_hidden_cards_moved

PARTNERS = {"players": 4, "partners": True}
#: The first pile and then each hand; the cards played; the rules; the cards that a club player would accept.
POSITIONS = {
    "takes a pişti": ("3C 4C 5C 6C  6D 9D 8C QC  9C KD QD 7D", "6D 9C", {}, "9D"),
    "takes a pişti by rank, not with a jack": ("3C 4C 5C 6C  6D 9D JC QC  9C KD QD 7D", "6D 9C", {}, "9D"),
    "takes by rank and keeps the jack": ("3C 4C 5C 6C  6D JD 8C QC", "", {}, "6D"),
    "takes with the card that scores": ("3C 4C 5C TC  TD TH 8C QC", "", {}, "TD"),
    "spends a jack on the ten of diamonds": ("3C 4C 5C TD  JD 7H 8C QC", "", {}, "JD"),
    "drops no jack on an empty pile": ("3C 4C 5C 6C  6D 9D 8C QC  JC KD QD 7D", "6D", {}, "KD QD 7D"),
    "opens with a rank that is gone": ("3C 4C 6H 6C  6D 9D 8C QC  6S KD QD 7D", "6D", {}, "6S"),
    "opens with one of three": ("3C 4C 5C 6C  6D 9D 8C QC  KC KD KH 7D", "6D", {}, "KC KD KH"),
    "keeps the ten of diamonds off the pile": ("3C 4C 5C 6C  TD 7H 8C QC", "", {}, "7H 8C QC"),
    "covers its partner's risk safely": (
        "3C 4C 5C 6C  6D 9D 8C QC  KC KD KH 7D  2D 2H 3D 3H  4D 4H 5D 5H",
        "6D",
        PARTNERS,
        "KC KD KH",
    ),
    "takes a pişti at a table of three": (
        "3C 4C 5C 6C  6D 9D 8C QC  KC KD QH 7D  7H JH 3D 3H",
        "6D 7D",
        {"players": 3},
        "7H",
    ),
    "takes a jack with a jack where that is a pişti": (
        "3C 4C 5C 6C  6D JD 8C QC  JC KD QD 7D",
        "6D JC",
        {"jack_pisti": True},
        "JD",
    ),
    "guards an ace that is worth a hundred": ("3C 4C 5C 6C  AC AD 8C QC", "", {"ace": 100}, "8C QC"),
    "takes an ace that is worth a hundred": ("3C 4C 5C AH  JC 7D 8C QC", "", {"ace": 100}, "JC"),
}


@pytest.mark.parametrize("name", POSITIONS)
@pytest.mark.parametrize("lead", [None, 900, -900], ids=["one hand", "match won", "match lost"])
def test_it_makes_the_move_that_a_club_player_would(name, lead):
    cards, plays, rules, accepted = POSITIONS[name]
    view = after("pisti", deck_starting(cards), plays, rules | {"target": 901 if lead else 0})
    if lead:
        ahead = [(seat in view.rules.side_of(view.seat)) == (lead > 0) for seat in range(view.rules.players)]
        view = view._replace(scores=tuple(n + 900 * up for n, up in zip(view.scores, ahead, strict=True)))
    assert {deste.bot("expert", seed).choose(view) for seed in range(4)} <= set(accepted.split())


@pytest.mark.parametrize("rules", [{}, PARTNERS, {"players": 3}])
def test_whole_hands_have_no_missed_pisti_and_no_wasted_jack(rules):
    chances = 0
    for seed in range(8):
        for view in turns(deste.Match("pisti", rules, seed), "expert", "random"):
            if view.seat % 2:
                continue
            (card,) = expert.choose(view, seed)
            ranks = [held.rank for held in view.hand]
            if view.pile_size == 1 and view.top.rank in ranks and view.top.rank != JACK:
                chances += 1
                assert card.rank == view.top.rank
            if not view.pile_size and card.rank == JACK and set(ranks) != {JACK}:
                # A jack cannot be matched for a pişti, so it may be the only safe opening.
                assert all(Memory.of(view).unseen_of(rank) for rank in ranks if rank != JACK)
    assert chances


def test_it_gives_up_points_to_win_the_match():
    """With the match decided it plays for points. With the match at stake it sometimes takes fewer."""
    changed = 0
    for seed in range(90):
        for view in turns(deste.Match("pisti", {"target": 500}, seed), "normal"):
            if view.hand_number > 1:
                break
            if view.deck_size or len(view.hand) not in (2, 3):
                continue
            points = {cards: value for cards, value, _ in expert.evaluate(view, 0, view.hand[:1])}
            decided = view._replace(scores=(view.hand_points[0] + 499, view.hand_points[1]))
            assert points[expert.choose(decided, 0)] == pytest.approx(max(points.values()), abs=expert.ODD_MOVE_TOLL)
            close = view._replace(scores=(500, 500))
            changed += points[expert.choose(close, 0)] < max(points.values()) - expert.ODD_MOVE_TOLL
    assert changed


@pytest.mark.parametrize("seed", range(8))
def test_moving_the_hidden_cards_changes_neither_its_move_nor_its_estimates(seed):
    match = deste.Match("pisti", random_pisti_rules(random.Random(seed)), seed)
    for number, view in enumerate(turns(match, "normal", "random")):
        if number % 7 == seed % 7:
            twin = with_hidden_cards_moved(match, view.seat, seed)
            assert twin.record()["decks"] != match.record()["decks"] or not view.deck_size
            assert deste.bot("expert", 5).choose(twin.view(view.seat)) == deste.bot("expert", 5).choose(view)
            if number < 7:
                assert expert.evaluate(twin.view(view.seat), 5, ()) == expert.evaluate(view, 5, ())


def test_it_follows_point_values_that_change_during_a_hand():
    match = deste.Match("pisti", seed=2)
    nothing = dict.fromkeys(["ace", "jack", "two_of_clubs", "ten_of_diamonds", "pisti", "most_cards"], 0)
    for number, view in enumerate(turns(match, "expert")):
        if number == 22:
            assert {option.points for option in expert.evaluate(view, 0, ())} != {0}
        if number == 40:
            assert {option.points for option in expert.evaluate(view, 0, ())} == {0}
        if number in (10, 30):
            match.set_points(nothing if number == 30 else {"ace": 7, "pisti": 1})
    assert match.scores == [0, 0]


def test_it_beats_easy():
    assert arena.run("pisti", "expert", "easy", deals=30, workers=1).interval[0] > 0
