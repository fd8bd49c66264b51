"""What a learning agent is shown of a view."""

from collections.abc import Iterable

from deste.bots.base import Observation, seats_from_own
from deste.cards import SUIT_MASKS, Card, Cards, cards_of
from deste.games.hearts import HeartsView
from deste.games.hearts.rules import PASS_OFFSETS


def observe(view: HeartsView, picked: Cards) -> Observation:
    planes: list[Iterable[Card]] = [[card for card in view.hand if card not in picked], view.passed or picked]
    planes.append(view.received)
    numbers: list[float] = [view.phase == "pass", view.hearts_broken, *(view.direction == way for way in PASS_OFFSETS)]
    for seat in seats_from_own(view.seat, view.rules.players):
        lacks = 0
        for at, (player, card) in enumerate(view.history):
            led = view.history[at - at % 4][1].suit
            if player == seat and card.suit != led:
                lacks |= SUIT_MASKS[led]
        planes += [[card for player, card in plays if player == seat] for plays in (view.history, view.trick)]
        planes.append(cards_of(lacks))
        numbers += [view.taken[seat] / 26, view.scores[seat] / 100]
    if view.rules.hands:
        numbers.append((view.rules.hands - view.hand_number) / 20)
    return planes, numbers
