"""The target, passing scheme and house rules of Hearts."""

from typing import NamedTuple, Self

from deste.errors import InvalidInput
from deste.games.base import Json
from deste.games.options import MAX_TARGET, check_choice, check_flag, check_whole, known_options

#: How many seats on the passed cards go.
PASS_OFFSETS = {"left": 1, "right": 3, "across": 2, "none": 0}
MAX_SCHEME = 100


class HeartsRules(NamedTuple):
    target: int = 100
    dealer: int = 3
    passing: tuple[str, ...] = ("left", "right", "across", "none")
    queen_breaks_hearts: bool = False
    jack_of_diamonds: bool = False
    moon: str = "add"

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
        return self._asdict() | {"passing": list(self.passing)}


def parse_rules(options: object) -> HeartsRules:
    rules = HeartsRules(**known_options(options, HeartsRules._fields))
    check_whole("target", rules.target, 0, MAX_TARGET)
    check_whole("dealer", rules.dealer, 0, 3)
    check_flag("queen_breaks_hearts", rules.queen_breaks_hearts)
    check_flag("jack_of_diamonds", rules.jack_of_diamonds)
    check_choice("moon", rules.moon, ("add", "subtract"))
    if not isinstance(rules.passing, list | tuple) or not 1 <= len(rules.passing) <= MAX_SCHEME:
        raise InvalidInput("invalid_rules", "passing must be a list of 1 to {most} directions.", most=MAX_SCHEME)
    for direction in rules.passing:
        check_choice("passing", direction, PASS_OFFSETS)
    return rules._replace(passing=tuple(rules.passing))
