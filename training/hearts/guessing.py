"""Teach the belief network where unseen cards lie, from hands between the trained policy and its older versions."""

import time
from collections.abc import Sequence

import numpy as np
import torch

from deste.bots.compiled import Floats, Ints, Stream, compiled, lowest, new_stream, random_fraction, random_member
from deste.bots.hearts.belief import GUESS_SIZE, describe_guess, may_hold, new_clues, note_clues
from deste.bots.hearts.features import in_other_hands
from deste.bots.hearts.policy import Scratch, draw_card, new_scratch, score_cards
from deste.bots.hearts.simulator import (
    ALL_PICKS,
    HAND,
    PASSED,
    PICKS,
    TURN,
    act,
    decided,
    distinct,
    equals,
    new_state,
)
from deste.bots.network import BLOCK
from training.hearts.models import Optimiser, Stack, from_halves
from training.hearts.selfplay import Halves, deal_any_rules, store

BATCH_CARDS = 4096
SHARE_KEPT = 0.12  # of a hand's positions, which are much alike
OLDER_SHARE = 0.25  # of moves, so that the network also meets weaker play
LEARNING_RATE = 5e-3
IMPOSSIBLE = -60.0


@compiled
def gather_guesses(
    policy: Floats,
    older: Floats,
    state: Ints,
    clues: Ints,
    scratch: Scratch,
    stream: Stream,
    guesses: Halves,
    barred: Floats,
    holders: Ints,
) -> None:
    """Fill a row for each unseen card: its three guesses, which of them are impossible, and which is right."""
    row = 0
    while True:
        deal_any_rules(state, stream)
        for index in range(clues.size):
            clues[index >> 2, index & 3] = 0
        while not decided(state):
            playing, me = state[PICKS] == ALL_PICKS, state[TURN]
            kept = playing and random_fraction(stream) < SHARE_KEPT
            unseen = in_other_hands(state) & ~state[PASSED + me] if kept else 0
            while unseen:
                card = lowest(unseen)
                unseen &= unseen - 1
                for step in range(1, 4):
                    describe_guess(state, clues, step, card, scratch.cards[0])
                    store(scratch.cards[0], guesses[3 * row + step - 1])
                    barred[row, step - 1] = 0 if may_hold(state, step) >> card & 1 else IMPOSSIBLE
                    if state[HAND + ((me + step) & 3)] >> card & 1:
                        holders[row] = step - 1
                row += 1
                if row == len(holders):
                    return
            cards = distinct(state)
            best = score_cards(older if random_fraction(stream) < OLDER_SHARE else policy, state, cards, scratch)
            card = random_member(stream, equals(state, draw_card(scratch.scores, cards, best, stream)))
            if playing:
                note_clues(state, card, clues)
            act(state, card)


def train_belief(policy: Floats, pool: Sequence[Floats], minutes: float, seed: int) -> Stack:
    torch.manual_seed(seed)
    model, stream, random = Stack(GUESS_SIZE, BLOCK, BLOCK, 1), new_stream(seed), np.random.default_rng(seed)
    optimiser, scratch = Optimiser(model), new_scratch()
    guesses = np.zeros((3 * BATCH_CARDS, GUESS_SIZE), np.int16)
    barred, holders = torch.zeros(BATCH_CARDS, 3), torch.zeros(BATCH_CARDS, dtype=torch.int64)
    losses: list[tuple[float, float]] = []
    started, progress = time.process_time(), 0.0
    while progress < 1:
        older = pool[random.integers(len(pool))] if pool else policy
        gather_guesses(
            policy, older, new_state(), new_clues(), scratch, stream, guesses, barred.numpy(), holders.numpy()
        )
        with torch.autocast("cpu", torch.bfloat16):
            logits = model(from_halves(guesses)).float().view(-1, 3)
        loss = torch.nn.functional.cross_entropy(logits + barred, holders)
        # Only differences between seats are learnt, so their common level is held near zero.
        optimiser.step(loss + 1e-3 * logits.mean(1).square().mean(), LEARNING_RATE * (1 - progress))
        losses.append((loss.item(), torch.nn.functional.cross_entropy(barred, holders).item()))
        progress = (time.process_time() - started) / 60 / minutes
    learnt, even = np.mean(losses[-200:], axis=0)
    print(f"belief: {learnt:.3f} nats a card, against {even:.3f} for even odds", flush=True)
    return model
