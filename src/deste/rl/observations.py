"""A view as arrays: planes of 52 cards, then numbers. Seats are listed from the observer's own onward."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deste.cards import SUIT_MASKS, Card, Cards, cards_of
from deste.games.base import View
from deste.games.hearts import HeartsView
from deste.games.hearts.rules import PASS_OFFSETS
from deste.games.pisti import PistiView

#: No number is further from zero than this.
LIMIT = 20.0
Description = tuple[list[Iterable[Card]], list[float]]


def observe(view: View, picked: Cards = ()) -> dict[str, NDArray[Any]]:
    """`observation` and `action_mask` for a seat's view. `picked` is the part of a pass that is already chosen."""
    planes, numbers = _DESCRIBE[view.game](view, picked)
    observation = np.concatenate([*map(_plane, planes), np.clip(numbers, -LIMIT, LIMIT)], dtype=np.float32)
    return {"observation": observation, "action_mask": _plane(card for card in view.legal if card not in picked)}


def _plane(cards: Iterable[Card]) -> NDArray[np.int8]:
    plane = np.zeros(52, np.int8)
    plane[[card.number for card in cards]] = 1
    return plane


def _seats(view: PistiView | HeartsView) -> list[int]:
    return [((view.seat or 0) + step) % view.rules.players for step in range(view.rules.players)]


def _describe_pisti(view: PistiView, _picked: Cards) -> Description:
    shown = [card for _, card in view.history]
    pile = shown[-view.pile_size :] if view.pile_size else []
    this_deal = view.history[len(shown) - (4 * view.rules.players - sum(view.hand_sizes)) :]
    planes: list[Iterable[Card]] = [view.hand, shown, pile, pile[-1:]]
    numbers = [view.pile_size / 10, view.pile_size == 1, view.deck_size / 48]
    for seat in _seats(view):
        planes.append([card for player, card in this_deal if player == seat])
        numbers += [view.hand_sizes[seat] / 4, view.captured[seat] / 52, view.hand_points[seat] / 100]
        numbers += [view.scores[seat] / 100, seat == view.leader, seat == view.last_capturer]
    return planes, numbers


def _describe_hearts(view: HeartsView, picked: Cards) -> Description:
    planes: list[Iterable[Card]] = [[card for card in view.hand if card not in picked], view.passed or picked]
    planes.append(view.received)
    numbers: list[float] = [view.phase == "pass", view.hearts_broken, *(view.direction == way for way in PASS_OFFSETS)]
    for seat in _seats(view):
        lacks = 0
        for at, (player, card) in enumerate(view.history):
            led = view.history[at - at % 4][1].suit
            if player == seat and card.suit != led:
                lacks |= SUIT_MASKS[led]
        planes += [[card for player, card in plays if player == seat] for plays in (view.history, view.trick)]
        planes.append(cards_of(lacks))
        numbers += [view.taken[seat] / 26, view.scores[seat] / 100]
    return planes, numbers


_DESCRIBE: dict[str, Callable[[Any, Cards], Description]] = {"pisti": _describe_pisti, "hearts": _describe_hearts}
