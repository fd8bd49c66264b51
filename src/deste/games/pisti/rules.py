"""Pişti's point values and house rules."""

from typing import NamedTuple, Self

from deste.games.base import Json
from deste.games.labels import Label
from deste.games.options import HANDS, TARGET, Switch, Whole, check_options, check_whole, known_options, without_unused

OPTIONS = (
    Whole("players", Label("Players"), 2, 4, phrase=Label("{n} player", "{n} players")),
    Switch("partners", Label("Partners (eşli)"), replaces="players", needs=("players", 4)),
    TARGET,
    HANDS,
    Switch("bluff", Label("Bluffing (blöflü)")),
    Switch("jack_pisti", Label("Jack on jack is a double pişti")),
    Switch("last_card_pisti", Label("No pişti with the last card"), off=True, on=False),
    Switch("peek", Label("The first to capture sees the face-down cards")),
    Switch("open_bottom", Label("The deck's last card is shown")),
)
VERSION_2_RULES = ("hands", "peek", "open_bottom", "bluff")
MAX_POINTS = 100
POINT_OPTIONS = (
    Whole("ace", Label("Each ace"), 0, MAX_POINTS),
    Whole("jack", Label("Each jack"), 0, MAX_POINTS),
    Whole("two_of_clubs", Label("The two of clubs"), 0, MAX_POINTS),
    Whole("ten_of_diamonds", Label("The ten of diamonds"), 0, MAX_POINTS),
    Whole("pisti", Label("Each pişti"), 0, MAX_POINTS),
    Whole("most_cards", Label("The most cards"), 0, MAX_POINTS),
    Whole("mars_margin", Label("Mars margin"), 0, MAX_POINTS),
)
POINT_KEYS = tuple(option.key for option in POINT_OPTIONS)
_ALONE = {players: tuple((seat,) for seat in range(players)) for players in (2, 3, 4)}
#: The ratings, by players, partners and target.
_POOLS = {(2, False, 0): "pisti", (4, True, 151): "pisti_partners"}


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
    hands: int = 0
    peek: bool = False
    open_bottom: bool = False
    bluff: bool = False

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
        if self.jack_pisti or not self.last_card_pisti or self.hands or self.peek or self.open_bottom or self.bluff:
            return None
        return _POOLS.get((self.players, self.partners, self.target))

    def with_points(self, values: object) -> Self:
        rules = self._replace(**known_options(values, POINT_KEYS))
        check_options(rules, POINT_OPTIONS)
        return rules

    def to_dict(self) -> Json:
        return without_unused(self._asdict(), VERSION_2_RULES)


def parse_rules(options: object) -> PistiRules:
    rules = PistiRules(**known_options(options, PistiRules._fields))
    check_options(rules, OPTIONS + POINT_OPTIONS)
    check_whole("leader", rules.leader, 0, rules.players - 1)
    return rules
