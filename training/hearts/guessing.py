"""Teach the dealer's two networks where unseen cards lie, from hands between the policy and weaker players."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from deste.bots.compiled import (
    Floats,
    Ints,
    Stream,
    compiled,
    highest,
    new_stream,
    random_below,
    random_fraction,
    random_member,
)
from deste.bots.hearts.dealer import Dealer, consider, count_deals, new_dealer, weigh_places
from deste.bots.hearts.evidence import COMPANY_SIZE, GUESS_SIZE, new_clues, note_clues
from deste.bots.hearts.features import in_other_hands
from deste.bots.hearts.policy import Scratch, draw_card, new_scratch, score_cards
from deste.bots.hearts.simulator import ALL_PICKS, HAND, PICKS, TURN, act, decided, distinct, equals, new_state
from deste.bots.network import BLOCK, Layer, pack
from training.hearts.selfplay import deal_any_rules
from training.networks import Halves, Optimiser, Stack, from_halves, layers_of, store

BATCH_CARDS = 3072
SHARE_KEPT = 0.15  # of a hand's positions, which are much alike
# People are less regular than the policy, so in half of the hands one seat often moves at random.
OLDER_SHARE, ERRATIC_SHARE = 0.2, 0.3  # of moves
LEARNING_RATE = 6e-3
IMPOSSIBLE = -60.0


class Lesson(NamedTuple):
    """A row for each unseen card."""

    inputs: Halves  # [row, hand]
    base: Floats  # [row, hand]: the log odds that the network's output is added to
    holders: Ints


@compiled
def _add_position(state: Ints, dealer: Dealer, lesson: Lesson, row: int) -> int:
    """Add the unseen cards that could lie in more than one hand, and return the next free row."""
    in_company, unseen = lesson.inputs.shape[2] > GUESS_SIZE, in_other_hands(state)
    while unseen and row < len(lesson.holders):
        card = highest(unseen)
        unseen ^= 1 << card
        if in_company:
            consider(state, state, card, dealer)
        possible = 0
        for hand in range(3):
            odds = dealer.chances[hand] if in_company else dealer.odds[card, hand]
            possible += odds > 0
            lesson.base[row, hand] = np.log(odds) if odds > 0 else IMPOSSIBLE
            store(dealer.inputs[card, hand, : lesson.inputs.shape[2]], lesson.inputs[row, hand])
            if state[HAND + ((state[TURN] + 1 + hand) & 3)] >> card & 1:
                lesson.holders[row] = hand
        row += possible > 1
    return row


@compiled
def fill_lesson(
    policy: Floats,
    older: Floats,
    belief: Floats,
    state: Ints,
    clues: Ints,
    dealer: Dealer,
    scratch: Scratch,
    stream: Stream,
    lesson: Lesson,
) -> None:
    row = 0
    while row < len(lesson.holders):
        deal_any_rules(state, stream)
        erratic = random_below(stream, 8)
        for index in range(clues.size):
            clues[index >> 2, index & 3] = 0
        while not decided(state):
            playing = state[PICKS] == ALL_PICKS
            if playing and random_fraction(stream) < SHARE_KEPT:
                weigh_places(belief, state, clues, dealer)
                count_deals(state, dealer)
                row = _add_position(state, dealer, lesson, row)
            cards = distinct(state)
            if cards & (cards - 1) == 0 or (state[TURN] == erratic and random_fraction(stream) < ERRATIC_SHARE):
                card = random_member(stream, cards)
            else:
                best = score_cards(older if random_fraction(stream) < OLDER_SHARE else policy, state, cards, scratch)
                card = draw_card(scratch.scores, cards, best, stream)
            card = random_member(stream, equals(state, card))
            if playing:
                note_clues(state, card, clues)
            act(state, card)


def _fit(players: Sequence[Floats], belief: Floats, size: int, minutes: float, seed: int) -> list[Layer]:
    """Learn, from the first `size` inputs, what `belief` leaves unexplained. The last player is the policy."""
    torch.manual_seed(seed)
    model, stream, dealer, scratch = Stack(size, BLOCK, BLOCK, 1), new_stream(seed), new_dealer(), new_scratch()
    optimiser, base, holders = Optimiser(model), torch.zeros(BATCH_CARDS, 3), torch.zeros(BATCH_CARDS).long()
    lesson = Lesson(np.zeros((BATCH_CARDS, 3, size), np.int16), base.numpy(), holders.numpy())
    losses: list[tuple[float, float]] = []
    started, progress = None, 0.0
    while progress < 1:
        older = players[len(losses) % len(players)]
        fill_lesson(players[-1], older, belief, new_state(), new_clues(), dealer, scratch, stream, lesson)
        with torch.autocast("cpu", torch.bfloat16):
            logits = model(from_halves(lesson.inputs).view(-1, size)).float().view(-1, 3)
        loss = torch.nn.functional.cross_entropy(logits + base, holders)
        # Only differences between hands are learnt, so their common level is held near zero.
        optimiser.step(loss + 1e-3 * logits.mean(1).square().mean(), LEARNING_RATE * (1 - progress))
        losses.append((torch.nn.functional.cross_entropy(base, holders).item(), loss.item()))
        started = started or time.process_time()  # after compiling
        progress = (time.process_time() - started) / 60 / minutes
    before, after = np.mean(losses[-200:], axis=0)
    print(f"{size} inputs, {len(losses):,} steps: {after:.3f} nats a card, down from {before:.3f}", flush=True)
    return layers_of(model)


def train_dealer(players: Sequence[Floats], minutes: float, seed: int) -> dict[str, list[Layer]]:
    even_odds = np.zeros_like(pack(layers_of(Stack(GUESS_SIZE, BLOCK, BLOCK, 1))))
    belief = _fit(players, even_odds, GUESS_SIZE, minutes / 3, seed)
    company = _fit(players, pack(belief), GUESS_SIZE + COMPANY_SIZE, 2 * minutes / 3, seed + 1)
    return {"belief": belief, "company": company}
