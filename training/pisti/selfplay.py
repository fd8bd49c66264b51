"""Plays hands and labels them: every card of every choice is tried, on the same cards and the same luck."""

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
from deste.bots.pisti import features, styles
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import Evaluator, forecast, margin
from deste.games.pisti import PistiRules
from deste.games.pisti.scoring import JACKS

MOST_ROWS_A_HAND = 48 * 4
#: The share of seats, beside the one that always learns, that play by habit and not by the network.
HABITS = 0.35
ODD_VALUES = 0.12
#: How often a learner plays any card at all, so that the network also knows what follows a bad one.
EXPLORATION = 0.02


class Batch(NamedTuple):
    """A row for each card of a choice, and one for each break between deals."""

    card_inputs: Floats
    card_margins: Floats
    #: Rows with the same number belong to one choice.
    card_choices: Ints
    break_inputs: Floats
    break_points: Floats
    break_sides: Floats
    state: Ints
    trial: Ints
    seats: Ints
    trial_seats: Ints
    luck: Stream


def new_batch(rows: int) -> Batch:
    def floats(*shape: int) -> Floats:
        return np.zeros(shape, np.float32)

    size = rows + MOST_ROWS_A_HAND
    return Batch(
        floats(size, features.INPUTS),
        floats(size),
        np.zeros(size, np.int64),
        floats(size, features.INPUTS),
        floats(size, 4),
        floats(size, 4),
        sim.new_state(PistiRules(), 0),
        sim.new_state(PistiRules(), 0),
        np.zeros(4, np.int64),
        np.zeros(4, np.int64),
        np.zeros(1, np.uint64),
    )


@compiled
def draw_rules(state: Ints, stream: Stream) -> None:
    table = random_fraction(stream)
    state[sim.PLAYERS] = 2 if table < 0.6 else 3 if table < 0.67 else 4
    state[sim.SIDES] = 2 if table > 0.75 else state[sim.PLAYERS]
    state[sim.JACK_PISTI] = random_fraction(stream) < 0.15
    state[sim.LAST_CARD_PISTI] = random_fraction(stream) > 0.15
    odd = random_fraction(stream) < ODD_VALUES
    for place, standard in enumerate((1, 1, 2, 3, 10, 3)):
        changed = odd and random_below(stream, 2)
        state[sim.ACE_VALUE + place] = int(101 ** random_fraction(stream)) - 1 if changed else standard


@compiled
def draw_cards(stream: Stream, deck: int, number: int) -> int:
    cards = 0
    for _ in range(number):
        cards |= 1 << random_member(stream, deck & ~cards)
    return cards


@compiled
def begin_hand(state: Ints, stream: Stream) -> int:
    """Lay the first pile and return the stock."""
    top = random_member(stream, sim.DECK & ~JACKS)
    face_down = draw_cards(stream, sim.DECK ^ 1 << top, 3)
    sim.begin(state, 1 << top, top, sim.points_of(state, face_down))
    return sim.DECK ^ 1 << top ^ face_down


@compiled
def deal(state: Ints, stock: int, stream: Stream) -> int:
    """Deal four cards to each seat and return what is left of the stock."""
    sim.begin_deal(state)
    for seat in range(state[sim.PLAYERS]):
        state[sim.HAND + seat] = draw_cards(stream, stock, 4)
        stock ^= state[sim.HAND + seat]
    return stock


@compiled
def play_out_deal(state: Ints, seats: Ints, evaluator: Evaluator, stream: Stream) -> None:
    while state[sim.IN_HANDS]:
        sim.play(state, styles.draw_card(state, seats[state[sim.TURN]], evaluator, stream))


@compiled
def fill(batch: Batch, evaluator: Evaluator, stream: Stream) -> tuple[int, int, int]:
    """Play hands until the batch is full. Returns the numbers of card rows, break rows and hands."""
    state, seats = batch.state, batch.seats
    rows = breaks = hands = 0
    while rows + MOST_ROWS_A_HAND <= len(batch.card_margins):
        hands += 1
        draw_rules(state, stream)
        learner = random_below(stream, state[sim.PLAYERS])
        for seat in range(state[sim.PLAYERS]):
            by_habit = seat != learner and random_fraction(stream) < HABITS
            seats[seat] = 1 + random_below(stream, styles.AIMLESS - 1) if by_habit else styles.SHARP
        stock = begin_hand(state, stream)
        while state[sim.STOCK]:
            _describe_break(batch, breaks)
            stock = deal(state, stock, stream)
            while state[sim.IN_HANDS]:
                style = seats[state[sim.TURN]]
                if style == styles.SHARP:
                    rows = _label_choice(batch, rows, evaluator, stream)
                    style = styles.AIMLESS if random_fraction(stream) < EXPLORATION else style
                sim.play(state, styles.draw_card(state, style, evaluator, stream))
            _label_break(batch, breaks, evaluator)
            breaks += 1
    return rows, breaks, hands


@compiled
def _describe_break(batch: Batch, row: int) -> None:
    state = batch.state
    features.describe_break(state, 1 / sim.unit(state), batch.break_inputs[row])
    for side in range(4):
        batch.break_sides[row, side] = side < state[sim.SIDES]
        batch.break_points[row, side] = state[sim.POINTS + side]


@compiled
def _label_break(batch: Batch, row: int, evaluator: Evaluator) -> None:
    """Seat 0 always leads here, so sides are in the order of the value network's outputs."""
    forecast(batch.state, evaluator)
    for side in range(batch.state[sim.SIDES]):
        batch.break_points[row, side] = (evaluator.forecast[side] - batch.break_points[row, side]) / sim.unit(
            batch.state
        )


@compiled
def _label_choice(batch: Batch, first_row: int, evaluator: Evaluator, stream: Stream) -> int:
    state, trial = batch.state, batch.trial
    seat = state[sim.TURN]
    hand = state[sim.HAND + seat]
    scale = 1 / sim.unit(state)
    for other in range(4):
        batch.trial_seats[other] = styles.BEST if other == seat else batch.seats[other]
    random_fraction(stream)
    row, kinds = first_row, 0
    for at in range(count(hand) if hand & hand - 1 else 0):
        card = lowest(hand)
        hand &= hand - 1
        if kinds >> sim.kind_of(card) & 1:
            continue
        kinds |= 1 << sim.kind_of(card)
        features.describe_position(state, scale, batch.card_inputs[row])
        size = features.describe_hand(state, scale, evaluator.cards, evaluator.facts)
        features.describe_card(state, scale, evaluator.cards, evaluator.facts, size, at, batch.card_inputs[row])
        sim.copy_state(state, trial)
        sim.play(trial, card)
        batch.luck[0] = ~stream[0]
        play_out_deal(trial, batch.trial_seats, evaluator, batch.luck)
        forecast(trial, evaluator)
        batch.card_margins[row] = margin(trial, evaluator, sim.side_of(state, seat)) * scale
        batch.card_choices[row] = first_row
        row += 1
    return row if row > first_row + 1 else first_row


@compiled
def duel(batch: Batch, evaluator: Evaluator, style: int, deals: int, stream: Stream) -> float:
    """The network's mean margin against a style, without search, over duplicate deals of `batch.state`'s rules."""
    state = batch.state
    total = 0
    for _ in range(deals):
        start = stream[0]
        for side in range(2):
            stream[0] = start
            for seat in range(4):
                batch.seats[seat] = styles.BEST if seat & 1 == side else style
            stock = begin_hand(state, stream)
            while state[sim.STOCK]:
                stock = deal(state, stock, stream)
                play_out_deal(state, batch.seats, evaluator, stream)
            total += state[sim.POINTS + side] - state[sim.POINTS + 1 - side]
    return total / (2 * deals)
