import json
from pathlib import Path

import pytest

from deste import IllegalAction, Match

DATA = Path(__file__).parents[1] / "data"
CASES = [
    pytest.param(game, case, id=f"{game}: {case['name']}")
    for game in ("pisti", "hearts")
    for case in map(json.loads, (DATA / f"{game}.jsonl").read_text(encoding="utf-8").splitlines())
]
COFFEE_HOUSE = [json.loads(line) for line in (DATA / "coffee-house.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("case", COFFEE_HOUSE, ids=lambda case: case["name"])
def test_bluffs_and_set_lengths_follow_the_case(case):
    match = Match(case["game"], case["rules"], decks=[deck.split() for deck in case["decks"]])
    for step, choices, counters in zip(case["actions"], case["choices"], case["counters"], strict=True):
        seat, action = step.split(":")
        view = match.view(int(seat))
        assert [*view.legal, *view.calls] == choices.split(",")
        assert match.scores == list(view.scores) == counters
        match.act(int(seat), action)
    assert match.result == (case["scores"], case["winners"], case["mars"])
    assert Match.from_record(json.loads(json.dumps(match.record()))).result == match.result


@pytest.mark.parametrize(("game", "case"), CASES)
def test_a_whole_match_follows_the_case(game, case):
    match = Match(game, case["rules"], decks=[deck.split() for deck in case["decks"]])
    for action, legal in zip(case["actions"], case["legal"], strict=True):
        seat, cards = action.split(":")
        view = match.view(int(seat))
        assert " ".join(view.legal) == legal
        for card in set(view.hand) - set(view.legal):
            with pytest.raises(IllegalAction) as refusal:
                match.act(int(seat), card)
            assert refusal.value.code == view.to_dict()["why_not"]
        match.act(int(seat), cards)
    assert match.result == (case["scores"], case["winners"], case["mars"])
    assert match.scores == case["scores"]
    assert Match.from_record(json.loads(json.dumps(match.record()))).result == match.result
