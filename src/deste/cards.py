"""The 52 cards, sets of them as bit masks, and reading them as people write them."""

import re
from collections.abc import Iterable
from typing import Any, NoReturn

from deste.errors import InvalidInput, quote

RANKS = "23456789TJQKA"
SUITS = "CDHS"
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
JACK, QUEEN, KING, ACE = range(9, 13)


class Card(str):
    """A card is its own two letters, so it prints, compares equal and goes into JSON as them.

    >>> queen = parse_card("q♠")
    >>> queen, queen.rank == QUEEN, queen.suit == SPADES, queen.number
    ('QS', True, True, 43)
    """

    __slots__ = ("bit", "number", "rank", "suit")
    number: int
    rank: int
    suit: int
    bit: int

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return parse_card, (str(self),)


def _make_card(number: int) -> Card:
    rank, suit = divmod(number, 4)
    card = Card(RANKS[rank] + SUITS[suit])
    for name, value in (("number", number), ("rank", rank), ("suit", suit), ("bit", 1 << number)):
        object.__setattr__(card, name, value)
    return card


Cards = tuple[Card, ...]

#: In order of `number`, which is rank × 4 + suit.
CARDS: Cards = tuple(_make_card(number) for number in range(52))
ALL_MASK = (1 << 52) - 1
SUIT_MASKS = tuple(0x1111111111111 << suit for suit in range(4))
RANK_MASKS = tuple(0xF << 4 * rank for rank in range(13))

_BY_NAME: dict[str, Card] = {card: card for card in CARDS}
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,]+")


def parse_card(text: object) -> Card:
    """Read `QS`, `qs`, `10d` or `Q♠`."""
    if isinstance(text, str):
        if card := _BY_NAME.get(text):
            return card
        plain = text.strip().translate(_SUIT_SIGNS)
        if plain.isascii() and (card := _BY_NAME.get(plain.upper().replace("10", "T"))):
            return card
    raise InvalidInput("unknown_card", "{card} is not a card. Write rank then suit, like QS or TD.", card=quote(text))


def parse_cards(text: object) -> Cards:
    """Read cards with spaces or commas between them, or a list of cards."""
    if isinstance(text, str):
        if card := _BY_NAME.get(text):
            return (card,)
        text = [word for word in _SEPARATORS.split(text) if word]
    if not isinstance(text, list | tuple) or not text:
        raise InvalidInput(
            "unknown_card", "{card} is not a card. Write rank then suit, like QS or TD.", card=quote(text)
        )
    return tuple(map(parse_card, text))


def parse_deck(cards: object) -> Cards:
    deck = parse_cards(cards)
    if len(deck) != 52:
        raise InvalidInput("bad_deck", "A deck has 52 cards, not {count}.", count=len(deck))
    if missing := cards_of(ALL_MASK & ~mask_of(deck)):
        raise InvalidInput("bad_deck", "The deck repeats a card and lacks {card}.", card=missing[0])
    return deck


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= card.bit
    return mask


def cards_of(mask: int) -> Cards:
    """The cards of a mask, lowest rank first."""
    cards = []
    while mask:
        number = mask.bit_length() - 1
        cards.append(CARDS[number])
        mask ^= 1 << number
    cards.reverse()
    return tuple(cards)


TWO_OF_CLUBS, TEN_OF_DIAMONDS, JACK_OF_DIAMONDS, QUEEN_OF_SPADES = parse_cards("2C TD JD QS")
