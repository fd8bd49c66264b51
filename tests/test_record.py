"""Records as people bring them: saved again, tampered with, or mangled."""

import copy
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from deste import InvalidInput, Match
from deste.cli import app
from deste.record_file import decode_record

SAMPLES = Path(__file__).parent / "data/formats"
PISTI, HEARTS = (json.loads((SAMPLES / f"record-1-{game}.json").read_bytes()) for game in ("pisti", "hearts"))
BLUFFS = json.loads((SAMPLES / "record-2-pisti.json").read_bytes())
TEXT = json.dumps(PISTI, ensure_ascii=False, indent=2)


def verify(tmp_path, content):
    (file := tmp_path / "record.json").write_bytes(content)
    return CliRunner().invoke(app, ["verify", str(file)])


def assert_one_line(outcome, cause):
    assert outcome.exit_code == 1
    assert outcome.output.count("\n") == 1
    assert cause in outcome.output


def test_verify_says_that_names_are_not_checked(tmp_path):
    assert "Names are not checked" in verify(tmp_path, TEXT.encode()).output


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("record-*.json")), ids=lambda path: path.name)
def test_every_released_format_still_opens(sample):
    record = json.loads(sample.read_bytes())
    assert Match.from_record(record).result._asdict() == record["result"]


@pytest.mark.parametrize(("sample", "new_rule"), [(PISTI, "peek"), (PISTI, "bluff"), (HEARTS, "hands")])
def test_only_a_match_with_a_newer_rule_needs_the_newer_version(sample, new_rule):
    off, on = (0, 3) if new_rule == "hands" else (False, True)
    plain, newer = (Match(sample["game"], {new_rule: value}).record() for value in (off, on))
    assert (plain["version"], plain["rules"].keys()) == (1, sample["rules"].keys())
    assert (newer["version"], newer["rules"]) == (2, plain["rules"] | {new_rule: on})


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        TEXT.replace("\n", "\r\n").encode(),
        ("\r\n\t" + TEXT.replace("\n", "\r") + "\n\n").encode(),
        json.dumps(PISTI, sort_keys=True, separators=(",", ":")).encode(),
        json.dumps(json.loads(TEXT, parse_int=float)).encode(),
    ],
    ids=range(9),
)
def test_a_record_saved_again_reads_the_same(tmp_path, content):
    plain, outcome = verify(tmp_path, TEXT.encode()), verify(tmp_path, content)
    assert (outcome.exit_code, outcome.output) == (0, plain.output)


def swap_first_cards(record):
    first, second, *rest = record["decks"][0].split()
    record["decks"][0] = " ".join([second, first, *rest])


TAMPERINGS = [
    (PISTI, lambda r: r.update(secret="0" * 64), "does not match the commitment"),
    (PISTI, lambda r: r.update(commitment="0" * 64), "does not match the commitment"),
    (PISTI, lambda r: r["entropy"].append("mine"), "Deck 1 is not the shuffle"),
    (PISTI, swap_first_cards, "Deck 1 is not the shuffle"),
    (PISTI, lambda r: (swap_first_cards(r), r.update(given_decks=1)), "A table shuffles every deck"),
    (PISTI, lambda r: r["decks"].clear(), "lists 0 decks"),
    (PISTI, lambda r: r["actions"][0].update(cards=r["actions"][1]["cards"]), "Action 1 (seat 0"),
    (PISTI, lambda r: r["actions"].reverse(), "not your turn"),
    (PISTI, lambda r: r["actions"].pop(), "stop before the end"),
    (PISTI, lambda r: r["actions"].append(r["actions"][0]), "The match is over"),
    (PISTI, lambda r: r["result"]["scores"].__setitem__(0, 99), "The result is wrong"),
    (PISTI, lambda r: r["result"].update(mars=not r["result"]["mars"]), "The result is wrong"),
    (PISTI, lambda r: r["rules"].update(jack=9), "The result is wrong"),
    (PISTI, lambda r: (r["actions"].pop(), r.update(result=None)), "result must be"),
    (PISTI, lambda r: r.update(version=3), "newer than this Deste"),
    (PISTI, lambda r: r.update(version=2), "belong to version 1"),
    (BLUFFS, lambda r: r.update(version=1), "belong to version 2"),
    (BLUFFS, lambda r: r["rules"].pop("bluff"), "without bluffing"),
    (BLUFFS, lambda r: r["actions"].remove({"seat": 1, "cards": "believe"}), "Believe it or challenge it"),
    (PISTI, lambda r: r.pop("actions"), "has no actions"),
    (HEARTS, lambda r: r["draw"].update(cards="2C 3C 4C 5C"), "seat draw"),
    (HEARTS, lambda r: r["rules"].update(dealer=(r["rules"]["dealer"] + 1) % 4), "seat draw or its dealer"),
]


@pytest.mark.parametrize(("original", "tamper", "cause"), TAMPERINGS, ids=range(len(TAMPERINGS)))
def test_each_tampering_fails_for_its_own_reason(tmp_path, original, tamper, cause):
    tamper(record := copy.deepcopy(original))
    assert_one_line(verify(tmp_path, json.dumps(record).encode()), cause)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" " * 5_000_001, "over 5 MB"),
        (b"[" * 100_000, "nested too deeply"),
        (b"\xff\xd8\xff\xe0 a picture", "not UTF-8"),
        (b"<html>", "not JSON"),
        (b"[1, 2]", "not a Deste record"),
        (b'{"version": ' + b"9" * 5000 + b"}", "number that is too long"),
        (TEXT.replace('"game"', '"secret": "", "game"').encode(), "'secret' twice"),
        (TEXT.encode("utf-16")[:-41], "cut short"),
    ],
    ids=range(9),
)
def test_a_broken_file_gets_one_line(tmp_path, content, cause):
    assert_one_line(verify(tmp_path, content), cause)


def test_a_missing_file_or_a_folder_gets_one_line(tmp_path):
    for path in (tmp_path / "none.json", tmp_path):
        assert_one_line(CliRunner().invoke(app, ["verify", str(path)]), "cannot be read")


def test_a_file_cut_anywhere_is_called_cut_short():
    content = TEXT.encode()
    for length in range(1, len(content), 7):
        with pytest.raises(InvalidInput, match="cut short"):
            decode_record(content[:length])


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=3),
    max_leaves=4,
)


def check_replays_or_refuses(read, original):
    try:
        match = Match.from_record(read())
    except InvalidInput as error:
        assert str(error).isprintable()
        assert len(str(error)) < 400
    else:
        assert match.result._asdict() == original["result"]


@settings(max_examples=400)
@given(st.data())
def test_any_value_anywhere_replays_or_is_refused(data):
    original = [PISTI, HEARTS][data.draw(st.integers(0, 1))]
    parent = record = copy.deepcopy(original)
    while True:
        key = data.draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
        if not (parent[key] and isinstance(parent[key], dict | list) and data.draw(st.integers(0, 3))):
            break
        parent = parent[key]
    parent[key] = data.draw(JSON)
    check_replays_or_refuses(lambda: record, original)


@settings(max_examples=400)
@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.binary(max_size=6))
def test_any_bytes_anywhere_replay_or_are_refused(at, length, junk):
    content = TEXT.encode()
    check_replays_or_refuses(lambda: decode_record(content[:at] + junk + content[at + length :]), PISTI)
