"""Compiled self-play: hands for the learner, and quick duplicate matches between two policies."""

from typing import NamedTuple

import numpy as np

from deste.bots.compiled import (
    Floats,
    Ints,
    Stream,
    compiled,
    count,
    lowest,
    random_below,
    random_fraction,
    random_member,
)
from deste.bots.hearts.features import (
    CARD_SIZE,
    DEAL_BOLD,
    DEAL_OLDER,
    DEAL_SIZE,
    POSITION_BOLD,
    POSITION_SIZE,
    describe_deal,
    describe_position,
)
from deste.bots.hearts.policy import Scratch, draw_card, score_cards, score_described
from deste.bots.hearts.simulator import (
    ALL_PICKS,
    PICKS,
    TURN,
    TWO_OF_CLUBS,
    act,
    copy_state,
    deal,
    decided,
    distinct,
    equals,
    margin,
    points,
    reset,
    shooter,
)
from training.networks import Halves, store

JACK_SHARE, QUEEN_BREAKS_SHARE = 0.15, 0.25  # of hands under each house rule
BOLD_SHARE, OLDER_SHARE = 0.06, 0.08  # of seats
CARELESS_SHARE = 0.3  # of hands, in which the older seats pass at random and often slip
SLIP_SHARE = 0.15  # of a careless seat's plays
BOLD_BONUS = 30.0  # what a moon is worth to a bold seat, on top of its points
MOST_CHOICES = 64  # more than a hand can have


class Batch(NamedTuple):
    """One row for each choice among two or more distinct cards; `cards` and `owners` have one for each card."""

    positions: Halves
    deals: Halves
    cards: Halves
    owners: Ints  # the card's choice times 16, plus its place among that choice's cards
    chosen: Ints  # the place of the card played
    seats: Ints
    learns: Floats  # 0 where an older network chose
    passing: Ints
    ends: Ints  # 1 at a hand's last choice
    rewards: Floats  # by seat, until the next choice


def new_batch(rows: int) -> Batch:
    def floats(*shape: int) -> Floats:
        return np.zeros(shape, np.float32)

    def ints(size: int) -> Ints:
        return np.zeros(size, np.int64)

    return Batch(
        positions=np.zeros((rows, POSITION_SIZE), np.int16),
        deals=np.zeros((rows, DEAL_SIZE), np.int16),
        cards=np.zeros((rows * 13, CARD_SIZE), np.int16),
        owners=ints(rows * 13),
        chosen=ints(rows),
        seats=ints(rows),
        learns=floats(rows),
        passing=ints(rows),
        ends=ints(rows),
        rewards=floats(rows, 4),
    )


@compiled
def deal_any_rules(state: Ints, stream: Stream) -> None:
    jack, queen_breaks = random_fraction(stream) < JACK_SHARE, random_fraction(stream) < QUEEN_BREAKS_SHARE
    reset(state, random_below(stream, 4), jack, queen_breaks)
    deal(state, stream)


@compiled
def play_batch(
    policy: Floats, older: Floats, batch: Batch, state: Ints, scratch: Scratch, stream: Stream
) -> tuple[int, int, int, int]:
    """Play hands until the batch is nearly full. Returns the numbers of choices, cards, hands and moons."""
    row = card_row = hands = moons = 0
    while row + MOST_CHOICES <= len(batch.seats):
        deal_any_rules(state, stream)
        bold_seats = older_seats = 0
        careless = random_fraction(stream) < CARELESS_SHARE
        for seat in range(4):
            kind = random_fraction(stream)
            bold_seats |= (kind < BOLD_SHARE) << seat
            older_seats |= (kind > 1 - OLDER_SHARE) << seat
        if state[PICKS] == ALL_PICKS:
            play_on(state, lowest(TWO_OF_CLUBS), stream)
        while not decided(state):
            cards, mover = distinct(state), state[TURN]
            describe_deal(state, scratch.deal)
            describe_position(state, scratch.position)
            scratch.position[POSITION_BOLD] = bold_seats >> mover & 1
            for step in range(4):
                scratch.deal[DEAL_BOLD + step] = bold_seats >> ((mover + step) & 3) & 1
                scratch.deal[DEAL_OLDER + step] = (older_seats >> ((mover + step) & 3) & 1) * (1 + careless)
            store(scratch.position, batch.positions[row])
            store(scratch.deal, batch.deals[row])
            is_older = older_seats >> mover & 1
            best = score_described(older if is_older else policy, state, cards, scratch)
            card = draw_card(scratch.scores, cards, best, stream)
            if is_older and careless and (state[PICKS] < ALL_PICKS or random_fraction(stream) < SLIP_SHARE):
                card = random_member(stream, cards)
            batch.chosen[row] = count(cards & ((1 << card) - 1))
            batch.seats[row], batch.learns[row], batch.ends[row] = mover, 1 - is_older, 0
            batch.passing[row] = state[PICKS] < ALL_PICKS
            for place in range(count(cards)):
                store(scratch.cards[place], batch.cards[card_row])
                batch.owners[card_row] = 16 * row + place
                card_row += 1
            for seat in range(4):
                batch.rewards[row, seat] = -margin(state, seat)
            play_on(state, card, stream)
            for seat in range(4):
                batch.rewards[row, seat] += margin(state, seat)
            row += 1
        batch.ends[row - 1] = 1
        hands += 1
        moon = shooter(state)
        if moon >= 0:
            moons += 1
            batch.rewards[row - 1, moon] += BOLD_BONUS * (bold_seats >> moon & 1)
    return row, card_row, hands, moons


@compiled
def play_on(state: Ints, card: int, stream: Stream) -> None:
    """Play the card and every forced one after it. Any of its equals will do, so that no private signals arise."""
    while True:
        act(state, random_member(stream, equals(state, card)))
        if decided(state):
            return
        cards = distinct(state)
        if count(cards) > 1:
            return
        card = lowest(cards)


@compiled
def lambda_returns(batch: Batch, values: Floats, trace: float, returns: Floats) -> None:
    """TD(lambda) targets. Like `values` they have a column for each seat, counted from the mover."""
    for row in range(len(values) - 1, -1, -1):
        # The critic cannot tell which cards are still free to be passed, so a pass is judged by the play after it.
        weight = 1.0 if batch.passing[row + 1] else trace
        for step in range(4):
            seat = (batch.seats[row] + step) & 3
            returns[row, step] = batch.rewards[row, seat]
            if not batch.ends[row]:
                column = (seat - batch.seats[row + 1]) & 3
                returns[row, step] += weight * returns[row + 1, column] + (1 - weight) * values[row + 1, column]


@compiled
def duel(first: Floats, second: Floats, states: Ints, scratch: Scratch, stream: Stream, margins: Floats) -> None:
    """Duplicate deals under the standard rules, each policy playing its best card: one margin a deal."""
    dealt, state = states[0], states[1]
    for index in range(len(margins)):
        reset(dealt, index & 3, False, False)
        deal(dealt, stream)
        margins[index] = 0
        for side in range(2):
            copy_state(dealt, state)
            while not decided(state):
                cards = distinct(state)
                policy = first if state[TURN] & 1 == side else second
                act(state, score_cards(policy, state, cards, scratch) if count(cards) > 1 else lowest(cards))
            for seat in range(4):
                margins[index] += points(state, seat) * (-0.25 if seat & 1 == side else 0.25)
