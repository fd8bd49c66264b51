"""Puzzles: positions with one clearly best choice, which holds under a second and much longer search."""

import math
from statistics import fmean, stdev
from typing import NamedTuple

from deste.bots.base import Option
from deste.bots.games import GAME_BOTS
from deste.bots.levels import Bot, choice_seed
from deste.bots.review import explain, is_clearly_worse, parsed, ranked_options
from deste.games.actions import Action
from deste.games.base import Json, View

#: Every other choice must lose at least this many points, and more than the noise.
LEAST_GAP = 1.0
#: The second search is this many times as long as a review's, with other seeds.
LONGER = 12
#: Where an action takes several cards, a puzzle offers the best and this many others.
MOST_OFFERED = 3
#: By difficulty: no bot goes wrong, `easy` does, and `normal` does too.
DIFFICULTIES = (1, 2, 3)


class Solution(NamedTuple):
    #: Several only where cards do just the same, such as two sevens at Pişti.
    answers: list[str]
    #: The points that each other choice loses.
    losses: dict[str, float]
    #: The wrong choice that the reason speaks of.
    tempting: str
    difficulty: int


def screen(view: View, played: Action) -> Solution | None:
    """The solution by a review's own search, if one choice is clearly best."""
    options = ranked_options(view, choice_seed("review", view), played)
    if view.pick > 1:
        worse = [option for option in options if is_clearly_worse(option, options[0], LEAST_GAP)]
        options = [options[0], *sorted(worse, key=lambda option: option.action != played)[:MOST_OFFERED]]
    answers, losses = _split(options)
    if not losses:
        return None
    normal, easy = (str(parsed(view, Bot(level, 0).choose(view))) for level in ("normal", "easy"))
    tempting = next(choice for choice in (str(played), normal, easy, *losses) if choice in losses)
    return Solution(answers, losses, tempting, 3 if normal in losses else 2 if easy in losses else 1)


def verify(view: View, played: Action, solution: Solution) -> Solution | None:
    """The same solution with the longer search's losses, if that search agrees."""
    runs = [
        {str(option.action): option.points for option in ranked_options(view, choice_seed(run, view), played)}
        for run in range(LONGER)
    ]
    options = []
    for choice in (*solution.answers, *solution.losses):
        gains = [run[choice] - run[solution.answers[0]] for run in runs]
        options.append(Option(parsed(view, choice), fmean(gains), stdev(gains) / math.sqrt(LONGER)))
    answers, losses = _split(options)
    return solution._replace(losses=losses) if losses and answers == solution.answers else None


def _split(options: list[Option]) -> tuple[list[str], dict[str, float]]:
    """The first option with its equals, and the others' losses. No losses unless all are clearly worse."""
    best = options[0]
    equal = [option for option in options if math.isclose(option.points, best.points, abs_tol=1e-4)]
    others = [option for option in options if option not in equal]
    clear = all(is_clearly_worse(option, best, LEAST_GAP) for option in others)
    losses = {str(option.action): round(best.points - option.points, 1) for option in others if clear}
    return sorted(str(option.action) for option in equal), losses


def reason_for(view: View, solution: Solution) -> Json | None:
    tempting, best = (parsed(view, choice) for choice in (solution.tempting, solution.answers[0]))
    return explain(view, tempting, best, solution.losses[solution.tempting])


def from_mistake(view: View, played: Action) -> Json | None:
    """A player's own mistake as a puzzle, if it makes one."""
    solution = screen(view, played)
    if solution is None or str(played) not in solution.losses:
        return None
    solution = verify(view, played, solution)
    reason = solution and reason_for(view, solution)
    return to_json(view, solution, reason) if solution and reason else None


def to_json(view: View, solution: Solution, reason: Json) -> Json:
    """`question` is all that the seat knew, and may be shown at once. The rest waits for an answer."""
    coaching, best = GAME_BOTS[view.game].coaching, parsed(view, solution.answers[0])
    others = solution.losses.keys() - {solution.tempting}
    reasons = {choice: coaching.rule_of_thumb(view, parsed(view, choice), best) for choice in sorted(others)}
    return {
        "question": {
            "game": view.game,
            "theme": coaching.theme_of(reason["code"]),
            "difficulty": solution.difficulty,
            "rules": view.rules.to_dict(),
            "seat": view.seat,
            "view": view.to_dict(),
            "history": [{"seat": seat, "card": card} for seat, card in view.history],
            "remembered": list(coaching.remembered(view)),
            "choices": sorted([*solution.answers, *solution.losses]),
        },
        "answers": solution.answers,
        "losses": solution.losses,
        "reason": coaching.with_text(reason),
        "reasons": {choice: coaching.with_text(found) for choice, found in reasons.items() if found},
    }
