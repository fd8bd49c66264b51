"""A position that gives a seat the same view, with the cards that it cannot see dealt anew."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from deste.cards import ALL_MASK, SUIT_MASKS, TWO_OF_CLUBS, Cards, cards_of, mask_of
from deste.games.dealing import dealer
from deste.games.hearts.rules import PASS_OFFSETS
from deste.games.hearts.state import NO_CARDS, SEATS, Deal, HeartsState, Tally
from deste.games.hearts.tricks import HEART_CARDS, POINT_CARDS, trick_winner
from deste.games.hearts.view import HeartsView


def sample(view: HeartsView, chance: Random) -> HeartsState:
    deal_unseen, played, won = _known(view)
    masks = deal_unseen(chance)
    hands = tuple(mask_of(view.hand) if seat == view.seat else masks[seat] for seat in SEATS)
    offset, passed, received = PASS_OFFSETS[view.direction], NO_CARDS, NO_CARDS
    if view.phase == "pass":
        passed = tuple(view.passed if seat == view.seat else cards_of(masks[4 + seat]) for seat in SEATS)
    elif offset:
        received = tuple(_received(view, seat, hands[seat] | played[seat], chance) for seat in SEATS)
        passed = tuple(received[(seat + offset) % 4] for seat in SEATS)
    dealt = tuple((hands[seat] | played[seat]) ^ mask_of(received[seat] + passed[seat]) for seat in SEATS)
    tally = Tally(view.scores, sheet=view.sheet)
    deal = Deal(view.hand_number, view.dealer, view.direction, dealt, view.phase, passed, received)
    public = (view.trick, won, view.taken, view.hearts_broken, view.history, view.last)
    return HeartsState(view.rules, tally, deal, view.to_act, hands, *public)


def _received(view: HeartsView, seat: int, held: int, chance: Random) -> Cards:
    if seat == view.seat:
        return view.received
    if (seat - PASS_OFFSETS[view.direction]) % 4 == view.seat:
        return view.passed
    return cards_of(mask_of(chance.sample(cards_of(held), 3)))


@lru_cache(8)
def _known(view: HeartsView) -> tuple[Callable[[Random], list[int]], tuple[int, ...], tuple[int, ...]]:
    """A dealer for the four hands and then the four unseen passes, and the cards that each seat has played and won."""
    played, won = [0] * 4, [0] * 4
    for seat, card in view.history:
        played[seat] |= card.bit
    for end in range(4, len(view.history) + 1, 4):
        trick = view.history[end - 4 : end]
        won[trick_winner(trick)] |= mask_of(card for _, card in trick)
    passing = view.phase == "pass"
    unseen = ALL_MASK & ~(sum(played) | mask_of(view.hand) | mask_of(view.passed if passing else ()))
    hands = [0 if seat == view.seat else view.hand_sizes[seat] for seat in SEATS]
    passes = [3 * (passing and seat != view.seat and seat not in view.to_act) for seat in SEATS]
    return dealer(unseen, (*_may_hold(view), *[ALL_MASK] * 4), (*hands, *passes)), tuple(played), tuple(won)


def _may_hold(view: HeartsView) -> list[int]:
    """What the rules prove of each hand, from the cards played and from this seat's pass."""
    may_hold, broken = [ALL_MASK] * 4, False
    for at, (seat, card) in enumerate(view.history):
        led = view.history[at - at % 4][1]
        if card.suit != led.suit:
            may_hold[seat] &= POINT_CARDS if at < 4 and card.bit & POINT_CARDS else ~SUIT_MASKS[led.suit]
        elif card is led and card.bit & HEART_CARDS and not broken:
            may_hold[seat] &= HEART_CARDS
        broken = broken or bool(card.bit & (POINT_CARDS if view.rules.queen_breaks_hearts else HEART_CARDS))
    placed = []
    if view.phase == "play" and view.seat is not None:
        placed.append(((view.seat + PASS_OFFSETS[view.direction]) % 4, mask_of(view.passed)))
    if view.phase == "play" and not view.history:
        placed.append((view.to_act[0], TWO_OF_CLUBS.bit))
    for holder, cards in placed:
        may_hold = [mask if seat == holder else mask & ~cards for seat, mask in enumerate(may_hold)]
    return may_hold
