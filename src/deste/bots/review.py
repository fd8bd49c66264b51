"""The expert's review of one seat's choices, each judged from that seat's view alone and so without hindsight.

`summarize([judge(choice) for choice in choices(record, seat)])` gives this JSON. Only `judge` loads an expert.

    {"choices": [JUDGEMENT, …],   in the order of play
     "total_loss": 7.9,           of all choices, those within the noise too
     "mistakes": 3,
     "worst": [JUDGEMENT, …]}     up to five mistakes, the dearest first

    JUDGEMENT =
    {"frame": 12,                 the choice was made after this many of the record's actions
     "hand_number": 1,
     "played": ["9C"],            three cards for a pass
     "best": ["7D"],              equals `played` if nothing was better
     "loss": 2.4,                 in points of the hand's expected margin
     "error": 0.2,                the standard error of `loss`
     "mistake": true,             the loss is beyond the noise
     "options": [{"cards": ["7D"], "points": 1.5, "error": 0}, …],   the best first; higher is better in every game
     "reason": {"code": "rank_gone", "card": "7D", "played": "9C"}}   null unless a mistake has a plain reason

Every reason has `card`, a card of the better choice, and `played`, one of the choice made. Some have numbers too.
Each game's `reasons` module lists its codes.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from deste.bots.games import GAME_BOTS, expert
from deste.bots.levels import choice_seed
from deste.cards import cards_of, mask_of
from deste.errors import InvalidInput, quote
from deste.games import GAMES
from deste.games.actions import Action, CardAction
from deste.games.base import Json, View, has_choice
from deste.match import positions

#: A mistake loses at least this many standard errors, and at least this many points.
BEYOND_NOISE, LEAST_MISTAKE = 2.5, 0.5
MOST_WORST = 5


class Choice(NamedTuple):
    frame: int
    view: View
    played: Action


def choices(record: Mapping[str, Any], seat: int) -> list[Choice]:
    """The seat's moves that were not forced. A game with no expert has none to judge."""
    found = []
    for frame, (state, _, choice) in enumerate(positions(record)):
        if type(seat) is not int or not 0 <= seat < state.rules.players:
            last = state.rules.players - 1
            raise InvalidInput(
                "unknown_seat", "There is no seat {seat}: seats are 0 to {last}.", seat=quote(seat), last=last
            )
        if choice and choice[0] == seat and has_choice(view := state.view(seat)) and view.game in GAME_BOTS:
            found.append(Choice(frame, view, _in_order(choice[1])))
    return found


def judge(choice: Choice) -> Json:
    frame, view, played = choice
    judging, seed = expert(view.game), choice_seed("review", view)
    options = [option._replace(action=_in_order(option.action)) for option in judging.evaluate(view, seed, played)]
    options.sort(key=lambda option: (-round(option.points, 4), option.action != played))
    best, made = options[0], next(option for option in options if option.action == played)
    loss = max(best.points - made.points, 0.0)
    # The expert itself may give up points of the hand to win the match. That is no mistake.
    mistake = loss >= max(BEYOND_NOISE * made.error, LEAST_MISTAKE) and played != _in_order(
        GAMES[view.game].parse_action(" ".join(judging.choose(view, seed)))
    )
    return {
        "frame": frame,
        "hand_number": view.hand_number,
        "played": str(played).split(),
        "best": str(best.action).split(),
        "loss": round(loss, 2),
        "error": round(made.error, 2),
        "mistake": mistake,
        "options": [
            {"cards": str(action).split(), "points": round(points, 2), "error": round(error, 2)}
            for action, points, error in options
        ],
        "reason": GAME_BOTS[view.game].explain(view, played, best.action) if mistake else None,
    }


def _in_order(action: Action) -> Action:
    """The same cards in another order are the same choice."""
    return CardAction(cards_of(mask_of(action))) if isinstance(action, CardAction) else action


def summarize(judgements: Iterable[Json]) -> Json:
    """The judgements may come in any order."""
    in_order = sorted(judgements, key=lambda judgement: judgement["frame"])
    mistakes = [judgement for judgement in in_order if judgement["mistake"]]
    return {
        "choices": in_order,
        "total_loss": round(sum(judgement["loss"] for judgement in in_order), 2),
        "mistakes": len(mistakes),
        "worst": sorted(mistakes, key=lambda judgement: -judgement["loss"])[:MOST_WORST],
    }
