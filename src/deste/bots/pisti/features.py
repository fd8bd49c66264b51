"""The networks' inputs. They read one hand at most: that of the seat whose turn it is."""

import math

import numpy as np

from deste.bots.compiled import Floats, Ints, compiled, count, lowest
from deste.bots.pisti import simulator as sim
from deste.games.pisti.scoring import JACKS

INPUTS = 64
#: Where the card to be played, and then the rest of the hand, start among the policy's inputs.
CARD, REST = 29, 40
#: What is known of each card in hand: the columns of `describe_hand`.
PRESENT, IS_JACK, OWN_POINTS, UNSEEN, NEXT_HOLDS, OTHERS_HOLD, FED, FACTS = range(8)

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
def describe_position(state: Ints, scale: float, inputs: Floats) -> None:
    """The policy's inputs that are the same for every card. `scale` turns points into standard ones."""
    seat = state[sim.TURN]
    after = sim.seat_after(state, seat)
    side = sim.side_of(state, seat)
    hand = state[sim.HAND + seat]
    unseen = state[sim.UNSHOWN] & ~hand
    _describe_table(state, unseen, scale, inputs)
    race = race_for_cards(state, side)
    inputs[17] = state[sim.STOCK] == 0
    inputs[18] = seat == state[sim.LEADER]
    inputs[19] = after == state[sim.LEADER]
    inputs[20] = chance_held(state, unseen, after, JACKS) * 2
    inputs[21] = state[sim.TEMPTED + after] / 6
    inputs[22] = state[sim.TEMPTED + after] > 1
    inputs[23] = race
    inputs[24] = (1 - race * race) * state[sim.MOST_CARDS_VALUE] * scale * 5 / (state[sim.STOCK] + 12)
    inputs[25] = state[sim.STOCK] == 0 and state[sim.CAPTURER] == side
    inputs[26] = count(unseen & state[sim.DROPPED + after]) / 3
    inputs[27] = count(unseen & state[sim.DECLINED + seat]) * 4 / (count(unseen) + 4)
    inputs[28] = state[sim.TEMPTED + seat] / 6


@compiled
def describe_hand(state: Ints, scale: float, cards: Ints, facts: Floats) -> int:
    """List the hand, lowest card first, with a row of facts for each, and return its size."""
    seat = state[sim.TURN]
    after = sim.seat_after(state, seat)
    before = (seat if seat else state[sim.PLAYERS]) - 1
    hand = state[sim.HAND + seat]
    unseen = state[sim.UNSHOWN] & ~hand
    size: int = count(hand)
    for at in range(size):
        cards[at] = card = lowest(hand)
        hand &= hand - 1
        rank = sim.rank_of(card)
        facts[at, PRESENT] = 1
        facts[at, IS_JACK] = rank == JACKS
        facts[at, OWN_POINTS] = sim.points_of(state, 1 << card) * scale / 2
        facts[at, UNSEEN] = count(unseen & rank) / 2
        facts[at, NEXT_HOLDS] = chance_held(state, unseen, after, rank) * 3
        facts[at, OTHERS_HOLD] = chance_held(state, unseen, before, rank) * 3 if before != after else 0
        facts[at, FED] = (unseen & rank & state[sim.DROPPED + before]) != 0
    return size


@compiled
def describe_card(state: Ints, scale: float, cards: Ints, facts: Floats, size: int, at: int, inputs: Floats) -> None:
    """The policy's inputs for playing `cards[at]` and keeping the others, which are listed safest first."""
    card = cards[at]
    rank = sim.rank_of(card)
    taking = sim.captures(state, card)
    stake = (state[sim.PILE_POINTS] + sim.points_of(state, 1 << card)) * scale
    bonus = state[sim.PISTI_VALUE] * scale if state[sim.PILE] == 0 else 0.0
    for fact in range(1, FACTS):
        inputs[CARD + fact - 1] = facts[at, fact]
    inputs[CARD + 6] = taking
    inputs[CARD + 7] = (stake + sim.pisti_points(state, card) * scale) / 5 if taking else 0
    inputs[CARD + 8] = 0 if taking else facts[at, NEXT_HOLDS] * (stake + bonus) / 10
    inputs[CARD + 9] = facts[at, UNSEEN] == 0
    inputs[CARD + 10] = (state[sim.DROPPED + sim.seat_after(state, state[sim.TURN])] & rank) != 0
    for field in range(REST, INPUTS):
        inputs[field] = 0
    for kept in range(size):
        if kept == at:
            continue
        place = 0
        for other in range(size):
            if other != at:
                gap = _exposure(facts, kept) - _exposure(facts, other)
                place += gap > 0 or (gap == 0 and other < kept)
        start = REST + place * (FACTS + 1)
        for fact in range(FACTS):
            inputs[start + fact] = facts[kept, fact]
        twins = count(state[sim.HAND + state[sim.TURN]] & sim.rank_of(cards[kept])) > 1
        inputs[start + FACTS] = 1 if sim.rank_of(cards[kept]) == rank else -1 if twins else 0


@compiled
def _exposure(facts: Floats, at: int) -> float:
    return float(
        9 * facts[at, IS_JACK] + facts[at, NEXT_HOLDS] + 0.01 * facts[at, UNSEEN] + 0.001 * facts[at, OWN_POINTS]
    )


@compiled
def describe_break(state: Ints, scale: float, inputs: Floats) -> None:
    """The value network's inputs, between two deals, when all that anyone knows is public."""
    for field in range(INPUTS):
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
