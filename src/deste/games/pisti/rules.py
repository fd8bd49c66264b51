"""Pişti's point values and house rules."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, Self

from deste.errors import InvalidInput
from deste.games.base import Json
from deste.games.options import MAX_TARGET, check_flag, check_whole, known_options

MAX_POINTS = 100
POINT_KEYS = ("ace", "jack", "two_of_clubs", "ten_of_diamonds", "pisti", "most_cards", "mars_margin")
_ALONE = {players: tuple((seat,) for seat in range(players)) for players in (2, 3, 4)}
POOLS: Mapping[str, Mapping[str, object]] = {
    "pisti": {"players": 2, "partners": False, "target": 0},
    "pisti_partners": {"players": 4, "partners": True, "target": 151},
}
_RATED = {tuple(rules.values()): pool for pool, rules in POOLS.items()}


class PistiRules(NamedTuple):
    players: int = 2
    partners: bool = False
    target: int = 0
    leader: int = 0
    jack_pisti: bool = False
    last_card_pisti: bool = True
    ace: int = 1
    jack: int = 1
    two_of_clubs: int = 2
    ten_of_diamonds: int = 3
    pisti: int = 10
    most_cards: int = 3
    mars_margin: int = 20

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return ((0, 2), (1, 3)) if self.partners else _ALONE[self.players]

    def side_of(self, seat: int) -> tuple[int, ...]:
        return self.sides[seat % len(self.sides)]

    @property
    def first(self) -> int:
        return self.leader

    def with_first(self, seat: int) -> Self:
        return self._replace(leader=seat)

    @property
    def pool(self) -> str | None:
        if self.jack_pisti or not self.last_card_pisti:
            return None
        return _RATED.get((self.players, self.partners, self.target))

    def with_points(self, values: object) -> Self:
        points = known_options(values, POINT_KEYS)
        for key, value in points.items():
            check_whole(key, value, 0, MAX_POINTS)
        return self._replace(**points)

    def to_dict(self) -> Json:
        return dict(zip(self._fields, self, strict=True))


DEFAULT_POINTS = MappingProxyType({key: getattr(PistiRules(), key) for key in POINT_KEYS})


def parse_rules(options: object) -> PistiRules:
    rules = PistiRules(**known_options(options, PistiRules._fields))
    check_whole("players", rules.players, 2, 4)
    check_whole("target", rules.target, 0, MAX_TARGET)
    check_whole("leader", rules.leader, 0, rules.players - 1)
    for key in ("partners", "jack_pisti", "last_card_pisti"):
        check_flag(key, getattr(rules, key))
    for key in POINT_KEYS:
        check_whole(key, getattr(rules, key), 0, MAX_POINTS)
    if rules.partners and rules.players != 4:
        raise InvalidInput("invalid_rules", "partners needs players to be 4, not {players}.", players=rules.players)
    return rules
