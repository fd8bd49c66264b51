"""All that the rest of Deste knows about a game. Forms, the lobby, profiles and the admin page are drawn from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from deste.games.actions import Action
from deste.games.base import DeckSource, Events, Json, Rules, State, View
from deste.games.labels import Label
from deste.games.options import RuleOption, Whole


class Preset(NamedTuple):
    """A way to play that people ask for by name."""

    name: str
    title: Label
    #: Only what differs from the defaults.
    rules: Mapping[str, object]
    #: Whether the home page offers it in one tap. The new-table form offers them all.
    on_home: bool = True


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    name: str
    title: Label
    #: A named tuple of cards, plain values and other such tuples, which can be stored by its annotations.
    state_type: type[State]
    #: Also such a tuple, so that a program in a room can be sent one.
    view_type: type[View]
    parse_rules: Callable[[object], Rules]
    parse_action: Callable[[str], Action]
    start: Callable[[Any, DeckSource], tuple[State, Events]]
    #: The first is the game as it is usually played.
    presets: tuple[Preset, ...]
    #: What the host of a table chooses.
    options: tuple[RuleOption, ...] = ()
    #: What the room's administrator sets for every table.
    point_options: tuple[Whole, ...] = ()
    #: The keys of `State.feats`, or `marses`, that a profile shows.
    counts: Mapping[str, Label] = field(default_factory=dict)
    #: The rules that need version 2 of the record. `Rules.to_dict` has them only while they are in use.
    version_2_rules: tuple[str, ...] = ()
    #: What a clock that has run out does, from the seat's view and the action that a bot chose for it.
    clock_action: Callable[[Any, str], str] = lambda _view, chosen: chosen
    #: The rules of the daily deal, which should take a few minutes.
    daily_rules: Mapping[str, object] = field(default_factory=dict)
    lowest_wins: bool = False
    draws_seats: bool = False
    #: How many milliseconds the page needs to show an event, at the normal pace.
    rest_ms: Callable[[Json], int] = lambda _event: 0
    #: A state that gives a seat this view, with the cards that it cannot see dealt at random.
    sample: Callable[[Any, Random], State] | None = None
    #: Whether a seat's view proves that nothing left in the hand can change a score.
    can_finish: Callable[[Any], bool] = lambda _view: False
    #: For the home page: the game in one sentence, and the cards in its picture.
    pitch: Label | None = None
    cover: str = "back back back"

    @cached_property
    def points(self) -> Mapping[str, int]:
        """The defaults of the administrator's values."""
        defaults = self.parse_rules(None).to_dict()
        return {option.key: defaults[option.key] for option in self.point_options}

    @cached_property
    def rated_presets(self) -> Mapping[str, Preset]:
        """For each rating, the preset that quick match plays for it, whose title is the rating's too."""
        rated: dict[str, Preset] = {}
        for preset in self.presets:
            if pool := self.parse_rules(preset.rules).pool:
                rated.setdefault(pool, preset)
        return rated

    @cached_property
    def pools(self) -> Mapping[str, Mapping[str, object]]:
        """Each rating, with the rules that count toward it."""
        return {pool: preset.rules for pool, preset in self.rated_presets.items()}
