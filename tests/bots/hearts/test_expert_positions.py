"""Positions in which a club player would laugh at anything but the plain move."""

import random

import pytest

import deste
from deste.bots.hearts import expert
from deste.cards import CARDS, parse_cards
from deste.games.hearts.tricks import trick_winner


def position(hand, plays="", **rules):
    """The view of the seat to act, which holds `hand`, after `plays` in a hand with no pass. Seat 0 led the two."""
    hand, plays = parse_cards(hand), parse_cards(plays.replace("/", " ")) if plays else ()
    history, voids, mover = [], set(), 0
    for index, card in enumerate(plays):
        history.append((mover, card))
        if card.suit != plays[index - index % 4].suit:
            voids.add((mover, plays[index - index % 4].suit))
        mover = trick_winner(tuple(history[-4:])) if index % 4 == 3 else (mover + 1) % 4
    held = [[card for seat, card in history if seat == each] + list(hand) * (each == mover) for each in range(4)]
    places = [seat for seat in range(4) for _ in range(13 - len(held[seat]))]
    unseen, dice = [card for card in CARDS if card not in hand + plays], random.Random(0)
    for _ in range(100_000):
        if not any((seat, card.suit) in voids for seat, card in zip(places, unseen, strict=True)):
            break
        dice.shuffle(unseen)
    for seat, card in zip(places, unseen, strict=True):
        held[seat].append(card)
    deck = [held[index % 4][index // 4] for index in range(52)]
    match = deste.Match("hearts", {"passing": ["none" if plays else "left"], **rules}, decks=[deck])
    for seat, card in history:
        match.act(seat, card)
    view = match.view(mover)
    assert set(view.hand) == set(hand)
    return view


def with_scores(view, scores):
    """`scores` start with the seat to act, and go on to its left."""
    return view._replace(scores=tuple(scores[(seat - view.seat) % 4] for seat in range(4)))


# Name: the hand, the tricks so far, and the cards that will do.
PLAIN = {
    "drops the queen under the ace": ("QS 4S 3C 8C 5D 9D TD 3H 6H 9H JH KD", "2C 5C 9C KC / 5S AS", "QS"),
    "drops the queen under the king": ("QS 4S 7S 3C 8C 5D 9D 3H 6H 9H JH KD", "2C 5C 9C KC / 5S KS 2S", "QS"),
    "discards a bare queen": ("QS 3C 8C TC JC 4C 2H 3H 6H 9H JH 7H", "2C 5C 9C KC / 5D KD", "QS"),
    "stays under a played queen": ("KS 4S 3C 8C 5D 9D TD 3H 6H 9H JH 2D", "2C 5C 9C KC / 5S QS", "4S"),
    "keeps the ace from a queen behind": ("AS 4S 7S 9S 3C 8C 5D 9D 3H 6H 9H 2D", "2C 5C 9C KC / 5S", "4S 7S 9S"),
    "does not win with its own queen": ("QS 4S 7S 3C 8C 5D 9D 3H 6H 9H 2D 4D", "2C 5C 9C KC / 5S 8S 2S", "4S 7S"),
    "sheds the king when last and safe": ("KS 4S 3C 4C 2D 3D 5D 7D 2H 3H 6H 8H", "2C 5C 9C KC / 5S 8S 2S", "KS"),
    "ducks a trick that holds the queen": ("AD 3D 4S 7S 3C 8C 4C 2H 3H 6H 9H 2S", "2C 5C 9C KC / 8D QS 5D", "3D"),
    "leads no high spade": ("QS AS 3S 3C 4C 2D 5D 7D 2H 3H 6H 8H", "2C 5C 9C KC", "3C 4C 2D 5D 7D"),
    "sheds a high club on the first trick": ("KC 3C 4S 7S 9S 2S 2D 9D QD 3H 6H 9H KH", "2C 5C AC", "KC"),
    "ducks hearts once the moon is off": (
        "AH 3H 4S 2S 6S 7S 3C 4C 6C",
        "2C 5C 9C KC / 5S AS QS 3S / 4D KD 8D 9H / 7D 6D TH AD / 6H 8H 7H",
        "3H",
    ),
    "stops a moon for four points": (
        "QH 3H 4S 2S 3C 4C 2D",
        "2C 5C 9C AC / AD 8D 7D 6D / AS QS 9S 8S / KS 7S 5H 6S / KD 5D 9H 4D / KC TC 7C 8C / JH 2H 4H",
        "QH",
    ),
    "finishes its own moon": (
        "AH KH QH JH 2D",
        "2C 5C 9C AC / AS QS 9S 8S / KS 7S 6S 5S / KC TC 8C 7C / AD 8D 7D 6D / KD 5D 4D 2H / QC 6C 4C 3H / TH 4H 5H 6H",
        "AH KH QH JH",
    ),
}
JACK = {
    "takes a played jack": ("AD 3D 4S 7S 3C 4C 6C 2H 3H 6H 9H 2S", "2C 5C 9C KC / 8D JD 5D", "AD"),
    "wins with the jack": ("JD 3D 4S 7S 3C 4C 6C 2H 3H 6H 9H 2S", "2C 5C 9C KC / 8D 9D 5D", "JD"),
    "keeps the jack from the ace": ("JD 3D 6D 4S 7S 3C 4C 2H 3H 6H 9H 2S", "2C 5C 9C KC / 8D AD 5D", "3D 6D"),
}
STANDINGS = {"level": (0, 0, 0, 0), "lost": (99, 5, 20, 30), "won": (5, 97, 95, 99), "close": (60, 62, 75, 58)}
HOUSE_RULES = ({}, {"queen_breaks_hearts": True, "moon": "subtract"}, {"jack_of_diamonds": True})


@pytest.mark.parametrize("standing", STANDINGS)
@pytest.mark.parametrize("name", [*PLAIN, *JACK])
def test_the_plain_move(name, standing):
    hand, plays, good = (PLAIN | JACK)[name]
    for seed, rules in enumerate(HOUSE_RULES if name in PLAIN else HOUSE_RULES[-1:]):
        (card,) = expert.choose(with_scores(position(hand, plays, **rules), STANDINGS[standing]), seed)
        assert card in good.split(), rules


@pytest.mark.parametrize("standing", STANDINGS)
@pytest.mark.parametrize("direction", ["left", "right", "across"])
def test_it_passes_unguarded_high_spades_and_keeps_its_low_cards(direction, standing):
    view = position("QS KS 2C 4C 6C 9C 2D 3D 7D 2H 3H 5H 8H", passing=[direction])
    passed = set(expert.choose(with_scores(view, STANDINGS[standing]), 0))
    assert "QS" in passed and not passed & {"2D", "2H", "3H"}


def test_it_holds_the_queen_rather_than_end_the_match_in_second_place():
    # The seat on its right is taking this trick, and the queen is well guarded.
    view = position("QS 2S 3S 4S 6S 7S 3C 4C 2H 3H 6H KH", "2C 5C 9C KC / 5D 8D AD")
    assert expert.choose(with_scores(view, (60, 40, 60, 87)), 0) != ("QS",)
    assert expert.choose(with_scores(view, (40, 60, 60, 87)), 0) == ("QS",)


def test_early_in_a_match_it_saves_the_queen_for_the_leader():
    # The seat on its right is taking this trick. The queen is well guarded, and there will be more diamonds.
    view = position("QS 2S 3S 4S 6S 7S 9S 3C 4C 2H 3H 6H", "2C 5C 9C KC / 5D 8D AD")
    for seed in range(3):
        assert expert.choose(with_scores(view, (35, 5, 30, 62)), seed) != ("QS",)
        assert expert.choose(with_scores(view, (35, 62, 30, 5)), seed) == ("QS",)
