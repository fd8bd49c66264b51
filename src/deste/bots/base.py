"""What a game's folder of bots offers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from deste.bots.reasons import Coaching
from deste.cards import Card, Cards
from deste.games.actions import Action
from deste.games.base import Json, View

#: From a view and a seed to the words of an action: its cards, or a call such as `("believe",)`.
Strategy = Callable[[Any, int], Sequence[str]]
#: A view for reinforcement learning: sets of cards, then numbers.
Observation = tuple[list[Iterable[Card]], list[float]]


class Option(NamedTuple):
    """The expert's estimate of one choice."""

    action: Action
    #: The expected margin of this hand for the seat's side. Higher is better in every game.
    points: float
    #: The standard error of the difference between this option and the best one.
    error: float


class Expert(Protocol):
    def choose(self, view: View, seed: int) -> Sequence[str]: ...

    def evaluate(self, view: View, seed: int, played: Action) -> list[Option]: ...


class GameBots(NamedTuple):
    easy: Strategy
    normal: Strategy
    #: The module that is the game's `Expert`. It is imported on first use, so that `import deste` needs no Numba.
    expert: str
    #: The rules of hands that between them run all of the expert's compiled code.
    warm_ups: tuple[Mapping[str, object], ...]
    coaching: Coaching
    #: Takes a view, and the cards already picked for an action that needs several.
    observe: Callable[[Any, Cards], Observation]
    #: The rules for one of many single hands, by its number, where the hands of a match would differ.
    single_hand: Callable[[Json, int], Json] = lambda rules, _number: rules
    #: Every call that these rules can ever offer. A learning agent's actions are the 52 cards and then these.
    calls: Callable[[Any], tuple[str, ...]] = lambda _rules: ()


def seats_from_own(seat: int | None, players: int) -> list[int]:
    return [((seat or 0) + step) % players for step in range(players)]
