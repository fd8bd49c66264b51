"""The rules of a match that is played to measure or train a bot."""

from collections.abc import Mapping
from typing import Any

from deste.games import game_named
from deste.games.base import Json


def trial_rules(game: str, rules: Mapping[str, Any] | None) -> Json:
    """Every rule spelled out. A trial is one hand unless `rules` asks for a target."""
    return game_named(game).parse_rules(rules).to_dict() | {"target": (rules or {}).get("target", 0)}


def numbered_trial(rules: Json, number: int) -> Json:
    """Single hands take the directions of a passing scheme in turn, as the hands of a match would."""
    if rules["target"] or "passing" not in rules:
        return rules
    return rules | {"passing": [rules["passing"][number % len(rules["passing"])]]}
