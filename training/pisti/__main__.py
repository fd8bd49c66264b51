"""Train the Pişti expert's networks from nothing, on one core, and write them into the package."""

import argparse
from pathlib import Path

import torch

from deste.bots import weights
from deste.bots.pisti.evaluator import WEIGHTS
from training.networks import prepare_process
from training.pisti.learning import Networks, improve

PEAK_RATE = 2e-3


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.pisti", description=__doc__)
    parser.add_argument("--steps", type=int, default=24_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    prepare_process()
    torch.manual_seed(options.seed)
    networks = Networks()
    improve(networks, options.steps, PEAK_RATE, options.seed)
    weights.save(options.output, networks.layers())


if __name__ == "__main__":
    main()
