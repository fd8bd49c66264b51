"""Each game has its own type of action. Outside the game, an action is only parsed, played and written as text."""

from typing import Protocol

from deste.cards import CARDS, Card, parse_cards


class Action(Protocol):
    def __str__(self) -> str:
        """The text that logs and records store, from which the game's `parse_action` makes an equal action."""


class CardAction(tuple[Card, ...]):
    """Plain cards, such as one to play or three to pass."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(self)


_SINGLE: dict[str, CardAction] = {card: CardAction((card,)) for card in CARDS}


def parse_card_action(text: object) -> CardAction:
    if isinstance(text, str) and (action := _SINGLE.get(text)):
        return action
    return CardAction(parse_cards(text))
