"""Plays hands and labels them: the cards of every choice are tried, on the same hands and the same luck."""

from typing import NamedTuple

import numpy as np

from deste.bots.compiled import Floats, Ints, Stream, compiled, count, random_below, random_fraction, random_member
from deste.bots.pisti import features, styles
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import Evaluator, forecast, margin
from deste.games.pisti import PistiRules
from deste.games.pisti.scoring import JACKS
from training.networks import Halves, store

MOST_CHOICES_A_HAND = 36
#: The share of seats, beside the one that always learns, that have a style other than the policy's own.
OTHER_STYLES = 0.15
ODD_VALUES = 0.1
#: A card this many points behind the best is tried half of the time, so the close choices get most of the work.
HALF_TRIED = 2.0
#: In place of a style: the seat plays by another policy.
RIVAL = -2


class Batch(NamedTuple):
    """A row for each choice, with a column for each of the policy's slots, and a row for each break between deals."""

    choice_inputs: Halves
    margins: Floats
    tried: Floats
    break_inputs: Halves
    break_points: Floats
    break_sides: Floats
    state: Ints
    trial: Ints
    seats: Ints
    #: For each row, the slot of the card that was played, and the mover's side.
    played: Ints
    #: By slot.
    trial_cards: Ints
    #: What the seats draw their cards by. It is wound back for each trial.
    luck: Stream


def new_batch(rows: int) -> Batch:
    def floats() -> Floats:
        return np.zeros((rows, 4), np.float32)

    return Batch(
        np.zeros((rows, features.INPUTS), np.int16),
        floats(),
        floats(),
        np.zeros((rows, features.BREAK_INPUTS), np.int16),
        floats(),
        floats(),
        sim.new_state(PistiRules(), 0),
        sim.new_state(PistiRules(), 0),
        np.zeros(4, np.int64),
        np.zeros((rows, 2), np.int64),
        np.zeros(4, np.int64),
        np.zeros(1, np.uint64),
    )


@compiled
def draw_rules(state: Ints, stream: Stream) -> None:
    table = random_fraction(stream)
    state[sim.PLAYERS] = 2 if table < 0.54 else 3 if table < 0.6 else 4
    state[sim.SIDES] = 2 if table > 0.66 else state[sim.PLAYERS]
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
def _draw_card(state: Ints, style: int, evaluator: Evaluator, rival: Evaluator, stream: Stream) -> int:
    if style == RIVAL:
        return styles.draw_card(state, styles.SHARP, rival, stream)
    return styles.draw_card(state, style, evaluator, stream)


@compiled
def play_out_deal(state: Ints, seats: Ints, evaluator: Evaluator, rival: Evaluator, stream: Stream) -> None:
    while state[sim.IN_HANDS]:
        sim.play(state, _draw_card(state, seats[state[sim.TURN]], evaluator, rival, stream))


@compiled
def _seat_players(batch: Batch, against_rival: bool, stream: Stream) -> None:
    """Self-play is under any rules. A rival is met under those that the batch's state already has."""
    state = batch.state
    if not against_rival:
        draw_rules(state, stream)
    learner = random_below(stream, state[sim.PLAYERS])
    for seat in range(state[sim.PLAYERS]):
        batch.seats[seat] = styles.SHARP
        if against_rival and sim.side_of(state, seat) != sim.side_of(state, learner):
            batch.seats[seat] = RIVAL
        elif not against_rival and seat != learner and random_fraction(stream) < OTHER_STYLES:
            batch.seats[seat] = min(1 + random_below(stream, styles.LOOSE + 2), styles.LOOSE)


@compiled
def fill(
    batch: Batch, evaluator: Evaluator, rival: Evaluator, against_rival: bool, stream: Stream
) -> tuple[int, int, int]:
    """Play hands until the batch is nearly full. Returns the numbers of choices, breaks and hands."""
    state = batch.state
    rows = breaks = hands = 0
    while max(rows, breaks) + MOST_CHOICES_A_HAND <= len(batch.margins):
        hands += 1
        _seat_players(batch, against_rival, stream)
        stock = begin_hand(state, stream)
        while state[sim.STOCK]:
            _describe_break(batch, breaks, evaluator)
            stock = deal(state, stock, stream)
            rows = _label_deal(batch, rows, evaluator, rival, stream)
            _label_break(batch, breaks, evaluator)
            breaks += 1
    return rows, breaks, hands


@compiled
def _describe_break(batch: Batch, row: int, evaluator: Evaluator) -> None:
    state = batch.state
    features.describe_break(state, 1 / sim.unit(state), evaluator.inputs)
    store(evaluator.inputs[: features.BREAK_INPUTS], batch.break_inputs[row])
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
def _label_deal(batch: Batch, first_row: int, evaluator: Evaluator, rival: Evaluator, stream: Stream) -> int:
    """Play a deal, which is also the trial of each card that is played in it. Returns the next free row."""
    state, row = batch.state, first_row
    batch.luck[0] = ~stream[0]
    while state[sim.IN_HANDS]:
        seat = state[sim.TURN]
        card = _draw_card(state, batch.seats[seat], evaluator, rival, batch.luck)
        learns = batch.seats[seat] == styles.SHARP and count(state[sim.HAND + seat]) > 1
        if learns and _pick_trials(batch, row, card, evaluator, stream):
            _try_other_cards(batch, row, evaluator, rival)
            row += 1
        sim.play(state, card)
    forecast(state, evaluator)
    for choice in range(first_row, row):
        slot, side = batch.played[choice, 0], batch.played[choice, 1]
        batch.margins[choice, slot] = margin(state, evaluator, side) / sim.unit(state)
    return row


@compiled
def _pick_trials(batch: Batch, row: int, played: int, evaluator: Evaluator, stream: Stream) -> bool:
    """Mark the slots to compare in the hand that was just scored, one for each kind. Returns whether there are two."""
    state = batch.state
    size, best, kinds, others = count(state[sim.HAND + state[sim.TURN]]), -np.inf, 0, 0
    for at in range(size):
        best = max(best, evaluator.scores[at])
    for slot in range(4):
        batch.tried[row, slot] = 0
    for at in range(size):
        card, slot, behind = evaluator.cards[at], evaluator.slots[at], (best - evaluator.scores[at]) / HALF_TRIED
        if kinds >> sim.kind_of(card) & 1:
            continue
        kinds |= 1 << sim.kind_of(card)
        if sim.kind_of(card) == sim.kind_of(played):
            batch.tried[row, slot], batch.played[row, 0] = 1, slot
        elif random_fraction(stream) * (1 + min(behind**2, 12)) < 1:
            batch.tried[row, slot], batch.trial_cards[slot] = 1, card
            others += 1
    return others > 0


@compiled
def _try_other_cards(batch: Batch, row: int, evaluator: Evaluator, rival: Evaluator) -> None:
    state, trial, luck = batch.state, batch.trial, batch.luck[0]
    store(evaluator.inputs, batch.choice_inputs[row])
    batch.played[row, 1] = side = sim.side_of(state, state[sim.TURN])
    for slot in range(4):
        if batch.tried[row, slot] and slot != batch.played[row, 0]:
            sim.copy_state(state, trial)
            sim.play(trial, batch.trial_cards[slot])
            play_out_deal(trial, batch.seats, evaluator, rival, batch.luck)
            batch.luck[0] = luck
            forecast(trial, evaluator)
            batch.margins[row, slot] = margin(trial, evaluator, side) / sim.unit(state)


@compiled
def duel(batch: Batch, evaluator: Evaluator, rival: Evaluator, style: int, deals: int, stream: Stream) -> float:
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
                play_out_deal(state, batch.seats, evaluator, rival, stream)
            total += state[sim.POINTS + side] - state[sim.POINTS + 1 - side]
    return total / (2 * deals)
