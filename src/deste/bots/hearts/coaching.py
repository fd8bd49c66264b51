"""What the coach knows of Hearts."""

from deste.bots.hearts import reasons, sentences
from deste.bots.reasons import Coaching

COACHING = Coaching(
    themes=sentences.THEMES,
    rule_of_thumb=reasons.rule_of_thumb,
    outcomes="deste.bots.hearts.outcomes_for_reasons",
    preset_like=lambda _rules: "standard",
    level_losses={"standard": {"easy": 11.49, "normal": 5.77, "expert": 0.79}},
    first_hand={"hands": 1},
)
