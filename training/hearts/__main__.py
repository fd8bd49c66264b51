"""Train the Hearts expert's networks from nothing, on one core, and write them into the package."""

import argparse
import ctypes
import json
import sys
from pathlib import Path

import numpy as np
import torch

from deste.bots.compiled import new_stream
from deste.bots.hearts import weights
from deste.bots.hearts.policy import new_scratch
from deste.bots.hearts.simulator import STATE_SIZE
from deste.bots.network import pack
from training.hearts.chart import draw_chart
from training.hearts.guessing import train_dealer
from training.hearts.models import layers_of
from training.hearts.reinforce import train
from training.hearts.selfplay import duel

ROOT = Path(__file__).parents[2]
MINUTES = 44
EARLY_MINUTE = 20  # The policy at this minute is kept as a benchmark's opponent.
DEALER_SHARE = 0.04  # of the policy's time
CURVE_DEALS = 5000


def keep_freed_memory() -> None:
    """Otherwise glibc returns each step's tensors to the kernel, and the next step pays to fault them in again."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        trim_threshold, mmap_threshold = -1, -3
        mallopt(trim_threshold, 2**30)
        mallopt(mmap_threshold, 2**25)


def learning_curve(folder: Path, minutes: int, early: int) -> list[tuple[int, float, float]]:
    """Minute, margin and 95% half-interval of the policy alone against its early self."""
    opponent, curve = weights.load(folder / f"{early:03}.npz")["policy"], []
    for minute in sorted({1, min(2, minutes), *range(5, minutes, 5), minutes}):
        policy, margins = weights.load(folder / f"{minute:03}.npz")["policy"], np.zeros(CURVE_DEALS, np.float32)
        duel(policy, opponent, np.zeros((2, STATE_SIZE), np.int64), new_scratch(), new_stream(0), margins)
        curve.append((minute, float(margins.mean()), float(1.96 * margins.std() / CURVE_DEALS**0.5)))
    return curve


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.hearts", description=__doc__)
    parser.add_argument("--minutes", type=int, default=MINUTES, help="of CPU for self-play (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--work", type=Path, default=ROOT / "training/runs/hearts", help="checkpoints; a run resumes from them"
    )
    parser.add_argument("--out", type=Path, default=ROOT, help="the checkout to write to (default: this one)")
    options = parser.parse_args()
    if options.minutes < 1:
        parser.error("--minutes must be 1 or more")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    keep_freed_memory()

    def output(name: str) -> Path:
        path: Path = options.out / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    options.work.mkdir(parents=True, exist_ok=True)
    learner = train(options.work, options.minutes, options.seed)
    policy = layers_of(learner.policy)
    dealer = train_dealer([*learner.pool, pack(policy)], DEALER_SHARE * options.minutes, options.seed)
    networks = {"policy": policy, "critic": layers_of(learner.critic), **dealer}
    weights.save(output("src/deste/bots/hearts/weights.npz"), networks)

    early = min(EARLY_MINUTE, options.minutes)
    early_policy = weights.read(options.work / f"{early:03}.npz")["policy"]
    weights.save(output("benchmarks/hearts_early.npz"), {"policy": early_policy})
    curve = learning_curve(options.work, options.minutes, early)
    output("docs/expert-hearts.svg").write_text(draw_chart(curve, early), encoding="utf-8")
    print(json.dumps({"hands": learner.hands, "curve": np.round(curve, 2).tolist()}))


if __name__ == "__main__":
    main()
