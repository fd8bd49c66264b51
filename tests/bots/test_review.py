"""The review of a seat's choices."""

import json
import pickle
import random

import pytest

import deste
from deste.bots import review
from deste.bots.base import Option
from deste.bots.pisti import expert
from deste.cards import CARDS
from deste.games.actions import parse_card_action
from deste.match import positions
from tests.bots.tables import RANDOM_RULES, after, deck_starting, finished, turns, with_hidden_cards_moved


def reviewed(match, seat=0):
    return deste.review(match.record(), seat)


@pytest.mark.parametrize("game", RANDOM_RULES)
def test_choices_are_the_seats_unforced_moves_at_their_frames(game):
    match = deste.Match(game, {"target": 30}, seed=1)
    if game == "pisti":
        match.set_points({"ace": 2})
    views = [view for view in turns(match, "easy") if view.seat == 1 and len(view.legal) > view.pick]
    found, frames = review.choices(match.record(), 1), list(positions(match.record()))
    assert [choice.view for choice in found] == views
    assert all(set(frames[frame].choice[1]) == set(played) for frame, _, played in found)
    assert pickle.loads(pickle.dumps(found)) == found
    for seat in (4, -1, "0", None):
        with pytest.raises(deste.InvalidInput, match="no seat"):
            review.choices(match.record(), seat)


@pytest.mark.parametrize("game", RANDOM_RULES)
def test_a_review_is_json_that_adds_up_and_finds_more_loss_in_worse_play(game):
    totals = []
    for level in ("random", "expert"):
        summaries = [
            reviewed(finished(deste.Match(game, {"target": 0}, seed), level, "normal", "normal", "normal"))
            for seed in (1, 2)
        ]
        totals.append(sum(summary["total_loss"] for summary in summaries))
        for summary in summaries:
            assert json.loads(json.dumps(summary, allow_nan=False)) == summary
            assert review.summarize(reversed(summary["choices"])) == summary
            mistakes = sorted((each["loss"] for each in summary["choices"] if each["mistake"]), reverse=True)
            assert [each["loss"] for each in summary["worst"]] == mistakes[:5]
            assert summary["mistakes"] == len(mistakes)
            for each in summary["choices"]:
                points = {tuple(option["cards"]): option["points"] for option in each["options"]}
                assert points[tuple(each["best"])] == max(points.values())
                assert each["loss"] == pytest.approx(max(points.values()) - points[tuple(each["played"])], abs=0.02)
    assert totals[0] > 3 * totals[1]


@pytest.mark.parametrize(("loss", "error", "mistake"), [(3, 0.5, True), (3, 2, False), (0.2, 0, False)])
def test_a_loss_within_the_noise_is_no_mistake(monkeypatch, loss, error, mistake):
    view = after("pisti", deck_starting("3C 4C 5C 6C  6D 9D 8C QC"), "")
    best, played = parse_card_action("6D"), parse_card_action("9D")
    monkeypatch.setattr(expert, "evaluate", lambda *_: [Option(played, 1 - loss, error), Option(best, 1, 0)])
    judgement = review.judge(review.Choice(0, view, played))
    assert (judgement["loss"], judgement["mistake"], bool(judgement["reason"])) == (loss, mistake, mistake)


@pytest.mark.parametrize("seed", range(3))
def test_pisti_is_judged_the_same_however_the_hidden_cards_lay_and_the_hand_went_on(seed):
    match = deste.Match("pisti", RANDOM_RULES["pisti"](random.Random(seed)), seed)
    views = turns(match, "random")
    view = next(view for view in views if len(view.history) > 10 * seed and len(view.hand) > 2)
    twin = with_hidden_cards_moved(match, view.seat, seed)
    assert_judged_alike(view, finished(match, "random"), finished(twin, "random"))


def test_hearts_is_judged_the_same_however_the_hidden_cards_lay_and_the_hand_went_on():
    deck = random.Random(1).sample(CARDS, 52)
    other = [deck[at if at % 4 == 0 else at - at % 4 + at % 4 % 3 + 1] for at in range(52)]
    match, twin = (deste.Match("hearts", {"target": 0}, decks=[cards]) for cards in (deck, other))
    assert_judged_alike(match.view(0), finished(match, "random"), finished(twin, "random"))


def assert_judged_alike(view, match, twin):
    first, second = (
        next(choice for choice in review.choices(each.record(), view.seat) if choice.view == view)
        for each in (match, twin)
    )
    assert match.view(None).history != twin.view(None).history
    assert review.judge(first) == review.judge(second)


@pytest.mark.parametrize(
    ("cards", "plays", "played", "better", "code"),
    [
        ("3C 4C 5C 6C  6D 9D JC QC  9C KD QD 7D", "6D 9C", "JC", "9D", "missed_pisti"),
        ("3C 4C 5C 6C  6D 9D 8C QC", "", "9D", "6D", "missed_capture"),
        ("3C 4C 5C 6C  6D JD 8C QC", "", "JD", "6D", "jack_not_needed"),
        ("3C 4C 5C TC  TD TH 8C QC", "", "TH", "TD", "capture_scores"),
        ("3C 4C 5C 6C  6D 9D 8C QC  6S 6H QD JD", "6D", "QD", "6H", "rank_gone"),
        ("3C 4C 5C 6C  6D 9D 8C QC  6S 6H QD JD", "6D", "JD", "6H", "jack_dropped"),
        ("3C 4C 5C 6C  6D 9D 8C QC  KC KD KH 7D", "6D", "7D", "KC", "fewer_out"),
    ],
)
def test_a_plain_mistake_gets_the_better_card_and_its_reason(cards, plays, played, better, code):
    judgement = review.judge(review.Choice(0, after("pisti", deck_starting(cards), plays), parse_card_action(played)))
    assert (judgement["mistake"], judgement["best"], judgement["reason"]["code"]) == (True, [better], code)
