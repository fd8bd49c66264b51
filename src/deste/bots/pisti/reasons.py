"""Rules of thumb for why one choice at Pişti is better than another. Each holds exactly as `sentences` words it."""

from deste.bots.pisti.memory import Memory
from deste.cards import JACK, RANK_MASKS, Card, mask_of
from deste.games.base import Json
from deste.games.pisti import PistiView
from deste.games.pisti.actions import Answer, Bluff, PistiAction
from deste.games.pisti.claims import pisti_is_open, pisti_shares
from deste.games.pisti.scoring import card_points


def rule_of_thumb(view: PistiView, played: PistiAction, better: PistiAction) -> Json | None:
    if isinstance(played, Answer) or isinstance(better, Answer):
        reason = _about_answering(view, better is Answer.CHALLENGE)
        return reason and reason | {"card": str(better), "played": str(played)}
    (made,), (card,) = (action.cards if isinstance(action, Bluff) else action for action in (played, better))
    if isinstance(played, Bluff) or isinstance(better, Bluff):
        code = _about_bluffing(view, made, card, isinstance(played, Bluff), isinstance(better, Bluff))
    elif _captures(view, card) or _captures(view, made):
        code = _about_capturing(view, made, card)
    else:
        code = _about_dropping(view, made, card)
    if code is None:
        return None
    reason = {"code": code, "card": str(card), "played": str(made)}
    if code == "fewer_out":
        reason |= {"card_out": _matching(view, card), "played_out": _matching(view, made)}
    if code == "bluff_risk" and view.top:
        reason["points"] = 2 * pisti_shares(view.top) * view.rules.pisti
    return reason


def _captures(view: PistiView, card: Card) -> bool:
    return view.top is not None and card.rank in (JACK, view.top.rank)


def _makes_pisti(view: PistiView, card: Card) -> bool:
    is_open = pisti_is_open(view.rules, view.top, view.pile_size, view.deck_size + sum(view.hand_sizes))
    return is_open and view.top is not None and card.rank == view.top.rank


def _worth_more(view: PistiView, one: Card, other: Card) -> bool:
    return card_points(one.bit, view.rules) > card_points(other.bit, view.rules)


def _matching(view: PistiView, card: Card) -> int:
    """How many cards of this rank the seat has not seen."""
    seen = mask_of((*view.hand, *view.peek_memory, *(shown for _, shown in view.history)))
    return (RANK_MASKS[card.rank] & ~seen & ~(view.bottom.bit if view.bottom else 0)).bit_count()


def _bottom_may_match(view: PistiView, *cards: Card) -> bool:
    """The open bottom card has been seen, yet another player may come to hold it."""
    gone = (*view.hand, *(shown for _, shown in view.history))
    return view.bottom is not None and view.bottom not in gone and view.bottom.rank in [card.rank for card in cards]


def _about_capturing(view: PistiView, made: Card, card: Card) -> str | None:
    if not _captures(view, card):
        if made.rank != JACK:
            return None
        return "jack_for_last" if not view.deck_size else None if Memory.of(view).pile_points else "jack_too_early"
    if _makes_pisti(view, card) and not _makes_pisti(view, made):
        return "missed_pisti"
    if not _captures(view, made):
        return "missed_capture"
    if made.rank == JACK != card.rank:
        return "jack_not_needed"
    return "capture_scores" if _worth_more(view, card, made) else None


def _about_dropping(view: PistiView, made: Card, card: Card) -> str | None:
    if made.rank == JACK:
        return "jack_dropped" if card.rank != JACK else None
    card_out, played_out = _matching(view, card), _matching(view, made)
    countable = not _bottom_may_match(view, card, made)
    if countable and card_out < played_out and card.rank != JACK:
        return "rank_gone" if not card_out and not view.pile_size else "fewer_out"
    declined = _declined_by_next_player(view)
    if card_out and card.rank in declined and made.rank not in declined:
        return "rank_declined"
    if _worth_more(view, made, card):
        return "gave_points"
    return "keep_safe_card" if countable and view.pile_size and not played_out and card_out else None


def _about_bluffing(view: PistiView, made: Card, card: Card, made_down: bool, card_down: bool) -> str | None:
    if _makes_pisti(view, card):
        if not _makes_pisti(view, made):
            return "missed_pisti"
        return "true_claim" if card_down and not made_down else None
    if _makes_pisti(view, made):
        return None
    if made_down != card_down:
        return "bluff_risk" if made_down else "bluff_chance"
    if made.rank == JACK != card.rank:
        return "bluff_with_jack"
    if _worth_more(view, card, made) or _worth_more(view, made, card):
        return "bluff_with_points" if _worth_more(view, card, made) else "bluff_exposes_points"
    harder = _matching(view, card) < _matching(view, made) and not _bottom_may_match(view, card, made)
    return "fewer_out" if harder and card.rank != JACK else None


def _about_answering(view: PistiView, challenging: bool) -> Json | None:
    assert view.claim
    on = view.claim.on
    if _bottom_may_match(view, on):
        return None
    matching = _matching(view, on)
    if not matching:
        return {"code": "claim_impossible", "on": str(on)} if challenging else None
    points = 2 * pisti_shares(on) * view.rules.pisti
    return {"code": "claim_doubtful" if challenging else "claim_likely", "on": str(on), "n": matching, "points": points}


def _declined_by_next_player(view: PistiView) -> set[int]:
    """The ranks that it left on top of the pile with the hand that it holds now. Claims muddle that evidence."""
    after = (view.to_act[0] + 1) % view.rules.players
    if view.claims or not view.hand_sizes[after]:
        return set()
    deal_starts = len(view.history) - (4 * view.rules.players - sum(view.hand_sizes))
    declined, top = set(), None
    for at, (seat, card) in enumerate(view.history):
        taking = seat is not None and top is not None and card.rank in (JACK, top)
        if at >= deal_starts and seat == after and top is not None and not taking:
            declined.add(top)
        top = None if taking else card.rank
    return declined
