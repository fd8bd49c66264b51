"""A hint: the expert's choice, and why it beats the nearest alternative."""

from deste.bots.games import GAME_BOTS
from deste.bots.levels import Bot, choice_seed
from deste.bots.review import explain, is_clearly_worse, parsed, ranked_options
from deste.games.actions import Action
from deste.games.base import Json, View, has_choice

#: How many of the clearly worse options are tried for a reason, the most tempting first.
MOST_COMPARED = 3


def hint(view: View) -> Json:
    # A fixed seed, so that asking twice gives one answer.
    action = Bot("expert", 0).choose(view)
    return {"action": action, "reason": _reason(view, parsed(view, action)) if view.game in GAME_BOTS else None}


def _reason(view: View, action: Action) -> Json:
    def plainly(code: str, other: Action, **values: float) -> Json:
        reason = {"code": code, "card": str(action), "played": str(other), **values}
        return GAME_BOTS[view.game].coaching.with_text(reason)

    if not has_choice(view):
        return plainly("forced", action)
    options = ranked_options(view, choice_seed("review", view), action)
    chosen = next(option for option in options if option.action == action)
    if is_clearly_worse(chosen, options[0]):
        return plainly("for_the_match", options[0].action)
    worse = [option for option in options if is_clearly_worse(option, chosen)]
    for option in worse[:MOST_COMPARED]:
        if reason := explain(view, option.action, action):
            return reason
    if worse:
        return plainly("rated_higher", worse[0].action, gain=round(chosen.points - worse[0].points, 1))
    others = [option for option in options if option is not chosen] or options
    return plainly("close_call", min(others, key=lambda option: abs(option.points - chosen.points)).action)
