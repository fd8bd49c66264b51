"""The four levels. The experts are imported on first use, so that `import deste` needs no NumPy or Numba."""

import hashlib
import secrets
from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import Any, Protocol, cast

from deste.bots.hearts import easy as easy_hearts
from deste.bots.hearts import normal as normal_hearts
from deste.bots.option import Option
from deste.bots.pisti import easy as easy_pisti
from deste.bots.pisti import normal as normal_pisti
from deste.cards import Cards
from deste.errors import IllegalAction, InvalidInput, quote
from deste.games import GAMES
from deste.games.base import View
from deste.match import Match

LEVELS = ("random", "easy", "normal", "expert")

_RULE_BASED: dict[tuple[str, str], Callable[[Any, int], Cards]] = {
    ("pisti", "easy"): easy_pisti.choose,
    ("pisti", "normal"): normal_pisti.choose,
    ("hearts", "easy"): easy_hearts.choose,
    ("hearts", "normal"): normal_hearts.choose,
}
#: Hands that between them run all of an expert's compiled code.
_WARM_UPS: tuple[tuple[str, dict[str, int]], ...] = (
    ("pisti", {}),
    ("pisti", {"players": 4}),
    ("hearts", {"target": 0}),
)


class Expert(Protocol):
    """What `deste.bots.<game>.expert` offers."""

    def choose(self, view: View, seed: int) -> Cards: ...

    def evaluate(self, view: View, seed: int, played: Cards) -> list[Option]: ...


class Bot:
    """A bot keeps nothing between moves: its seed and the view decide, in any process."""

    def __init__(self, level: str, seed: int | str | None = None) -> None:
        if not isinstance(level, str) or level not in LEVELS:
            raise InvalidInput(
                "unknown_level",
                "There is no level {level}. Choose from: {choices}.",
                level=quote(level),
                choices=", ".join(LEVELS),
            )
        if seed is not None and not isinstance(seed, str) and not hasattr(seed, "__index__"):
            raise InvalidInput("invalid_seed", "A seed is a whole number or text, not {seed}.", seed=quote(seed))
        self.level = level
        self._seed = secrets.token_hex(16) if seed is None else seed

    def choose(self, view: View) -> str:
        if not isinstance(view, tuple) or getattr(view, "game", None) not in GAMES:
            raise InvalidInput("not_a_view", "A bot needs match.view(seat), not {view}.", view=quote(view))
        if not view.legal:
            raise IllegalAction("not_your_turn", "This view has nothing to choose: its seat is not to act.")
        if len(view.legal) == view.pick:
            return " ".join(view.legal)
        seed = choice_seed(self._seed, view)
        if self.level == "random":
            return " ".join(Random(seed).sample(view.legal, view.pick))
        choose = expert(view.game).choose if self.level == "expert" else _RULE_BASED[view.game, self.level]
        return " ".join(choose(view, seed))


def bot(level: str, seed: int | str | None = None) -> Bot:
    """A player of both games at `random`, `easy`, `normal` or `expert`."""
    return Bot(level, seed)


def choice_seed(seed: int | str, view: View) -> int:
    """63 bits that differ from one position to the next."""
    played = "".join([card for _, card in view.history])
    text = f"{seed} {view.seat} {view.hand_number} {''.join(view.hand)} {played}"
    return int.from_bytes(hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()) >> 1


def expert(game: str) -> Expert:
    return cast(Expert, import_module(f"deste.bots.{game}.expert"))


def warm_up(*games: str) -> None:
    """Import and compile the experts (of every game, unless some are named), so that no move waits for that."""
    for game, rules in _WARM_UPS:
        if games and game not in games:
            continue
        match = Match(game, rules, seed=0)
        player = Bot("expert", seed=0)
        reviewed = set()
        while not match.over:
            seat = match.to_act[0]
            view = match.view(seat)
            if len(view.legal) > view.pick and view.pick not in reviewed:
                reviewed.add(view.pick)
                expert(game).evaluate(view, 0, view.legal[: view.pick])
            match.act(seat, player.choose(view))
