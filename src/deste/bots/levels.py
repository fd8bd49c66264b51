"""The four levels."""

import hashlib
import secrets
from collections.abc import Sequence
from random import Random

from deste.bots.games import GAME_BOTS, expert
from deste.bots.outcomes_for_reasons import outcomes_of
from deste.errors import IllegalAction, InvalidInput, quote
from deste.games import GAMES
from deste.games.base import View, has_choice
from deste.match import Match, check_seed, game_of

LEVELS = ("random", "easy", "normal", "expert")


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
        check_seed(seed)
        self.level = level
        self._seed = secrets.token_hex(16) if seed is None else seed

    def choose(self, view: View) -> str:
        game = game_of(view)
        if not view.legal and not view.calls:
            raise IllegalAction("not_your_turn", "This view has nothing to choose: its seat is not to act.")
        if not has_choice(view):
            return " ".join(view.legal or view.calls)
        seed, bots = choice_seed(self._seed, view), GAME_BOTS.get(game.name)
        if self.level == "random" or bots is None:
            return " ".join(_at_random(view, seed))
        if self.level == "expert":
            return " ".join(expert(view.game).choose(view, seed))
        return " ".join((bots.easy if self.level == "easy" else bots.normal)(view, seed))


def bot(level: str, seed: int | str | None = None) -> Bot:
    """A player of every game at `random`, `easy`, `normal` or `expert`."""
    return Bot(level, seed)


def _at_random(view: View, seed: int) -> Sequence[str]:
    chance = Random(seed)
    if view.calls and chance.randrange(len(view.calls) + len(view.legal)) < len(view.calls):
        return (chance.choice(view.calls),)
    return chance.sample(view.legal, view.pick)


def choice_seed(seed: int | str, view: View) -> int:
    """63 bits that differ from one position to the next."""
    played = "".join([card for _, card in view.history])
    text = f"{seed} {view.seat} {view.hand_number} {''.join(view.hand)} {played}"
    return int.from_bytes(hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()) >> 1


def warm_up(*games: str) -> None:
    """Import and compile the experts (of every game, unless some are named), so that no move waits for that."""
    for game, bots in GAME_BOTS.items():
        if not games or game in games:
            for rules in bots.warm_ups:
                _play_and_review(Match(game, rules, seed=0))


def _play_and_review(match: Match) -> None:
    player, reviewed = Bot("expert", seed=0), set()
    while not match.over:
        seat = match.to_act[0]
        view = match.view(seat)
        action = player.choose(view)
        if has_choice(view) and view.pick not in reviewed:
            reviewed.add(view.pick)
            expert(match.game).evaluate(view, 0, GAMES[match.game].parse_action(action))
            outcomes_of(GAME_BOTS[match.game].coaching).unseen(view, 0)
        match.act(seat, action)
