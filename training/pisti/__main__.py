"""Policy iteration: the networks play, every card is tried, and they learn what each one gained."""

import argparse
import csv
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn

from deste.bots.compiled import Floats, new_stream
from deste.bots.network import BLOCK, Layer
from deste.bots.pisti import evaluator as evaluators
from deste.bots.pisti.features import INPUTS
from training.pisti import selfplay

ROWS_A_STEP = 4096
PEAK_RATE = 3e-3
WARM_UP_STEPS = 200
REPORTS = 20
#: Progress is measured against the habit that counts cards and spends a jack on any pile of two.
YARDSTICK, YARDSTICK_DEALS = 4, 20_000


def new_network(outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(INPUTS, BLOCK), nn.ReLU(), nn.Linear(BLOCK, BLOCK), nn.ReLU(), nn.Linear(BLOCK, outputs)
    )


def layers_of(network: nn.Sequential) -> list[Layer]:
    return [(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in network[::2]]


def spread_within_groups(errors: torch.Tensor, groups: torch.Tensor) -> torch.Tensor:
    """Only differences between the cards of one choice matter, and the luck that they share cancels out of those."""
    sums = torch.zeros_like(errors).index_add(0, groups, errors)
    sizes = torch.bincount(groups, minlength=len(errors))
    return (errors - sums[groups] / sizes[groups]).square().mean()


def save(path: Path, **networks: nn.Sequential) -> None:
    arrays: dict[str, Floats] = {}
    for name, network in networks.items():
        for number, (weights, biases) in enumerate(layers_of(network)):
            arrays |= {f"{name}_weights_{number}": weights, f"{name}_biases_{number}": biases}
    np.savez_compressed(path, allow_pickle=False, **arrays)


def train(steps: int, seed: int, output: Path, log: Path) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    policy, value = new_network(1), new_network(4)
    optimizer = torch.optim.AdamW([*policy.parameters(), *value.parameters()], PEAK_RATE, weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min(step / WARM_UP_STEPS, 1 - step / steps))
    batch, stream = selfplay.new_batch(ROWS_A_STEP), new_stream(seed)
    hands, progress = 0, []
    for step in range(1, steps + 1):
        evaluator = evaluators.new_evaluator(layers_of(policy), layers_of(value))
        rows, breaks, played = selfplay.fill(batch, evaluator, stream)
        hands += played
        inputs, margins, choices = (torch.from_numpy(array[:rows]) for array in batch[:3])
        positions, points, sides = (torch.from_numpy(array[:breaks]) for array in batch[3:6])
        policy_loss = spread_within_groups(policy(inputs)[:, 0] - margins, choices)
        value_loss = ((value(positions) - points) * sides).square().mean()
        optimizer.zero_grad()
        torch.autograd.backward(policy_loss + value_loss)
        optimizer.step()
        schedule.step()
        if step % max(steps // REPORTS, 1) == 0:
            margin = selfplay.duel(selfplay.new_batch(0), evaluator, YARDSTICK, YARDSTICK_DEALS, new_stream(seed + 1))
            progress.append((hands, round(time.process_time()), round(margin, 2)))
            print("{:,} hands, {} s of CPU: {:+} a hand against a card counter".format(*progress[-1]), flush=True)
    save(output, policy=policy, value=value)
    with log.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("hands", "cpu_seconds", "margin"), *progress])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.pisti", description=__doc__)
    parser.add_argument("--steps", type=int, default=25_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=Path(evaluators.__file__).with_name("weights.npz"))
    parser.add_argument("--log", type=Path, default=Path(__file__).with_name("progress.csv"))
    train(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
