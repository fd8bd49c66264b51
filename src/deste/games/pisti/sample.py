"""A position that gives a seat the same view, with the cards that it cannot see dealt anew.

The hand is played through once from some deck that fits the view. Each sample then exchanges that deck's unseen cards.
"""

from functools import lru_cache
from itertools import combinations, islice
from math import comb
from random import Random
from typing import NamedTuple

from deste.cards import ALL_MASK, CARDS, Card, Cards, cards_of, mask_of
from deste.games.actions import CardAction
from deste.games.pisti.actions import Bluff
from deste.games.pisti.captures import Captures
from deste.games.pisti.scoring import card_points
from deste.games.pisti.state import HAND_SIZE, PistiState, Tally, deal
from deste.games.pisti.view import PistiView


class _Example(NamedTuple):
    """One position that fits the view in all but its counters, and which of its cards the seat has not seen."""

    state: PistiState
    #: The first pile's face-down cards.
    first_pile: Cards
    others: Cards
    #: Those of `others` that could be the open bottom card, once it has been dealt.
    bottom_places: Cards


def sample(view: PistiView, chance: Random) -> PistiState:
    state, first_pile, others, bottom_places = _example(view)
    choices, weights, fillers = _first_piles(view)
    (scoring,) = chance.choices(choices, weights)
    new_pile = (*scoring, *chance.sample(fillers, len(first_pile) - len(scoring)))
    rest = [card for card in first_pile + others if card not in new_pile]
    chance.shuffle(rest)
    new = dict(zip(first_pile + others, (*new_pile, *rest), strict=True))
    if view.bottom and bottom_places:
        here, there = chance.choice(bottom_places), next(old for old, card in new.items() if card == view.bottom)
        new[here], new[there] = view.bottom, new[here]
    return _exchanged(state, new, view)


def _exchanged(state: PistiState, new: dict[Card, Card], view: PistiView) -> PistiState:
    unseen = mask_of(new)

    def cards(old: Cards) -> Cards:
        return tuple([new.get(card, card) for card in old])

    def mask(old: int) -> int:
        return old & ~unseen | mask_of(cards(cards_of(old & unseen))) if old & unseen else old

    captures, history, last, peek = state.captures, state.history, state.last, state.peek
    if view.to_act:
        hauls = tuple([haul._replace(cards=mask(haul.cards), believed=mask(haul.believed)) for haul in captures.hauls])
        captures = Captures.of(state.rules, state.tally.totals, hauls, captures.last_capturer)
    if state.claims:
        history = tuple([(seat, new.get(card, card)) for seat, card in history])
        last = last and (last[0], new.get(last[1], last[1]))
    return state._replace(
        captures=captures,
        hands=tuple(map(mask, state.hands)),
        stock=cards(state.stock),
        pile=cards(state.pile),
        history=history,
        last=last,
        peek=peek and peek._replace(cards=cards_of(mask(mask_of(peek.cards)))),
    )


@lru_cache(8)
def _first_piles(view: PistiView) -> tuple[list[Cards], list[int], Cards]:
    """The sets of scoring cards that the first pile can have hidden, how many piles have each, and the other cards.

    Once that pile is taken, the counter tells how many points it hid.
    """
    state, first_pile, others, _ = _example(view)
    unseen = tuple(card for card in first_pile + others if card != view.bottom)
    takers = [seat for seat, haul in enumerate(state.captures.hauls) if haul.cards & mask_of(first_pile)]
    if not takers or not view.to_act:
        return [()], [1], unseen
    points = (
        card_points(mask_of(first_pile), view.rules) + view.hand_points[takers[0]] - state.captures.points[takers[0]]
    )
    fillers = tuple(card for card in unseen if not card_points(card.bit, view.rules))
    scoring = [card for card in unseen if card not in fillers]
    sets = (cards for size in range(len(first_pile) + 1) for cards in combinations(scoring, size))
    choices = [cards for cards in sets if card_points(mask_of(cards), view.rules) == points]
    return choices, [comb(len(fillers), len(first_pile) - len(cards)) for cards in choices], fillers


@lru_cache(8)
def _example(view: PistiView) -> _Example:
    shown = [card for seat, card in view.history if seat is None]
    seen = mask_of((*(card for _, card in view.history), *view.hand, *view.peek_memory))
    in_stock = (view.bottom,) if view.bottom and view.deck_size else ()
    unseen = cards_of(ALL_MASK & ~seen & ~mask_of(in_stock))
    # The open bottom card is never in the first pile, so it is drawn last.
    spare = iter(sorted(unseen, key=lambda card: card == view.bottom))
    first_pile = () if view.peek_memory else tuple(islice(spare, 4 - len(shown)))
    plays = [(seat, card or next(spare)) for seat, card in view.plays if seat is not None]
    deck = [*view.peek_memory, *first_pile, *reversed(shown)]
    players, a_deal = view.rules.players, view.rules.players * HAND_SIZE
    for start in range(0, len(CARDS) - 4 - view.deck_size, a_deal):
        current = len(deck) + a_deal + view.deck_size == len(CARDS)
        for seat in ((view.leader + place) % players for place in range(players)):
            hand = [card for player, card in plays[start : start + a_deal] if player == seat]
            hand += view.hand if current and seat == view.seat else islice(spare, HAND_SIZE - len(hand))
            deck += hand
    deck += (*spare, *in_stock)
    others = tuple(card for card in unseen if card not in first_pile)
    bottom_places = tuple(card for card in deck[-HAND_SIZE:] if card in others) if view.bottom in others else ()
    return _Example(_played(view, tuple(deck), plays, len(shown)), first_pile, others, bottom_places)


def _played(view: PistiView, deck: Cards, plays: list[tuple[int, Card]], first_play_at: int) -> PistiState:
    players, sheet = view.rules.players, view.sheet if view.to_act else view.sheet[:-1]
    totals = tuple(sum(hand.scores[seat] for hand in sheet) for seat in range(players))
    state, _ = deal(view.rules, Tally(totals, ({},) * players, sheet, len(sheet)), lambda _: deck)
    state, claims = state.ending_with_this_hand(), {claim.at: claim for claim in view.claims}
    for at, (seat, card) in enumerate(plays, first_play_at):
        claim = claims.get(at)
        state, _ = state.act(seat, Bluff((card,)) if claim else CardAction((card,)), lambda _: deck)
        if claim and claim.answer:
            state, _ = state.act(state.to_act[0], claim.answer, lambda _: deck)
    if view.last and not plays:
        # The last card of the hand before. If it lay face down, any card will do.
        state = state._replace(last=(view.last[0], view.last[1] or CARDS[0]), last_is_hidden=not view.last[1])
    if not view.to_act:
        tally = state.tally._replace(totals=view.scores, sheet=view.sheet)
        state = state._replace(
            tally=tally, captures=state.captures._replace(points=view.hand_points, scores=view.scores)
        )
    return state._replace(rules=view.rules, bottom=view.bottom)
