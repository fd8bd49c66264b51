"""What a Pişti player can do: play a card, lay one face down and claim a pişti, or answer such a claim."""

from enum import StrEnum
from typing import NamedTuple

from deste.cards import Cards, parse_cards
from deste.errors import InvalidInput
from deste.games.actions import CardAction, parse_card_action


class Bluff(NamedTuple):
    """A card laid face down, whether or not it matches. The rules refuse more than one."""

    cards: Cards

    def __str__(self) -> str:
        return " ".join(("bluff", *self.cards))


class Answer(StrEnum):
    BELIEVE = "believe"
    CHALLENGE = "challenge"


PistiAction = CardAction | Bluff | Answer
ANSWERS = tuple(map(str, Answer))


def parse_action(text: object) -> PistiAction:
    if isinstance(text, str) and len(text) > 2 and (words := text.split(maxsplit=1)):
        call = words[0].lower()
        if call in ANSWERS and len(words) == 1:
            return Answer(call)
        if call == "bluff":
            if len(words) == 1:
                raise InvalidInput("unknown_card", "Name the card to lay face down, like bluff 7H.")
            return Bluff(parse_cards(words[1]))
    return parse_card_action(text)
