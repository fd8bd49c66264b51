"""Hearts, for four."""

from collections.abc import Mapping
from types import MappingProxyType

from deste.games.base import DeckSource, Events
from deste.games.hearts.rules import HeartsRules, parse_rules
from deste.games.hearts.state import HeartsState, start
from deste.games.hearts.view import HeartsView

__all__ = ["Hearts", "HeartsRules", "HeartsState", "HeartsView"]


class Hearts:
    name = "hearts"
    points: Mapping[str, int] = MappingProxyType({})
    pools: Mapping[str, Mapping[str, object]] = MappingProxyType({"hearts": {}})
    lowest_wins = True
    draws_seats = True
    state_type = HeartsState

    def parse_rules(self, options: object) -> HeartsRules:
        return parse_rules(options)

    def start(self, rules: HeartsRules, decks: DeckSource) -> tuple[HeartsState, Events]:
        return start(rules, decks)
