"""The library's face: one match, played through views and actions."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from random import Random
from typing import Any, NamedTuple, Self

from deste import record as records
from deste.cards import Cards, parse_deck
from deste.errors import DesteError, InvalidInput, quote
from deste.games import GAMES, Game, game_named
from deste.games.actions import Action
from deste.games.base import Events, Json, Result, State, View, check_seat
from deste.shuffle import Shuffle


class Match:
    """A match of one of the games.

    >>> match = Match("pisti", seed=1)
    >>> while not match.over:
    ...     seat = match.to_act[0]
    ...     match.act(seat, match.view(seat).legal[0])
    >>> Match.from_record(match.record()).result == match.result
    True
    """

    _has_record = True

    def __init__(
        self,
        game: str,
        rules: Mapping[str, Any] | None = None,
        seed: int | str | None = None,
        decks: Sequence[Sequence[str]] | None = None,
        *,
        shuffle: Shuffle | None = None,
    ) -> None:
        self._game = game_named(game)
        self._first_rules = self._game.parse_rules(rules)
        check_seed(seed)
        if decks is not None and not isinstance(decks, list | tuple):
            raise InvalidInput("bad_deck", "decks must be a list of decks, not {decks}.", decks=quote(decks))
        self._shuffle = shuffle or (Shuffle.unpredictable() if seed is None else Shuffle.from_seed(seed))
        self._decks = [parse_deck(deck) for deck in decks or ()]
        self._given_decks = len(self._decks)
        self._steps: list[records.Step] = []
        self._state, self._events = self._game.start(self._first_rules, self._deck)

    @property
    def game(self) -> str:
        return self._game.name

    @property
    def to_act(self) -> list[int]:
        """The seats that may act: several while passing, none when over."""
        return list(self._state.to_act)

    @property
    def scores(self) -> list[int]:
        return list(self._state.scores)

    @property
    def over(self) -> bool:
        return not self._state.to_act

    @property
    def result(self) -> Result | None:
        return self._state.result

    def view(self, seat: int | None) -> View:
        """What this seat may know. `None` gives a spectator's view."""
        return self._state.view(None if seat is None else check_seat(seat, self._first_rules.players))

    def act(self, seat: int, action: str) -> None:
        """Play a card (`"QS"`) or pass three (`"QS AH KH"`). A refused action changes nothing."""
        seat = check_seat(seat, self._first_rules.players)
        parsed = self._game.parse_action(action)
        self._state, self._events = self._state.act(seat, parsed, self._deck)
        self._steps.append((seat, parsed))

    def set_points(self, values: Mapping[str, int]) -> None:
        """New point values, from the hand in play onward."""
        state = self._state.set_points(values)
        points = dict(values or {})
        self._state, self._events = state, [{"type": "points", "values": points}]
        self._steps.append(points)

    def clone(self) -> Self:
        """An independent match in the same position, with the same cards to come."""
        twin = copy(self)
        twin._decks, twin._steps = self._decks.copy(), self._steps.copy()
        return twin

    def record(self) -> Json:
        """A JSON-ready record. It shows every card, so keep it from the players until the match is over."""
        if not self._has_record:
            raise InvalidInput("no_record", "A sample has no record, since its earlier cards were never dealt.")
        return records.Record(
            self.game,
            self._first_rules.to_dict(),
            self._shuffle,
            self._given_decks,
            tuple(self._decks),
            tuple(self._steps),
            self.result,
        ).to_dict()

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Match":
        """Replay a record, checking its shuffle, moves and scores. `InvalidInput` names the first thing wrong."""
        *_, last = _replay(cls, records.Record.from_dict(record))
        return last

    def _deck(self, number: int) -> Cards:
        if not self._has_record:
            return self._shuffle.deck(number)
        if number > len(self._decks):
            self._decks.append(self._shuffle.deck(number))
        return self._decks[number - 1]


def sample(view: View, seed: int | str | None = None) -> Match:
    """A match that gives this seat the same view, in which the cards that it cannot see are dealt anew at random."""
    game = game_of(view)
    check_seed(seed)
    if game.sample is None:
        raise InvalidInput("unknown_game", "The game {name} cannot be sampled.", name=game.name)
    shuffle = Shuffle.unpredictable() if seed is None else Shuffle.from_seed(seed)
    match = Match.__new__(Match)
    match._state, match._events = game.sample(view, Random(int.from_bytes(shuffle.secret))), []
    match._game, match._first_rules, match._shuffle = game, match._state.rules, shuffle
    match._decks, match._steps, match._has_record = [], [], False
    return match


def check_seed(seed: object) -> None:
    if seed is not None and not isinstance(seed, str) and not hasattr(seed, "__index__"):
        raise InvalidInput("invalid_seed", "A seed is a whole number or text, not {seed}.", seed=quote(seed))


def game_of(view: View) -> Game:
    if not isinstance(view, tuple) or getattr(view, "game", None) not in GAMES:
        raise InvalidInput("not_a_view", "This needs match.view(seat), not {view}.", view=quote(view))
    return GAMES[view.game]


class Position(NamedTuple):
    """A moment of a recorded match, hidden cards included."""

    state: State
    #: What led here.
    events: Events
    #: The seat and the action that follows, if one does.
    choice: tuple[int, Action] | None


def positions(record: Mapping[str, Any]) -> Iterator[Position]:
    """Position `n` is the match after the first `n` entries of the record's `actions`."""
    parsed = records.Record.from_dict(record)
    for match, step in zip(_replay(Match, parsed), (*parsed.steps, None), strict=True):
        yield Position(match._state, match._events, step if isinstance(step, tuple) else None)


def _replay(kind: type[Match], record: records.Record) -> Iterator[Match]:
    match = kind(record.game, record.rules, decks=record.decks[: record.given_decks], shuffle=record.shuffle)
    yield match
    for number, step in enumerate(record.steps, 1):
        try:
            if isinstance(step, tuple):
                match.act(step[0], str(step[1]))
            else:
                match.set_points(step)
        except DesteError as error:
            raise InvalidInput(
                "record_illegal_action",
                "Action {number} ({action}) is illegal: {reason}",
                number=number,
                action=f"seat {step[0]}, {step[1]!s}" if isinstance(step, tuple) else "points",
                reason=error,
            ) from error
        yield match
    record.check_outcome(match.result, len(match._decks))
