"""Pişti, for two to four players, alone or in partnerships."""

from collections.abc import Mapping

from deste.games.base import DeckSource, Events
from deste.games.pisti.rules import DEFAULT_POINTS, POOLS, PistiRules, parse_rules
from deste.games.pisti.state import PistiState, start
from deste.games.pisti.view import PistiView

__all__ = ["Pisti", "PistiRules", "PistiState", "PistiView"]


class Pisti:
    name = "pisti"
    points: Mapping[str, int] = DEFAULT_POINTS
    pools = POOLS
    lowest_wins = False
    draws_seats = False
    state_type = PistiState

    def parse_rules(self, options: object) -> PistiRules:
        return parse_rules(options)

    def start(self, rules: PistiRules, decks: DeckSource) -> tuple[PistiState, Events]:
        return start(rules, decks)
