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
     "options": [{"cards": ["7D"], "points": 1.5, "error": 0}, …],   the best first; higher is better in Hearts too
     "reason": {"code": "rank_gone", "card": "7D", "played": "9C"}}   null unless a mistake has a plain reason

Every reason has `card`, a card of the better choice, and `played`, one of the choice made. Some have numbers too.

Pişti:
    missed_pisti: {card} would have made a pişti.
    missed_capture: {card} would have taken the pile.
    capture_scores: {card} takes the pile too, and is worth points itself.
    jack_not_needed: {card} takes the pile too, and saves your jack.
    jack_for_last: The last capture also takes what is left at the end, so the jack was worth keeping.
    jack_too_early: The pile showed no points, so the jack was worth keeping for a better one.
    jack_dropped: A jack on an empty pile takes nothing.
    rank_gone: The other three of its rank were gone or in your hand, so {card} was safe from a pişti.
    rank_declined: The next player had already let that rank go by, so {card} was probably safe.
    fewer_out: Unseen cards that could match: {card_out} for {card}, but {played_out} for {played}.
    gave_points: {played} put points on the pile for the next player to take.
    keep_safe_card: Nobody could match {played}, so it was worth keeping for an empty pile.

Hearts:
    pass_high_spade: With few low spades to guard it, {card} was better passed.
    keep_low_spades: Low spades like {played} protect you from the queen, so they are worth keeping.
    pass_empties_suit: Passing {card} would have emptied its suit, which makes room for discards.
    pass_high_card: {card} is more likely to take a trick than {played}.
    take_jack: {card} would have won the jack of diamonds.
    stop_moon: One player had taken every point so far, and {card} would have helped to stop a moon.
    shoot_moon: You had taken every point so far, and {card} would have kept your moon alive.
    unload_queen: This was a chance to give the queen of spades away.
    own_queen: The queen of spades was likely to come back to you.
    queen_still_out: The queen of spades was still out, and could fall under {played}.
    could_duck: {card} would have lost the trick, and left its points to someone else.
    duck_higher: {card} also loses the trick, and gets rid of a higher card.
    free_trick: The trick had no points and you played last, so it was a free chance to get rid of {card}.
    discard_high_spade: {card} could catch the queen of spades later, and this was a chance to get rid of it.
    discard_higher: {card} was more likely than {played} to take a trick later.
    safe_lead: Every other card of its suit was higher, so anyone who followed suit would beat {card}.
    unbeatable_lead: Nobody could beat {played}, so it took whatever the others threw on it.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from deste.bots.hearts import reasons as hearts_reasons
from deste.bots.levels import choice_seed, expert
from deste.bots.pisti import reasons as pisti_reasons
from deste.cards import Cards, cards_of, mask_of
from deste.errors import InvalidInput, quote
from deste.games.base import Json, View
from deste.match import positions

#: A mistake loses at least this many standard errors, and at least this many points.
BEYOND_NOISE, LEAST_MISTAKE = 2.5, 0.5
MOST_WORST = 5

_EXPLAIN: dict[str, Callable[[Any, Cards, Cards], Json | None]] = {
    "pisti": pisti_reasons.explain,
    "hearts": hearts_reasons.explain,
}


class Choice(NamedTuple):
    frame: int
    view: View
    played: Cards


def choices(record: Mapping[str, Any], seat: int) -> list[Choice]:
    """The seat's moves that were not forced."""
    found = []
    for frame, (state, _, choice) in enumerate(positions(record)):
        if type(seat) is not int or not 0 <= seat < state.rules.players:
            last = state.rules.players - 1
            raise InvalidInput(
                "unknown_seat", "There is no seat {seat}: seats are 0 to {last}.", seat=quote(seat), last=last
            )
        if choice and choice[0] == seat and len((view := state.view(seat)).legal) > view.pick:
            found.append(Choice(frame, view, cards_of(mask_of(choice[1]))))
    return found


def judge(choice: Choice) -> Json:
    frame, view, played = choice
    judging, seed = expert(view.game), choice_seed("review", view)
    options = [
        option._replace(cards=cards_of(mask_of(option.cards))) for option in judging.evaluate(view, seed, played)
    ]
    options.sort(key=lambda option: (-round(option.points, 4), option.cards != played))
    best, made = options[0], next(option for option in options if option.cards == played)
    loss = max(best.points - made.points, 0.0)
    # The expert itself may give up points of the hand to win the match. That is no mistake.
    mistake = loss >= max(BEYOND_NOISE * made.error, LEAST_MISTAKE) and set(judging.choose(view, seed)) != set(played)
    return {
        "frame": frame,
        "hand_number": view.hand_number,
        "played": list(map(str, played)),
        "best": list(map(str, best.cards)),
        "loss": round(loss, 2),
        "error": round(made.error, 2),
        "mistake": mistake,
        "options": [
            {"cards": list(map(str, cards)), "points": round(points, 2), "error": round(error, 2)}
            for cards, points, error in options
        ],
        "reason": _EXPLAIN[view.game](view, played, best.cards) if mistake else None,
    }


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
