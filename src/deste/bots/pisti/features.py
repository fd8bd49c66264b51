"""The networks' inputs. They read one hand at most: that of the seat whose turn it is."""

import math

import numpy as np

from deste.bots.compiled import Floats, Ints, compiled, count, lowest
from deste.bots.pisti import simulator as sim
from deste.games.pisti.scoring import JACKS

#: The policy reads the position, then a slot for each card in hand, then the moves of this deal.
SLOT_SIZE, MOVE_SIZE = 18, 7
SLOTS, MOVES, INPUTS = 40, 112, 192
BREAK_INPUTS = 64

#: `HOLDS[pool, wanted, held]` is the chance that `held` cards out of `pool` include one of `wanted`.
HOLDS = np.array(
    [
        [
            [1 - math.comb(max(pool - wanted, 0), held) / math.comb(pool, held) for held in np.minimum(range(5), pool)]
            for wanted in range(5)
        ]
        for pool in range(53)
    ],
    np.float32,
)


@compiled
def chance_held(state: Ints, unseen: int, seat: int, rank: int) -> float:
    """The chance that a seat holds a rank, if it captures whenever it can."""
    pool = unseen & ~state[sim.DECLINED + seat]
    chance: float = HOLDS[count(pool), count(pool & rank), count(state[sim.HAND + seat])]
    return chance


@compiled
def race_for_cards(state: Ints, side: int) -> float:
    """From -1, when the most cards are out of this side's reach, to 1."""
    open_cards = state[sim.STOCK] + state[sim.IN_HANDS] + state[sim.PILE]
    lead = sim.card_lead(state, side) / (0.55 * open_cards + 1)
    return float(lead / math.sqrt(0.5 + lead * lead))


@compiled
def _describe_table(state: Ints, unseen: int, scale: float, inputs: Floats) -> None:
    """The first 17 inputs of both networks."""
    inputs[0] = state[sim.PLAYERS] == 3
    inputs[1] = state[sim.SIDES] == 4
    inputs[2] = state[sim.PLAYERS] > state[sim.SIDES]
    inputs[3] = state[sim.JACK_PISTI]
    inputs[4] = not state[sim.LAST_CARD_PISTI] and state[sim.STOCK] + state[sim.IN_HANDS] <= 4 * state[sim.PLAYERS]
    inputs[5] = (state[sim.PISTI_VALUE] * scale - 10) / 10
    inputs[6] = (state[sim.MOST_CARDS_VALUE] * scale - 3) / 5
    inputs[7] = (state[sim.JACK_VALUE] * scale - 1) / 2
    inputs[8] = state[sim.PILE] == 0
    inputs[9] = state[sim.PILE] == 1
    inputs[10] = min(state[sim.PILE], 24) / 8
    inputs[11] = state[sim.PILE_POINTS] * scale / 3
    inputs[12] = state[sim.CAPTURER] == sim.NOBODY
    inputs[13] = state[sim.STOCK] / 24
    inputs[14] = state[sim.STOCK] == 4 * state[sim.PLAYERS]
    inputs[15] = count(unseen & JACKS) * 6 / (count(unseen) + 4)
    inputs[16] = sim.points_of(state, unseen) * scale * 2 / (count(unseen) + 4)


@compiled
def describe_choice(state: Ints, cards: Ints, slots: Ints, inputs: Floats) -> int:
    """Fill the policy's inputs, list the hand lowest card first with the slot of each card, and return its size."""
    for field in range(INPUTS):
        inputs[field] = 0
    hand = state[sim.HAND + state[sim.TURN]]
    unseen, scale = state[sim.UNSHOWN] & ~hand, 1 / sim.unit(state)
    _describe_position(state, unseen, scale, inputs)
    _describe_moves(state, unseen, inputs)
    size: int = count(hand)
    for at in range(size):
        cards[at] = lowest(hand)
        hand &= hand - 1
        slots[at] = _slot_order(state, unseen, cards[at])
    places = 0
    for at in range(size):
        for other in range(size):
            places += (slots[other] < slots[at]) << 2 * at
    for at in range(size):
        slots[at] = places >> 2 * at & 3
        _describe_card(state, unseen, scale, cards[at], inputs[SLOTS + SLOT_SIZE * slots[at] :])
    return size


@compiled
def _seat_at(state: Ints, place: int) -> int:
    """Places 0 to 3 are the mover and the seats next, opposite and before it. Smaller tables lack some of them."""
    players = state[sim.PLAYERS]
    if (place == 2 and players < 4) or (place == 3 and players < 3):
        return sim.NOBODY
    seat: int = state[sim.TURN] + min(place, players - 1)
    return seat if seat < players else seat - players


@compiled
def _slot_order(state: Ints, unseen: int, card: int) -> int:
    """Matches come first, then the cards that are safest to drop, and jacks last. A rank's cards stay together."""
    rank, hand = sim.rank_of(card), state[sim.HAND + state[sim.TURN]]
    group = 2 if rank == JACKS else 0 if rank == state[sim.TOP] else 1
    risk = count(unseen & rank & ~state[sim.DECLINED + _seat_at(state, 1)])
    return int(group << 16 | risk << 13 | count(unseen & rank) << 10 | (4 - count(hand & rank)) << 7 | card)


@compiled
def _describe_position(state: Ints, unseen: int, scale: float, inputs: Floats) -> None:
    """`scale` turns points into standard ones."""
    seat, after, opposite = state[sim.TURN], _seat_at(state, 1), _seat_at(state, 2)
    side, hand = sim.side_of(state, seat), state[sim.HAND + seat]
    _describe_table(state, unseen, scale, inputs)
    race = race_for_cards(state, side)
    inputs[17] = state[sim.STOCK] == 0
    inputs[18] = seat == state[sim.LEADER]
    inputs[19] = after == state[sim.LEADER]
    inputs[20] = opposite == state[sim.LEADER]
    inputs[21] = chance_held(state, unseen, after, JACKS) * 2
    inputs[22] = state[sim.TEMPTED + after] / 6
    inputs[23] = race
    inputs[24] = (1 - race * race) * state[sim.MOST_CARDS_VALUE] * scale * 5 / (state[sim.STOCK] + 12)
    inputs[25] = state[sim.STOCK] == 0 and state[sim.CAPTURER] == side
    inputs[26] = count(unseen & state[sim.DROPPED + after]) / 3
    inputs[27] = count(unseen & state[sim.DECLINED + seat]) * 4 / (count(unseen) + 4)
    inputs[28] = state[sim.TEMPTED + seat] / 6
    inputs[29] = count(hand) == 4
    inputs[30] = count(hand) == 2
    inputs[31] = count(unseen & JACKS) / 2
    inputs[32] = 16 / (count(unseen) + 4)
    inputs[33] = count(unseen & state[sim.TOP]) / 2
    inputs[34] = state[sim.TOP] == JACKS
    inputs[35] = count(unseen & state[sim.DECLINED + after]) * 4 / (count(unseen) + 4)
    # What the next seat may hold of the other ranks tells how safely it can drop.
    possible = unseen & ~JACKS & ~state[sim.DECLINED + after]
    share = 2 / (count(possible) + 1)
    for card in range(0, 52, 4):
        left = count(possible & 15 << card)
        if left and not hand & 15 << card:
            inputs[35 + left] += left * share


@compiled
def _describe_card(state: Ints, unseen: int, scale: float, card: int, slot: Floats) -> None:
    seat, rank, taking = state[sim.TURN], sim.rank_of(card), sim.captures(state, card)
    own_points = sim.points_of(state, 1 << card) * scale
    stake = state[sim.PILE_POINTS] * scale + own_points
    slot[0] = 1
    slot[1] = rank == JACKS
    slot[2] = own_points / 2
    slot[3] = count(unseen & rank) / 2
    slot[4] = not unseen & rank
    slot[5] = count(state[sim.HAND + seat] & rank) - 1
    slot[6] = sim.points_of(state, unseen & rank) * scale / 3
    slot[7] = (state[sim.DECLINED + seat] & rank) != 0
    slot[8] = (state[sim.DROPPED + seat] & rank) != 0
    for place in range(1, 4):
        other = _seat_at(state, place)
        if other != sim.NOBODY:
            slot[8 + place] = chance_held(state, unseen, other, rank) * 3
            slot[11 + place] = (state[sim.DROPPED + other] & rank & unseen) != 0
    if taking:
        slot[15] = 1
        slot[16] = (stake + sim.pisti_points(state, card) * scale) / 5
    else:
        slot[17] = slot[9] * (stake + (0 if state[sim.PILE] else state[sim.PISTI_VALUE] * scale)) / 10


@compiled
def _describe_moves(state: Ints, unseen: int, inputs: Floats) -> None:
    """Each seat's moves in this deal, latest first. A mover who still has a choice has made two at most."""
    at = MOVES
    for place in range(4):
        seat = _seat_at(state, place)
        moves = 0 if seat == sim.NOBODY else state[sim.MOVES + seat]
        for _ in range(3 if place else 2):
            card, pile = moves & sim.CARD_BITS, moves >> sim.PILE_SHIFT & 7
            stake = pile / 7 + ((moves & sim.HAD_POINTS) != 0)
            if moves & sim.WAS_CAPTURE:
                inputs[at + (sim.rank_of(card) == JACKS)] = 1.5 - stake / 2
            elif moves & sim.WAS_DROP:
                inputs[at + 2] = stake
                inputs[at + 3 + (pile == 0)] = 0.5 + (moves >> sim.UNSHOWN_SHIFT & 3) / 2
                inputs[at + 5] = count(unseen & sim.rank_of(card)) / 2
                inputs[at + 6] = -1 if sim.rank_of(card) == JACKS else sim.points_of(state, 1 << card) > 0
            moves >>= sim.MOVE_BITS
            at += MOVE_SIZE


@compiled
def describe_break(state: Ints, scale: float, inputs: Floats) -> None:
    """The value network's inputs, between two deals, when all that anyone knows is public."""
    for field in range(BREAK_INPUTS):
        inputs[field] = 0
    unseen = state[sim.UNSHOWN]
    _describe_table(state, unseen, scale, inputs)
    matched = HOLDS[count(unseen), count(unseen & state[sim.TOP]), 4]
    inputs[17] = matched * 3
    inputs[18] = matched * state[sim.PISTI_VALUE] * scale / 3 if state[sim.PILE] == 1 else 0
    inputs[19] = matched * state[sim.PILE_POINTS] * scale
    inputs[20] = state[sim.TOP] == JACKS
    inputs[21] = HOLDS[count(unseen), count(unseen & JACKS), 4] * state[sim.PILE_POINTS] * scale / 2
    inputs[22] = sim.points_of(state, unseen) * scale / 6
    inputs[23] = state[sim.STOCK] * state[sim.PISTI_VALUE] * scale / 240
    for card in range(0, 52, 4):
        left = count(unseen & 15 << card)
        if left and 15 << card != JACKS:
            inputs[23 + left] += 0.25
    inputs[28 + count(unseen & JACKS)] = 1
    seat = state[sim.LEADER]
    for place in range(state[sim.SIDES]):
        side = sim.side_of(state, seat)
        race = race_for_cards(state, side)
        inputs[33 + place] = race
        inputs[37 + place] = race * state[sim.MOST_CARDS_VALUE] * scale / 3
        inputs[41 + place] = inputs[14] * (state[sim.CAPTURER] == side)
        seat = sim.seat_after(state, seat)
