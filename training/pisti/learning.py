"""Policy iteration: the networks play, the cards of each choice are tried, and they learn what each one gained."""

import time

import torch
from torch import Tensor

from deste.bots.compiled import new_stream
from deste.bots.network import BLOCK, Layer, pack
from deste.bots.pisti.evaluator import NARROW, WIDE, Evaluator, new_evaluator
from deste.bots.pisti.features import BREAK_INPUTS, INPUTS
from training.networks import Optimiser, Stack, copy_into, from_halves, layers_of
from training.pisti import selfplay

ROWS_A_STEP = 4096
WARM_UP_STEPS = 200
#: Early play is loose, so that the network learns what follows a bad card too.
FIRST_SHARPNESS = 0.35
REPORTS, REPORT_DEALS = 10, 20_000
#: Self-play is measured against the habit that counts cards and spends a jack on any pile of two.
YARDSTICK = 4


class Networks:
    def __init__(self, start: dict[str, list[Layer]] | None = None) -> None:
        self.policy, self.value = Stack(INPUTS, WIDE, NARROW, 4), Stack(BREAK_INPUTS, BLOCK, BLOCK, 4)
        if start:
            copy_into(self.policy, start["policy"])
            copy_into(self.value, start["value"])

    def layers(self) -> dict[str, list[Layer]]:
        return {"policy": layers_of(self.policy), "value": layers_of(self.value)}

    def evaluator(self, sharpness: float = 1.0) -> Evaluator:
        """Less sharpness shrinks the policy's scores, so that it plays worse cards more often."""
        *hidden, (weights, biases) = layers_of(self.policy)
        policy = pack([*hidden, (weights * sharpness, biases * sharpness)])
        return new_evaluator(policy, pack(layers_of(self.value)))


def _spread_within_choices(errors: Tensor, tried: Tensor) -> Tensor:
    """Only differences between the cards of one choice matter, and the luck that they share cancels out of those."""
    shared = (errors * tried).sum(1, keepdim=True) / tried.sum(1, keepdim=True)
    return ((errors - shared) * tried).square().mean()


def improve(networks: Networks, steps: int, peak_rate: float, seed: int, rival: Evaluator | None = None) -> None:
    """Learn from self-play, or from two-player hands against a rival that stays as it is."""
    optimiser = Optimiser(networks.policy, networks.value)
    batch, stream, hands = selfplay.new_batch(ROWS_A_STEP), new_stream(seed), 0
    margins, tried, points, sides = map(
        torch.from_numpy, (batch.margins, batch.tried, batch.break_points, batch.break_sides)
    )
    for step in range(1, steps + 1):
        evaluator = networks.evaluator(min(FIRST_SHARPNESS + step / steps, 1))
        rows, breaks, played = selfplay.fill(batch, evaluator, rival or evaluator, rival is not None, stream)
        hands += played
        # PyTorch builds a kernel for each new shape, so the networks are given a few spare rows.
        with torch.autocast("cpu", torch.bfloat16):
            scores = networks.policy(from_halves(batch.choice_inputs))[:rows].float()
            values = networks.value(from_halves(batch.break_inputs[: breaks + -breaks % 256]))[:breaks].float()
        policy_loss = _spread_within_choices(scores - margins[:rows], tried[:rows])
        value_loss = ((values - points[:breaks]) * sides[:breaks]).square().mean()
        optimiser.step(policy_loss + value_loss, peak_rate * min(step / WARM_UP_STEPS, 1 - step / steps))
        if step % max(steps // REPORTS, 1) == 0:
            style, name = (selfplay.RIVAL, "the rival") if rival else (YARDSTICK, "a card counter")
            table, deals = selfplay.new_batch(0), new_stream(seed + 1)
            margin = selfplay.duel(table, evaluator, rival or evaluator, style, REPORT_DEALS, deals)
            print(f"{hands:,} hands, {time.process_time():.0f} s of CPU: {margin:+.2f} against {name}", flush=True)
