import hashlib
import json
import struct
from collections import Counter
from itertools import pairwise
from pathlib import Path

from deste.cards import CARDS, parse_cards
from deste.games.seat_draw import SeatDraw
from deste.shuffle import Shuffle

ROOT = Path(__file__).parents[1]
VECTOR = json.loads((ROOT / "tests/data/shuffle_vector.json").read_text(encoding="utf-8"))
SHUFFLE = Shuffle(bytes.fromhex(VECTOR["secret"]), tuple(VECTOR["entropy"]))


def as_documented(secret, entropy, number):
    """The steps of docs/records.md, written out apart from the library."""
    prefix = b"deste-shuffle-1" + secret + struct.pack(">I", len(entropy))
    prefix += b"".join(struct.pack(">I", len(text.encode())) + text.encode() for text in entropy)
    stream = iter(b"".join(hashlib.sha256(prefix + struct.pack(">II", number, block)).digest() for block in range(9)))
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
    for size in range(52, 1, -1):
        other = next(byte for byte in stream if byte < 256 - 256 % size) % size
        deck[size - 1], deck[other] = deck[other], deck[size - 1]
    return tuple(deck)


def test_the_vector_holds_and_stands_in_the_docs():
    docs = " ".join((ROOT / "docs/records.md").read_text(encoding="utf-8").split())
    assert SHUFFLE.commitment == VECTOR["commitment"]
    assert VECTOR["commitment"] in docs
    for number, deck in VECTOR["decks"].items():
        assert " ".join(SHUFFLE.deck(int(number))) == deck
        assert deck in docs


def test_the_documented_steps_give_the_same_decks():
    for number in range(200):
        shuffle = Shuffle.from_seed(number)._replace(entropy=SHUFFLE.entropy[: number % 3])
        assert shuffle.deck(number) == as_documented(*shuffle, number)


def test_entropies_cannot_be_moved_across_their_boundary():
    variants = [("ab", "c"), ("a", "bc"), ("abc",), ("abc", ""), ("c", "ab"), ()]
    assert len({SHUFFLE._replace(entropy=entropy).deck(1) for entropy in variants}) == len(variants)


def sigmas(counts, cells):
    """How far a chi-squared statistic is from what chance gives."""
    expected = sum(counts.values()) / cells
    statistic = sum(count**2 for count in counts.values()) / expected - sum(counts.values())
    return (statistic - cells) / (2 * cells) ** 0.5


def test_no_card_favours_a_place_or_a_neighbour():
    def bias(decks):
        places = Counter(pair for deck in decks for pair in enumerate(deck))
        neighbours = Counter(pair for deck in decks for pair in pairwise(deck))
        return max(abs(sigmas(places, 52 * 52)), abs(sigmas(neighbours, 52 * 51)))

    def without_rejection(number):
        deck, stream = list(CARDS), SHUFFLE._stream(number)
        for size in range(52, 1, -1):
            other = next(stream) % size
            deck[size - 1], deck[other] = deck[other], deck[size - 1]
        return deck

    assert bias([SHUFFLE.deck(number) for number in range(12_000)]) < 4
    # The same measure does catch the usual mistake.
    assert bias([without_rejection(number) for number in range(12_000)]) > 8


def test_the_deal_goes_with_the_person_who_is_moved():
    draw = SeatDraw(parse_cards("2D KH 2C KS"))
    assert draw.chooser == 3
    assert (draw.seating(3), draw.dealer(3)) == ([0, 1, 2, 3], 2)
    assert (draw.seating(2), draw.dealer(2)) == ([0, 1, 3, 2], 3)
