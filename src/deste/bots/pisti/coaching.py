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
    outcomes="deste.bots.pisti.outcomes_for_reasons",
    preset_like=_preset_like,
    level_losses={
        "classic": {"easy": 7.45, "normal": 3.86, "expert": 0.35},
        "bluff": {"easy": 14.29, "normal": 9.15, "expert": 2.25},
        "partners": {"easy": 4.02, "normal": 1.46, "expert": 0.36},
        "three": {"easy": 3.47, "normal": 1.89, "expert": 0.29},
        "four": {"easy": 2.57, "normal": 0.92, "expert": 0.25},
    },
    first_hand={"hands": 1},
    remembered=lambda view: view.peek_memory,
)
