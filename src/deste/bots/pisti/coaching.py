"""What the coach knows of Pişti."""

from deste.bots.pisti import reasons, sentences
from deste.bots.reasons import Coaching
from deste.games.pisti import PistiRules


def _preset_like(rules: PistiRules) -> str:
    if rules.players == 2:
        return "bluff" if rules.bluff else "classic"
    return "partners" if rules.partners else "three" if rules.players == 3 else "four"


COACHING = Coaching(
    themes=sentences.THEMES,
    rule_of_thumb=reasons.rule_of_thumb,
    playouts="deste.bots.pisti.playouts",
    preset_like=_preset_like,
    level_losses={"classic": {"easy": 8.5, "normal": 4.4, "expert": 0.3}},
    first_hand={"hands": 1},
    remembered=lambda view: view.peek_memory,
)
