"""Every reason is true of its position, nearly every mistake has one, and so does every hint."""

import random
import re

import pytest

import deste
from deste.bots import review
from deste.bots.games import GAME_BOTS
from deste.bots.hints import hint
from deste.bots.outcomes_for_reasons import Measure, outcomes_of, weightiest
from deste.games.base import has_choice
from tests.bots.hearts import truth as hearts_truth
from tests.bots.pisti import truth as pisti_truth
from tests.bots.tables import RANDOM_RULES, after, deck_starting, finished, turns

TRUTH = {"hearts": hearts_truth, "pisti": pisti_truth}
SWITCHES = {"hearts": (), "pisti": ("bluff", "peek", "open_bottom")}
HANDS_PLAYED_OUT = {"hearts": 60, "pisti": 150}


def sentences(game, from_playouts):
    every = {
        code: label for theme in GAME_BOTS[game].coaching.themes.values() for code, label in theme.sentences.items()
    }
    return {
        code
        for code, label in every.items()
        if ("{card_percent}" in label.text or "_average" in label.text) == from_playouts
    }


def pairs(game, seeds, switches=()):
    """Positions under random rules, each with two different choices."""
    for seed in seeds:
        chance = random.Random(seed)
        rules = RANDOM_RULES[game](chance) | {name: chance.random() < 0.4 for name in switches}
        for view in turns(deste.Match(game, rules, seed), "random", "easy", "normal"):
            texts = [*view.calls, *(" ".join(chance.sample(view.legal, view.pick)) for _ in view.legal)]
            played, better = (review.parsed(view, chance.choice(texts)) for _ in range(2))
            if played != better:
                yield view, played, better


@pytest.mark.parametrize("game", TRUTH)
def test_every_rule_of_thumb_is_true_as_worded(game):
    coaching, met = GAME_BOTS[game].coaching, set()
    for view, played, better in pairs(game, range(400), SWITCHES[game]):
        if reason := coaching.rule_of_thumb(view, played, better):
            met.add(reason["code"])
            assert TRUTH[game].is_true(reason, view, str(played).split(), str(better).split()), (reason, view)
            assert re.search("[♣♦♥♠]", coaching.with_text(reason)["text"])
    assert met == sentences(game, from_playouts=False)


@pytest.mark.parametrize("game", TRUTH)
def test_the_figures_from_playouts_are_those_of_legal_play_on_deals_that_fit_the_view(game, monkeypatch):
    coaching, met = GAME_BOTS[game].coaching, set()
    outcomes = outcomes_of(coaching)
    monkeypatch.setattr(outcomes, "DEALS", 12)
    for view, *actions in list(pairs(game, range(HANDS_PLAYED_OUT[game]), SWITCHES[game]))[::5]:
        if coaching.rule_of_thumb(view, *actions) or not outcomes.measure(view, 1, *actions):
            continue
        lines = outcomes.play_out(view, 1, actions)
        for measure in outcomes.measure(view, 1, *actions):
            # Given either sign, so that each difference is told.
            told = weightiest([measure._replace(worth=1), measure._replace(worth=-1)]) if measure.worth else None
            for at, name in enumerate(("played", "card") if told else ()):
                met.add(told["code"])
                hands, plays = lines.hands.tolist(), lines.plays[:, at].tolist()
                figure = TRUTH[game].figure(told["code"], view, hands, plays, str(actions[at]).split())
                if f"{name}_percent" in told:
                    assert told[f"{name}_percent"] == round(100 * figure)
                else:
                    assert told[f"{name}_average"] == round(figure, 1)
                assert coaching.with_text(told | {"card": "2C", "played": "3C"})["text"]
    assert met == sentences(game, from_playouts=True)


def test_a_difference_is_told_only_if_it_is_clear_and_favours_the_better_choice():
    often, seldom = [True] * 41 + [False] * 59, [True] * 12 + [False] * 88
    assert weightiest([Measure("a", -1, often, seldom), Measure("b", -9, often, seldom)]) == {
        "code": "b",
        "played_percent": 41,
        "card_percent": 12,
    }
    assert weightiest([Measure("a", 1, often, seldom)]) is None
    assert weightiest([Measure("a", -1, often, [False] * 63 + [True] * 37)]) is None


@pytest.mark.parametrize(("game", "hands"), [("pisti", 4), ("hearts", 2)])
def test_nine_mistakes_in_ten_have_a_reason(game, hands):
    mistakes = [
        choice
        for level in ("random", "easy", "normal")
        for seed in range(hands)
        for choice in deste.review(finished(deste.Match(game, {"target": 0}, seed), level, "normal").record(), 0)[
            "choices"
        ]
        if choice["mistake"]
    ]
    assert sum(bool(choice["reason"]) for choice in mistakes) >= 0.9 * len(mistakes) > 10


@pytest.mark.parametrize("game", TRUTH)
def test_the_unseen_cards_are_placed_in_other_hands_only(game):
    view = list(turns(deste.Match(game, {"target": 0}, 3), "normal"))[21]
    unseen = outcomes_of(GAME_BOTS[game].coaching).unseen(view, 0)
    assert unseen and not set(unseen) & {*view.hand, *(card for _, card in view.history)}
    assert all(chances[view.seat] == 0 and sum(chances) <= 101 for chances in unseen.values())
    assert sum(map(sum, unseen.values())) == pytest.approx(100 * (sum(view.hand_sizes) - len(view.hand)), rel=0.15)


@pytest.mark.parametrize("game", TRUTH)
def test_a_hint_is_the_experts_choice_with_a_reason_that_names_a_card(game):
    for view in turns(deste.Match(game, {"target": 0}, 2), "easy"):
        if view.seat == 0:
            given = hint(view)
            assert given["action"] == deste.bot("expert", 0).choose(view)
            assert (given["reason"]["code"] == "forced") == (not has_choice(view))
            assert set(given["reason"]["card"].split()) <= set(given["action"].split())
            assert re.search("[♣♦♥♠]", given["reason"]["text"])


def test_a_hint_says_why_in_plain_words():
    view = after("pisti", deck_starting("3C 4C 5C 6C  6D TD 8C QC  TC KD QD 7D"), "6D TC")
    assert hint(view)["reason"]["text"] == "10♦ matches the only card on the table, which makes a pişti."


def test_a_large_loss_that_comes_of_a_moon_is_not_put_down_to_a_rule_of_thumb(monkeypatch):
    coaching = GAME_BOTS["hearts"].coaching
    view, played, better = next(
        pair for pair in pairs("hearts", range(9)) if (coaching.rule_of_thumb(*pair) or {}).get("code") == "duck_higher"
    )
    moon = Measure("moon_chance", 30, [False] * 100, [True] * 60 + [False] * 40, overrules=True)
    monkeypatch.setattr(outcomes_of(coaching), "measure", lambda *_: [moon])
    codes = [review.explain(view, played, better, loss)["code"] for loss in (2, 20)]
    assert codes == ["duck_higher", "moon_chance"]
