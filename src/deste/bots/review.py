"""The expert's review of one seat's choices, each judged from that seat's view alone and so without hindsight.

`review(record, seat)` gives this JSON, as does `summarize` from each choice's `judge`. Only `judge` loads an expert.

    {"choices": [JUDGEMENT, …],   in the order of play
     "total_loss": 7.9,           of all choices, those within the noise too
     "mistakes": 3,
     "worst": [JUDGEMENT, …]}     up to five mistakes, the dearest first

    JUDGEMENT =
    {"frame": 12,                 the choice was made after this many of the record's actions
     "hand_number": 1,
     "played": ["9C"],            the words of the action: three cards for a pass, or a call
     "best": ["7D"],              equals `played` if nothing was better
     "loss": 2.4,                 in points of the hand's expected margin
     "error": 0.2,                the standard error of `loss`
     "mistake": true,             the loss is beyond the noise
     "options": [{"cards": ["7D"], "points": 1.5, "error": 0}, …],   the best first; higher is better in every game
     "reason": REASON,            why `best` is better, if this is a mistake and something plain tells them apart
     "praise": REASON,            if this was a hard choice made well: why it beats what `normal` would play
     "unseen": {"QS": [0, 12, 70, 18], …}}   with either: the percent chance that each seat holds a card or rank

`deste.bots.reasons` describes a reason. Reviews that version 0.1 stored have no `praise`, `unseen` or `text`.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from deste.bots.base import Option
from deste.bots.games import GAME_BOTS, expert
from deste.bots.levels import Bot, choice_seed
from deste.bots.outcomes_for_reasons import outcomes_of, weightiest
from deste.cards import cards_of, mask_of
from deste.games import GAMES
from deste.games.actions import Action, CardAction
from deste.games.base import Json, View, check_seat, has_choice
from deste.match import positions

#: A mistake loses at least this many standard errors, and at least this many points.
BEYOND_NOISE, LEAST_MISTAKE = 2.5, 0.5
#: A choice is hard if `normal` would lose this many points by it.
LEAST_HARD = 1.5
#: From this loss on, the playouts are asked whether something larger lies behind a rule of thumb.
LARGE_LOSS = 5
MOST_WORST = 5


class Choice(NamedTuple):
    frame: int
    view: View
    played: Action


def review(record: Mapping[str, Any], seat: int) -> Json:
    """The expert's judgement of each choice that this seat made in a recorded match."""
    return summarize(map(judge, choices(record, seat)))


def choices(record: Mapping[str, Any], seat: int) -> list[Choice]:
    """The seat's moves that were not forced. A game with no expert has none to judge."""
    found = []
    for frame, (state, _, choice) in enumerate(positions(record)):
        check_seat(seat, state.rules.players)
        if choice and choice[0] == seat and has_choice(view := state.view(seat)) and view.game in GAME_BOTS:
            found.append(Choice(frame, view, in_order(choice[1])))
    return found


def judge(choice: Choice) -> Json:
    frame, view, played = choice
    seed = choice_seed("review", view)
    options = ranked_options(view, seed, played)
    best, made = options[0], next(option for option in options if option.action == played)
    # The expert itself may give up points of the hand to win the match. That is no mistake.
    mistake = is_clearly_worse(made, best) and played != parsed(view, " ".join(expert(view.game).choose(view, seed)))
    praise = _praise(view, options) if made is best else None
    return {
        "frame": frame,
        "hand_number": view.hand_number,
        "played": str(played).split(),
        "best": str(best.action).split(),
        "loss": round(max(best.points - made.points, 0.0), 2),
        "error": round(made.error, 2),
        "mistake": mistake,
        "options": [
            {"cards": str(action).split(), "points": round(points, 2), "error": round(error, 2)}
            for action, points, error in options
        ],
        "reason": explain(view, played, best.action, best.points - made.points) if mistake else None,
        "praise": praise,
        "unseen": outcomes_of(GAME_BOTS[view.game].coaching).unseen(view, seed) if mistake or praise else None,
    }


def ranked_options(view: View, seed: int, played: Action) -> list[Option]:
    """The expert's options, `played` among them, the best first. `played` comes before its equals."""
    options = [each._replace(action=in_order(each.action)) for each in expert(view.game).evaluate(view, seed, played)]
    return sorted(options, key=lambda option: (-round(option.points, 4), option.action != played))


def is_clearly_worse(option: Option, best: Option, least: float = LEAST_MISTAKE) -> bool:
    return best.points - option.points >= max(BEYOND_NOISE * option.error, least)


def explain(view: View, played: Action, better: Action, loss: float = 0) -> Json | None:
    """A rule of thumb that tells the two apart, or else what the playouts show."""
    coaching = GAME_BOTS[view.game].coaching
    reason = coaching.rule_of_thumb(view, played, better)
    if reason is None or loss >= LARGE_LOSS:
        measures = outcomes_of(coaching).measure(view, choice_seed("playouts", view), played, better)
        if reason:
            theme = coaching.theme_of(reason["code"])
            measures = [each for each in measures if each.overrules and coaching.theme_of(each.code) != theme]
        if shown := weightiest(measures, least_points=loss / 4 if reason else 0):
            reason = shown | {"card": str(better), "played": str(played)}
    return reason and coaching.with_text(reason)


def _praise(view: View, options: list[Option]) -> Json | None:
    usual = parsed(view, Bot("normal", 0).choose(view))
    hard = any(option.action == usual and is_clearly_worse(option, options[0], LEAST_HARD) for option in options)
    return explain(view, usual, options[0].action) if hard else None


def parsed(view: View, text: str) -> Action:
    return in_order(GAMES[view.game].parse_action(text))


def in_order(action: Action) -> Action:
    """The same cards in another order are the same choice."""
    return CardAction(cards_of(mask_of(action))) if isinstance(action, CardAction) else action


def summarize(judgements: Iterable[Json]) -> Json:
    """The judgements may come in any order."""
    by_frame = sorted(judgements, key=lambda judgement: judgement["frame"])
    mistakes = [judgement for judgement in by_frame if judgement["mistake"]]
    return {
        "choices": by_frame,
        "total_loss": round(sum(judgement["loss"] for judgement in by_frame), 2),
        "mistakes": len(mistakes),
        "worst": sorted(mistakes, key=lambda judgement: -judgement["loss"])[:MOST_WORST],
    }
