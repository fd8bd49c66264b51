"""A view as arrays: planes of 52 cards, then numbers. Seats are listed from the observer's own onward."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deste.bots.games import GAME_BOTS
from deste.cards import Card, Cards
from deste.games.base import View

#: No number is further from zero than this.
LIMIT = 20.0


def observe(view: View, picked: Cards = ()) -> dict[str, NDArray[Any]]:
    """`observation` and `action_mask` for a seat's view. `picked` is the part of a pass that is already chosen."""
    bots, open_calls = GAME_BOTS[view.game], view.calls
    planes, numbers = bots.observe(view, picked)
    observation = np.concatenate([*map(_plane, planes), np.clip(numbers, -LIMIT, LIMIT)], dtype=np.float32)
    cards = _plane(card for card in view.legal if card not in picked)
    calls = np.array([call in open_calls for call in bots.calls(view.rules)], np.int8)
    return {"observation": observation, "action_mask": np.concatenate([cards, calls])}


def _plane(cards: Iterable[Card]) -> NDArray[np.int8]:
    plane = np.zeros(52, np.int8)
    plane[[card.number for card in cards]] = 1
    return plane
