"""The browser's SHA-256 and shuffle, against the test vector and against Python's."""

import hashlib
import json
import random
from pathlib import Path

from deste import Match
from deste.match import positions
from deste.shuffle import Shuffle
from deste.web.pages.assets import static_url

VECTOR = json.loads((Path(__file__).parents[2] / "data/shuffle_vector.json").read_text(encoding="utf-8"))
#: Its first deck starts with all four jacks.
VOID_SEED = 411504
SOUND = {"secret": True, "decks": True, "hands": True, "commitment": None, "entropy": None}


def call_each(page, module, function, calls):
    page.goto("/healthz")
    script = "([url, name, calls]) => import(url).then((module) => Promise.all(calls.map((a) => module[name](...a))))"
    return page.evaluate(script, [static_url(f"js/{module}.js"), function, calls])


def findings_of(page, record):
    frames = [
        {"view": state.view(None).to_dict(), "hands": [state.view(seat).hand for seat in (0, 1)], "events": events}
        for state, events, _ in positions(record)
    ]
    return call_each(page, "replay/deal-check", "checkFairness", json.loads(json.dumps([[record, frames]])))[0]


def test_the_test_vector(page):
    assert call_each(page, "replay/shuffle", "commitmentOf", [[VECTOR["secret"]]]) == [VECTOR["commitment"]]
    calls = [[VECTOR["secret"], VECTOR["entropy"], int(number)] for number in VECTOR["decks"]]
    assert call_each(page, "replay/shuffle", "shuffledDeck", calls) == [
        deck.split() for deck in VECTOR["decks"].values()
    ]


def test_sha256_at_every_length_around_a_block_and_shuffles_of_any_entropy(page):
    chance = random.Random(1)
    messages = [chance.randbytes(length) for length in range(140)]
    digests = call_each(page, "lib/sha256", "sha256", [[list(message)] for message in messages])
    assert list(map(bytes, digests)) == [hashlib.sha256(message).digest() for message in messages]

    texts = ["", "a", "İznik ң 🂡", "x" * 256]
    shuffles = [Shuffle(chance.randbytes(32), tuple(chance.choices(texts, k=number % 5))) for number in range(40)]
    calls = [[shuffle.secret.hex(), list(shuffle.entropy), number * 9] for number, shuffle in enumerate(shuffles)]
    expected = [list(shuffle.deck(number * 9)) for number, shuffle in enumerate(shuffles)]
    assert call_each(page, "replay/shuffle", "shuffledDeck", calls) == expected


def test_a_void_deck_of_four_jacks_is_passed_over(page):
    match = Match("pisti", seed=VOID_SEED)
    while not match.over:
        match.act(match.to_act[0], match.view(match.to_act[0]).legal[0])
    record = match.record()
    assert len(record["decks"]) == 2
    assert findings_of(page, record) == SOUND


def test_a_record_with_bluffs_is_checked_like_any_other(page):
    record = json.loads((Path(__file__).parents[2] / "data/formats/record-2-pisti.json").read_bytes())
    assert findings_of(page, record) == SOUND
