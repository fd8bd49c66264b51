"""The target, passing scheme and house rules of Hearts."""

from typing import NamedTuple, Self

from deste.games.base import Json
from deste.games.labels import Label
from deste.games.options import HANDS, TARGET, Cycle, Switch, check_options, check_whole, known_options, without_unused

#: How many seats on the passed cards go.
PASS_OFFSETS = {"left": 1, "right": 3, "across": 2, "none": 0}
STANDARD_PASSING = ("left", "right", "across", "none")
OPTIONS = (
    TARGET,
    HANDS,
    Cycle(
        "passing",
        Label("Passing, hand after hand"),
        {
            "left": Label("left", context="passing"),
            "right": Label("right", context="passing"),
            "across": Label("across", context="passing"),
            "none": Label("no pass", context="passing"),
        },
        most=100,
        phrase=Label("Passing: {scheme}"),
        named={STANDARD_PASSING: Label("Standard passing"), ("none",): Label("No passing")},
    ),
    Switch("queen_breaks_hearts", Label("The queen of spades breaks hearts")),
    Switch("jack_of_diamonds", Label("The jack of diamonds is −10")),
    Switch("moon", Label("The moon subtracts 26"), off="add", on="subtract"),
)
VERSION_2_RULES = ("hands",)


class HeartsRules(NamedTuple):
    target: int = 100
    dealer: int = 3
    passing: tuple[str, ...] = STANDARD_PASSING
    queen_breaks_hearts: bool = False
    jack_of_diamonds: bool = False
    moon: str = "add"
    hands: int = 0

    @property
    def players(self) -> int:
        return 4

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return ((0,), (1,), (2,), (3,))

    @property
    def first(self) -> int:
        return self.dealer

    def with_first(self, seat: int) -> Self:
        return self._replace(dealer=seat)

    @property
    def pool(self) -> str | None:
        return "hearts" if self == HeartsRules(dealer=self.dealer) else None

    def to_dict(self) -> Json:
        return without_unused(self._asdict(), VERSION_2_RULES) | {"passing": list(self.passing)}


def parse_rules(options: object) -> HeartsRules:
    rules = HeartsRules(**known_options(options, HeartsRules._fields))
    check_options(rules, OPTIONS)
    check_whole("dealer", rules.dealer, 0, 3)
    return rules._replace(passing=tuple(rules.passing))
