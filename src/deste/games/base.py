"""What every game offers. States and views are immutable: an action gives an error or a new state."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from deste.cards import Card, Cards
from deste.errors import IllegalAction, InvalidInput, quote

T = TypeVar("T")
Json = dict[str, Any]
#: What just happened. Events are public: every seat and spectator gets the same ones.
Events = list[Json]
#: The deck with this number, counting from 1.
DeckSource = Callable[[int], Cards]


class Result(NamedTuple):
    scores: list[int]
    winners: list[int]
    mars: bool


class Rules(Hashable, Protocol):
    @property
    def players(self) -> int: ...

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that win or lose together."""

    @property
    def first(self) -> int:
        """The seat that leads or deals the first hand."""

    @property
    def pool(self) -> str | None:
        """The rating that these rules count toward, if they can be rated."""

    def with_first(self, seat: int) -> Self: ...

    def to_dict(self) -> Json: ...


class View(Protocol):
    @property
    def game(self) -> str: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def seat(self) -> int | None: ...

    @property
    def hand(self) -> Cards: ...

    @property
    def legal(self) -> Cards: ...

    @property
    def pick(self) -> int: ...

    @property
    def calls(self) -> tuple[str, ...]:
        """The open actions other than plain cards, each as its whole text."""

    @property
    def hand_number(self) -> int: ...

    @property
    def history(self) -> tuple[tuple[int | None, Card], ...]: ...

    def own_part(self) -> Json:
        """What only this seat is shown."""

    def public_part(self) -> Json:
        """What is the same in every view of one position."""

    def to_dict(self) -> Json:
        """Both parts, with lists for their tuples."""


class State(Protocol):
    @property
    def rules(self) -> Rules: ...

    @property
    def to_act(self) -> tuple[int, ...]:
        """Empty once the match is over."""

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def result(self) -> Result | None: ...

    @property
    def decks_used(self) -> int: ...

    @property
    def feats(self) -> tuple[Mapping[str, int], ...]:
        """For each seat, counts from the finished hands that a profile adds up."""

    def act(self, seat: int, action: Any, decks: DeckSource) -> tuple[Self, Events]:
        """`action` comes from this game's `parse_action`."""

    def set_points(self, values: object) -> Self: ...

    def ending_with_this_hand(self) -> Self:
        """The same position in a match that has no further hand, so that a replay can show how this one ends."""

    def view(self, seat: int | None) -> View: ...

    def views(self, seats: Iterable[int | None]) -> Sequence[View]:
        """The `view` of each. They may share the work."""


def has_choice(view: View) -> bool:
    """Whether the seat is to act, with more than one action open."""
    return len(view.legal) > view.pick or len(view.calls) + bool(view.legal) > 1


def replaced(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[index] = value
    return tuple(changed)


def add_feats(totals: tuple[Mapping[str, int], ...], hand: list[dict[str, int]]) -> tuple[Mapping[str, int], ...]:
    return tuple(
        {name: total.get(name, 0) + count for name, count in new.items()}
        for total, new in zip(totals, hand, strict=True)
    )


def with_lists(part: Json) -> Json:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in part.items()}


def play_to_dict(play: tuple[int, Card | None] | None) -> Json | None:
    return None if play is None else {"seat": play[0], "card": play[1]}


def check_seat(seat: int, players: int) -> int:
    if isinstance(seat, bool) or not hasattr(seat, "__index__") or not 0 <= seat < players:
        raise InvalidInput(
            "unknown_seat", "There is no seat {seat}: seats are 0 to {last}.", seat=quote(seat), last=players - 1
        )
    return int(seat)


def match_over() -> IllegalAction:
    return IllegalAction("match_over", "The match is over.")


def check_turn(seat: int, to_act: tuple[int, ...]) -> None:
    if seat not in to_act:
        raise IllegalAction("not_your_turn", "It is not your turn.") if to_act else match_over()


def check_held(cards: Cards, hand: int) -> None:
    for card in cards:
        if not card.bit & hand:
            raise IllegalAction("card_not_held", "You do not hold that card.")


def only_card(cards: Cards, hand: int) -> Card:
    if len(cards) != 1:
        raise IllegalAction("play_one_card", "Play exactly one card.")
    check_held(cards, hand)
    return cards[0]
