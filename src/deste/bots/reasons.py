"""A reason says why one choice is better than another: a code, and the values that its sentence needs.

    {"code": "rank_gone", "card": "7D", "played": "9C", "text": "No unseen card has the rank of 7♦, so …"}

`card` comes from the better choice and `played` from the other. Sentences are in the present tense, so that reviews,
hints and puzzles share them. Stored reviews hold codes, so a code keeps its meaning and its values for good.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from deste.cards import Cards
from deste.games.base import Json, Rules
from deste.games.labels import Label

_SIGNS = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"})

#: For hints, where there may be nothing to choose between.
SHARED_SENTENCES = {
    "forced": Label("The rules leave you only {card}."),
    "close_call": Label("It is a close call: the expert sees no clear difference between {card} and {played}."),
    "for_the_match": Label("{played} rates higher on points alone, but the expert, playing to win, picks {card}."),
    "rated_higher": Label("Over the likely deals, {card} comes out {gain} points better than {played}."),
}


class Theme(NamedTuple):
    """A kind of mistake, and of puzzle."""

    title: Label
    #: By code. A plural counts the reason's `n`.
    sentences: Mapping[str, Label]


class Coaching(NamedTuple):
    """How a game explains its choices."""

    themes: Mapping[str, Theme]
    #: From a view, an action and a better one, to a rule of thumb that tells them apart. It needs no expert.
    rule_of_thumb: Callable[[Any, Any, Any], Json | None]
    #: The module that is the game's `Outcomes`, imported on first use like the expert.
    outcomes: str
    #: The name of the preset whose hands are most like those played by these rules. Progress is charted by it.
    preset_like: Callable[[Any], str]
    #: By preset and level, the points lost by choice in a hand, as benchmarks/review.py measures them.
    level_losses: Mapping[str, Mapping[str, float]]
    #: The rules of a newcomer's first hand, if js/games/<game>/lessons.js teaches one.
    first_hand: Json | None = None
    #: The cards that a seat has seen, though its view's `to_dict` and `history` no longer show them.
    remembered: Callable[[Any], Cards] = lambda _view: ()

    def theme_of(self, code: str) -> str | None:
        return next((name for name, theme in self.themes.items() if code in theme.sentences), None)

    def good_loss(self, rules: Rules) -> float:
        """Up to this loss in a hand is good play: halfway between `normal`'s and the expert's."""
        levels = self.level_losses[self.preset_like(rules)]
        return (levels["normal"] + levels["expert"]) / 2

    def sentence(self, code: str) -> Label:
        theme = self.theme_of(code)
        return self.themes[theme].sentences[code] if theme else SHARED_SENTENCES[code]

    def with_text(self, reason: Json) -> Json:
        text, plural, _ = self.sentence(reason["code"])
        values = {name: _in_english(name, value) for name, value in reason.items()}
        return reason | {"text": (plural if plural and reason["n"] != 1 else text).format(**values)}


def _in_english(name: str, value: object) -> str:
    if isinstance(value, str):
        return value.translate(_SIGNS)
    return f"{value}%" if name.endswith("_percent") else str(value)
