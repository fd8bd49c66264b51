"""A match that measures or trains a bot is a single hand, unless its rules ask for a target or for hands."""

from collections.abc import Mapping
from typing import Any

from deste.bots.games import GAME_BOTS
from deste.games import game_named
from deste.games.base import Json


def single_hand_by_default(game: str, rules: Mapping[str, Any] | None) -> Json:
    """Every rule spelled out."""
    whole = game_named(game).parse_rules(rules).to_dict()
    return whole | {"target": (rules or {}).get("target", 0)} if "target" in whole else whole


def rules_of_deal(game: str, rules: Json, number: int) -> Json:
    if rules.get("target") or rules.get("hands") or game not in GAME_BOTS:
        return rules
    return GAME_BOTS[game].single_hand(rules, number)
