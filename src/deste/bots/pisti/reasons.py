"""Why one Pişti card was better than another, where the table shows it. `deste.bots.review` has the sentences.

The codes, and what each says:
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
"""

from deste.bots.pisti.memory import Memory
from deste.cards import JACK, Card, Cards
from deste.games.base import Json
from deste.games.pisti import PistiView
from deste.games.pisti.scoring import card_points


def explain(view: PistiView, played: Cards, better: Cards) -> Json | None:
    (made,), (card,) = played, better
    memory = Memory.of(view)
    capturing = _captures(view, card) or _captures(view, made)
    code = (_about_capturing if capturing else _about_dropping)(view, memory, made, card)
    if code is None:
        return None
    reason: Json = {"code": code, "card": str(card), "played": str(made)}
    if code == "fewer_out":
        reason |= {"card_out": memory.unseen_of(card.rank), "played_out": memory.unseen_of(made.rank)}
    return reason


def _captures(view: PistiView, card: Card) -> bool:
    return view.top is not None and card.rank in (JACK, view.top.rank)


def _about_capturing(view: PistiView, memory: Memory, made: Card, card: Card) -> str | None:
    if not _captures(view, card):
        if made.rank != JACK:
            return None
        return "jack_for_last" if not view.deck_size else None if memory.pile_points else "jack_too_early"
    matches_lone_card = view.pile_size == 1 and view.top is not None and view.top.rank == card.rank != made.rank
    if matches_lone_card and (card.rank != JACK or view.rules.jack_pisti):
        return "missed_pisti"
    if not _captures(view, made):
        return "missed_capture"
    if made.rank == JACK != card.rank:
        return "jack_not_needed"
    return "capture_scores" if card_points(card.bit, view.rules) > card_points(made.bit, view.rules) else None


def _about_dropping(view: PistiView, memory: Memory, made: Card, card: Card) -> str | None:
    if made.rank == JACK:
        return "jack_dropped"
    card_out, played_out = memory.unseen_of(card.rank), memory.unseen_of(made.rank)
    if card_out < played_out and card.rank != JACK:
        return "rank_gone" if not card_out and not view.pile_size else "fewer_out"
    declined = _declined_by_next_player(view)
    if card_out and card.rank in declined and made.rank not in declined:
        return "rank_declined"
    if card_points(made.bit, view.rules) > card_points(card.bit, view.rules):
        return "gave_points"
    return "keep_safe_card" if view.pile_size and not played_out and card_out else None


def _declined_by_next_player(view: PistiView) -> set[int]:
    """The ranks that it left on top of the pile with the hand that it holds now."""
    after = (view.to_act[0] + 1) % view.rules.players
    deal_starts = len(view.history) - (4 * view.rules.players - sum(view.hand_sizes))
    declined, top = set(), None
    for at, (seat, card) in enumerate(view.history):
        taking = seat is not None and top is not None and card.rank in (JACK, top)
        if at >= deal_starts and seat == after and top is not None and not taking:
            declined.add(top)
        top = None if taking else card.rank
    return declined
