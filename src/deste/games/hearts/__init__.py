"""Hearts, for four."""

from deste.games.actions import parse_card_action
from deste.games.descriptor import Game, Preset
from deste.games.hearts.finish import can_finish
from deste.games.hearts.rules import OPTIONS, VERSION_2_RULES, HeartsRules, parse_rules
from deste.games.hearts.sample import sample
from deste.games.hearts.state import HeartsState, start
from deste.games.hearts.view import HeartsView
from deste.games.labels import Label

__all__ = ["GAME", "HeartsRules", "HeartsState", "HeartsView"]

_TITLE = Label("Hearts", context="game")
_RESTS_MS = {"trick": 900, "exchange": 1500, "deal": 900, "hand_end": 5000}

GAME = Game(
    name="hearts",
    title=_TITLE,
    state_type=HeartsState,
    view_type=HeartsView,
    parse_rules=parse_rules,
    parse_action=parse_card_action,
    start=start,
    sample=sample,
    presets=(
        Preset("standard", _TITLE, {}),
        Preset("short", Label("Short Hearts"), {"target": 50}),
        Preset("jack", Label("With the jack of diamonds"), {"jack_of_diamonds": True}, on_home=False),
    ),
    options=OPTIONS,
    counts={"moons": Label("Moons shot"), "queens": Label("Queens of spades taken")},
    version_2_rules=VERSION_2_RULES,
    daily_rules={"hands": 4},
    lowest_wins=True,
    draws_seats=True,
    rest_ms=lambda event: _RESTS_MS.get(event["type"], 0),
    can_finish=can_finish,
    pitch=Label("Dodge the hearts and the queen of spades."),
    cover="AH KH QS",
)
