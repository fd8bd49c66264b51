"""A seat's view in the simulator's terms, with how well each style fits the way that the others have played."""

from itertools import product
from typing import NamedTuple

import numpy as np

from deste.bots.compiled import Ints, compiled
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.equilibrium import Stakes
from deste.bots.pisti.evaluator import STYLES, Evaluator, Weights
from deste.bots.pisti.styles import PRIOR, weigh_replies
from deste.cards import RANK_MASKS, mask_of
from deste.games.pisti import PistiView
from deste.games.pisti.actions import Answer
from deste.games.pisti.scoring import ACES, JACKS, card_points

#: Anyone may feint or blunder: this share of moves is put down to chance, whatever the style.
SLIP = 0.04
#: A style that fits this much worse than the best is not looked at again in this deal.
RULED_OUT = 0.003
#: The cards that can score, and all the rest.
GROUPS = np.array([ACES, JACKS, sim.TWO_OF_CLUBS, sim.TEN_OF_DIAMONDS, 0])
GROUPS[-1] = sim.DECK - GROUPS.sum()
#: Every way to take up to three cards from those groups.
MIXES = np.array([mix for mix in product(range(4), range(4), range(2), range(2), range(4)) if sum(mix) <= 3])


class Evidence(NamedTuple):
    """All that the seat to act has seen. If it must answer a claim, this is the moment before the claim."""

    seat: int
    #: The others' hands are empty in both states.
    state: Ints
    #: The state when this deal began, and the moves made since.
    opening: Ints
    moves: Ints
    hand_sizes: Ints
    #: For each seat, how well each style fits its earlier deals, whose hands are known by now.
    styles: Weights
    #: The rows of `MIXES` that the first pile's unseen cards can be, given what they added to the score.
    face_down: Ints
    #: The open bottom card while it is in the deck or another hand, and for each seat, that card if it holds it.
    placed: int
    known_hands: Ints
    #: The rank that each of the others' believed cards was said to have.
    claimed: tuple[int, ...]


def observe(view: PistiView, evaluator: Evaluator) -> Evidence:
    rules, seat, moves = view.rules, view.to_act[0], _moves(view)
    shown = [card for player, card in view.history if player is None]
    earlier = len(moves) - len(moves) % (4 * rules.players)
    opening = sim.new_state(rules, view.leader)
    sim.begin(opening, mask_of(shown), shown[-1].number, 0)
    styles = np.tile(PRIOR, (rules.players, 1))
    state = opening.copy()
    _recall(opening, state, seat, moves, earlier, styles, evaluator)
    styles[styles < RULED_OUT * styles.max(axis=1, keepdims=True)] = 0
    state[sim.HAND + seat] = mask_of(view.hand)
    state[sim.UNSHOWN] &= ~mask_of(view.peek_memory)
    face_down = _count_first_pile(view, state, 4 - len(shown))
    if rules.bluff:
        # Under sound play bluffs gain nothing, and a true claim gains whenever it is challenged.
        value = round(rules.pisti * (1 + Stakes.of(rules).challenge_rate))
        state[sim.PISTI_VALUE] = opening[sim.PISTI_VALUE] = value
    hand_sizes = np.array(view.hand_sizes)
    if view.claim:
        hand_sizes[view.claim.seat] += 1
    believed = [claim for claim in view.claims if claim.answer == Answer.BELIEVE and claim.seat != seat]
    claimed = tuple(RANK_MASKS[claim.on.rank] for claim in believed)
    placed, known_hands = _place_bottom(view, state, moves[earlier:])
    return Evidence(seat, state, opening, moves[earlier:], hand_sizes, styles, face_down, placed, known_hands, claimed)


def _moves(view: PistiView) -> Ints:
    """Those of this hand, without a claim that is still open."""
    plays = view.plays[:-1] if view.claim else view.plays
    moves = [card.number if card else sim.HIDDEN_CARD for _, card in plays]
    for claim in view.claims:
        if claim.answer == Answer.BELIEVE:
            moves[claim.at] += sim.BELIEVED
        elif claim.answer == Answer.CHALLENGE:
            moves[claim.at] += sim.PROVED if moves[claim.at] >> 2 == claim.on.rank else sim.CAUGHT
    return np.array([move for move, (player, _) in zip(moves, plays, strict=True) if player is not None], np.int64)


def _count_first_pile(view: PistiView, state: Ints, unseen_cards: int) -> Ints:
    """Put the points of the first pile's face-down cards into the state, and return the mixes that they can be."""
    seat, sides = view.to_act[0], len(view.rules.sides)
    mixes: Ints = MIXES[MIXES.sum(axis=1) == unseen_cards]
    if view.last_capturer is None:
        unseen = int(state[sim.UNSHOWN] ^ state[sim.HAND + seat])
        state[sim.FACE_DOWN_POINTS] = round(sim.points_of(state, unseen) * unseen_cards / unseen.bit_count())
        return mixes
    plays, known = view.plays, list(view.hand_points[:sides])
    for claim in view.claims:
        # The counter leaves out the seat's own believed cards too.
        if claim.answer == Answer.BELIEVE and (card := plays[claim.at][1]):
            known[seat % sides] += card_points(card.bit, view.rules)
    points = state[sim.POINTS : sim.POINTS + sides]
    values = np.append(state[sim.ACE_VALUE : sim.PISTI_VALUE], 0)
    mixes = mixes[mixes @ values == sum(known) - points.sum()]
    points[:] = known
    return MIXES[:1] if view.peek_memory else mixes


def _place_bottom(view: PistiView, state: Ints, moves_of_deal: Ints) -> tuple[int, Ints]:
    """The deck's last card goes to the seat before the leader. Once that seat hides a card, it may be that one."""
    players, known_hands = view.rules.players, np.zeros(4, np.int64)
    if not view.bottom or view.bottom in view.hand or not view.bottom.bit & state[sim.UNSHOWN]:
        return 0, known_hands
    if not view.deck_size:
        if sim.HIDDEN_CARD + sim.BELIEVED in moves_of_deal[players - 1 :: players]:
            return 0, known_hands
        known_hands[(view.leader - 1) % players] = view.bottom.bit
    return view.bottom.bit, known_hands


@compiled
def known_card(move: int) -> int:
    """The bit of a move's card, or 0 if it stayed hidden."""
    return 1 << (move & sim.CARD_BITS) & sim.DECK


@compiled
def learn_from(state: Ints, move: int, odds: Weights, evaluator: Evaluator) -> None:
    """Multiply each style's odds by the chance that it makes this kind of move here."""
    if move >= sim.BELIEVED:
        # Styles do not differ in their claims, but hardly anyone bluffs with a match in hand.
        if move >= sim.CAUGHT and state[sim.HAND + state[sim.TURN]] & state[sim.TOP]:
            for style in range(STYLES):
                odds[style] *= SLIP
        return
    size = weigh_replies(state, odds, 0.0, evaluator)
    for style in range(STYLES):
        chance = 0.0
        for at in range(size):
            if sim.kind_of(evaluator.cards[at]) == sim.kind_of(move):
                chance += (1 - SLIP) * evaluator.replies[at, style] + SLIP * odds[style] / size
        odds[style] = chance


@compiled
def _recall(
    opening: Ints, state: Ints, me: int, moves: Ints, earlier: int, styles: Weights, evaluator: Evaluator
) -> None:
    """Replay the hand so far, judging the others' styles by the finished deals."""
    players = opening[sim.PLAYERS]
    for start in range(0, earlier, 4 * players):
        sim.begin_deal(opening)
        for at in range(start, start + 4 * players):
            opening[sim.HAND + (opening[sim.LEADER] + at) % players] |= known_card(moves[at])
        for at in range(start, start + 4 * players):
            if opening[sim.TURN] != me:
                learn_from(opening, moves[at], styles[opening[sim.TURN]], evaluator)
            sim.make_move(opening, moves[at])
    sim.begin_deal(opening)
    sim.copy_state(opening, state)
    for at in range(earlier, len(moves)):
        sim.make_move(state, moves[at])
