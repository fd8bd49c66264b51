"""From a seat's evidence to the hands that the others may hold, each weighted by how well it explains their play."""

import math
from typing import NamedTuple

import numpy as np

from deste.bots.compiled import Ints, Stream, compiled, count, lowest, random_below, random_member
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import STYLES, Evaluator, Weights
from deste.bots.pisti.evidence import GROUPS, Evidence, known_card, learn_from

#: A believed card lies outside every hand. Its being false is as likely as this many cards that would make it true.
FALSE_CLAIM = 0.6
#: Enough to list every hand that one opponent can hold.
MOST_WORLDS = 3200
CHOOSE = np.array([[math.comb(total, chosen) for chosen in range(4)] for total in range(53)], np.float64)


class Worlds(NamedTuple):
    """A row of four hands for each way that the cards may lie."""

    hands: Ints
    #: They add up to 1.
    weights: Weights
    #: `styles[world, seat]` is how likely each style is for that seat, if the cards lie so.
    styles: Weights
    #: Whether these are all the ways, or a random draw.
    complete: bool


def imagine(evidence: Evidence, evaluator: Evaluator, stream: Stream) -> Worlds:
    hand_sizes, styles, face_down = evidence.hand_sizes.copy(), evidence.styles, evidence.face_down
    # From here on it is this seat's turn, and only the cards whose place it does not know are left.
    state = evidence.state.copy()
    hand_sizes -= evidence.known_hands[: len(hand_sizes)] != 0
    state[sim.TURN], state[sim.IN_HANDS] = evidence.seat, hand_sizes.sum()
    state[sim.UNSHOWN] &= ~evidence.placed
    rows, ways = np.empty((2, MOST_WORLDS, 5), np.int64), np.zeros((2, MOST_WORLDS))
    size = _list_hands(state, hand_sizes, rows, ways)
    if size:
        _count_face_down(state, face_down, rows[0, :size], ways[0])
    else:
        _draw_hands(state, hand_sizes, face_down, rows[0], np.empty(52, np.int64), stream)
    possible = ways[0, :size].nonzero()[0] if size else np.arange(MOST_WORLDS)
    hands, weights = rows[0, possible], ways[0, possible] if size else np.ones(MOST_WORLDS)
    hands[:, :4] |= evidence.known_hands
    for at, rank in enumerate(evidence.claimed):
        left = np.bitwise_count(state[sim.UNSHOWN] & ~hands[:, :4].sum(axis=1) & rank).astype(np.int64)
        weights *= np.maximum(left - evidence.claimed[:at].count(rank), 0) + FALSE_CLAIM

    odds, keys = np.ones((len(hands), len(styles), STYLES)), np.empty(len(hands), np.int64)
    for seat in range(len(styles)):
        if seat != evidence.seat:
            _find_keys(hands[:, seat].copy(), keys)
            _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
            fits = np.tile(styles[seat], (len(firsts), 1))
            _fit_styles(evidence.opening, evidence.moves, seat, hands[firsts, seat], fits, state.copy(), evaluator)
            totals = fits.sum(axis=1)
            weights *= totals[places]
            odds[:, seat] = (fits / totals[:, None])[places]
    return Worlds(hands, weights / weights.sum(), odds, size > 0)


@compiled
def _list_hands(state: Ints, hand_sizes: Ints, hands: Ints, weights: Weights) -> int:
    """List the others' hands by kind in `hands[0]`, with the number of ways to get each. Returns 0 if too many.

    Cards are added one at a time, in rising kinds. A row's fifth entry is the kind that was added last.
    """
    me = state[sim.TURN]
    side = (state[sim.IN_HANDS] - hand_sizes[me]) & 1  # so that the last round writes to hands[0]
    for seat in range(5):
        hands[side, 0, seat] = state[sim.HAND + me] if seat == me else 0
    weights[side, 0] = 1
    size = 1
    for seat in range(state[sim.PLAYERS]):
        for held in range(hand_sizes[seat] if seat != me else 0):
            grown = 0
            for row in range(size):
                free = _left_over(state, hands[side, row])
                for kind in range(hands[side, row, 4] if held else 0, len(sim.KINDS)):
                    if not free & sim.KINDS[kind]:
                        continue
                    if grown == MOST_WORLDS:
                        return 0
                    for field in range(4):
                        hands[1 - side, grown, field] = hands[side, row, field]
                    hands[1 - side, grown, seat] |= 1 << lowest(free & sim.KINDS[kind])
                    hands[1 - side, grown, 4] = kind
                    copies = count(hands[1 - side, grown, seat] & sim.KINDS[kind])
                    weights[1 - side, grown] = weights[side, row] * count(free & sim.KINDS[kind]) / copies
                    grown += 1
            side, size = 1 - side, grown
    return size


@compiled
def _draw_hands(state: Ints, hand_sizes: Ints, face_down: Ints, hands: Ints, deck: Ints, stream: Stream) -> None:
    """Deal at random: first face-down cards that fit the score, then the hands from what is left."""
    me = state[sim.TURN]
    unseen = unlisted = state[sim.UNSHOWN] ^ state[sim.HAND + me]
    size = count(unseen)
    for at in range(size):
        deck[at] = unlisted & -unlisted
        unlisted ^= deck[at]
    ways_a_row = _ways(face_down, unseen) / len(hands)
    mixes, covered = 0, 0.0
    for row in range(len(hands)):
        while covered < (row + 0.5) * ways_a_row:
            covered += _ways(face_down[mixes : mixes + 1], unseen)
            mixes += 1
        hidden = 0
        for group in range(len(GROUPS)):
            for _ in range(face_down[mixes - 1, group]):
                hidden |= 1 << random_member(stream, unseen & GROUPS[group] & ~hidden)
        dealt = 0
        for seat in range(4):
            hands[row, seat] = state[sim.HAND + me] if seat == me else 0
            while seat < state[sim.PLAYERS] and count(hands[row, seat]) < hand_sizes[seat]:
                drawn = dealt + random_below(stream, size - dealt)
                deck[dealt], deck[drawn] = deck[drawn], deck[dealt]
                hands[row, seat] |= deck[dealt] & ~hidden
                dealt += 1


@compiled
def _left_over(state: Ints, hands: Ints) -> int:
    cards: int = state[sim.UNSHOWN] & ~(hands[0] | hands[1] | hands[2] | hands[3])
    return cards


@compiled
def _ways(mixes: Ints, cards: int) -> float:
    """In how many ways one of these mixes can be taken from these cards."""
    ways = 0.0
    for mix in range(len(mixes)):
        ways_of_mix = 1.0
        for group in range(len(GROUPS)):
            ways_of_mix *= CHOOSE[count(cards & GROUPS[group]), mixes[mix, group]]
        ways += ways_of_mix
    return ways


@compiled
def _count_face_down(state: Ints, face_down: Ints, hands: Ints, weights: Weights) -> None:
    """Weigh listed hands by how many sets of face-down cards they leave possible."""
    for row in range(len(hands)):
        weights[row] *= _ways(face_down, _left_over(state, hands[row]))


@compiled
def _find_keys(hands: Ints, keys: Ints) -> None:
    """Number the hands of up to three cards by their kinds. Full hands, from which nothing was played, are all 0."""
    for row in range(len(hands)):
        keys[row] = size = 0
        for kind in range(len(sim.KINDS) if count(hands[row]) < 4 else 0):
            for _ in range(count(hands[row] & sim.KINDS[kind])):
                size += 1
                keys[row] += int(CHOOSE[kind + size - 1, size])


@compiled
def _fit_styles(
    opening: Ints, moves: Ints, seat: int, hands: Ints, fits: Weights, state: Ints, evaluator: Evaluator
) -> None:
    """For each hand that the seat may hold now, multiply each style's odds by the chance of its plays in this deal."""
    players = opening[sim.PLAYERS]
    for row in range(len(hands)):
        sim.copy_state(opening, state)
        for other in range(players):
            state[sim.HAND + other] = sim.unknown_cards(4)
        state[sim.HAND + seat] = hands[row]
        for at in range((seat - opening[sim.LEADER]) % players, len(moves), players):
            state[sim.HAND + seat] |= known_card(moves[at])
        for move in moves:
            if state[sim.TURN] == seat:
                learn_from(state, move, fits[row], evaluator)
            else:
                state[sim.HAND + state[sim.TURN]] &= state[sim.HAND + state[sim.TURN]] - 1
            sim.make_move(state, move)
