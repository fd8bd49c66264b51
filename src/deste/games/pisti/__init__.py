"""Pişti, for two to four players, alone or in partnerships."""

from deste.games.base import Json
from deste.games.descriptor import Game, Preset
from deste.games.labels import Label
from deste.games.pisti.actions import Answer, parse_action
from deste.games.pisti.rules import OPTIONS, POINT_OPTIONS, VERSION_2_RULES, PistiRules, parse_rules
from deste.games.pisti.sample import sample
from deste.games.pisti.state import PistiState, start
from deste.games.pisti.view import PistiView

__all__ = ["GAME", "PistiRules", "PistiState", "PistiView"]

_RESTS_MS = {"capture": 500, "believe": 400, "challenge": 2000, "refill": 600, "deal": 900, "hand_end": 5000}
_PISTI_REST_MS = 1100


def _rest_ms(event: Json) -> int:
    return _PISTI_REST_MS if event.get("pisti") else _RESTS_MS.get(event["type"], 0)


def _clock_action(view: PistiView, chosen: str) -> str:
    """A clock never bluffs, and always believes."""
    return str(Answer.BELIEVE) if view.claim else chosen.removeprefix("bluff ")


GAME = Game(
    name="pisti",
    title=Label("Pişti"),
    state_type=PistiState,
    view_type=PistiView,
    parse_rules=parse_rules,
    parse_action=parse_action,
    start=start,
    sample=sample,
    presets=(
        Preset("classic", Label("Pişti"), {}),
        Preset("101", Label("Pişti to 101"), {"target": 101}),
        Preset("151", Label("Pişti to 151"), {"target": 151}),
        Preset("partners", Label("Eşli Pişti"), {"players": 4, "partners": True, "target": 151}),
        Preset("bluff", Label("Blöflü"), {"bluff": True}),
        Preset("three", Label("Three alone"), {"players": 3}, on_home=False),
        Preset("four", Label("Four alone"), {"players": 4}, on_home=False),
    ),
    options=OPTIONS,
    point_options=POINT_OPTIONS,
    counts={"pistis": Label("Piştis"), "marses": Label("Marses")},
    version_2_rules=VERSION_2_RULES,
    clock_action=_clock_action,
    daily_rules={"hands": 3},
    rest_ms=_rest_ms,
    pitch=Label("Match the top card and take the pile."),
    cover="2C TD JH",
)
