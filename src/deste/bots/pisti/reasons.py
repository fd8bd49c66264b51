"""Rules of thumb for why one choice at Pişti is better than another. Each holds exactly as `sentences` words it."""

from deste.bots.pisti.memory import Memory
from deste.cards import JACK, Card, Cards
from deste.games.base import Json
from deste.games.pisti import PistiView
from deste.games.pisti.scoring import card_points


def rule_of_thumb(view: PistiView, played: Cards, better: Cards) -> Json | None:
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
        return "jack_dropped" if card.rank != JACK else None
    card_out, played_out = memory.unseen_of(card.rank), memory.unseen_of(made.rank)
    if card_out < played_out and card.rank != JACK:
        return "rank_gone" if not card_out and not view.pile_size else "fewer_out"
    declined = _declined_by_next_player(view)
    if (
        view.hand_sizes[(view.to_act[0] + 1) % view.rules.players]
        and card_out
        and card.rank in declined
        and made.rank not in declined
    ):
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
