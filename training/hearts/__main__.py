"""Train the Hearts expert's networks on one core, and write them into the package."""

import argparse
import json
from pathlib import Path

import numpy as np

from deste.bots import weights
from deste.bots.compiled import new_stream
from deste.bots.hearts.policy import new_scratch
from deste.bots.hearts.simulator import STATE_SIZE
from deste.bots.network import pack
from training.hearts.chart import draw_chart
from training.hearts.guessing import train_dealer
from training.hearts.reinforce import train
from training.hearts.selfplay import duel
from training.networks import layers_of, prepare_process

ROOT = Path(__file__).parents[2]
MINUTES = 80
DEALER_SHARE = 0.06  # of the policy's time
CURVE_DEALS = 5000


def learning_curve(folder: Path, minutes: int) -> list[tuple[int, float, float]]:
    """Minute, margin and 95% half-interval of the policy alone against what it started as."""
    opponent, curve = weights.load(folder / "000.npz")["policy"], []
    for minute in sorted({1, *range(10, minutes, 10), minutes}):
        policy, margins = weights.load(folder / f"{minute:03}.npz")["policy"], np.zeros(CURVE_DEALS, np.float32)
        duel(policy, opponent, np.zeros((2, STATE_SIZE), np.int64), new_scratch(), new_stream(0), margins)
        curve.append((minute, float(margins.mean()), float(1.96 * margins.std() / CURVE_DEALS**0.5)))
    return curve


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.hearts", description=__doc__)
    parser.add_argument("--minutes", type=int, default=MINUTES, help="of CPU for self-play (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="weights to go on from, which may be narrower (default: none)")
    parser.add_argument(
        "--work", type=Path, default=ROOT / "training/runs/hearts", help="checkpoints; a run resumes from them"
    )
    parser.add_argument("--out", type=Path, default=ROOT, help="the checkout to write to (default: this one)")
    options = parser.parse_args()
    if options.minutes < 1:
        parser.error("--minutes must be 1 or more")
    prepare_process()

    def output(name: str) -> Path:
        path: Path = options.out / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    options.work.mkdir(parents=True, exist_ok=True)
    learner = train(options.work, options.minutes, options.seed, options.start)
    policy = layers_of(learner.policy)
    dealer = train_dealer([*learner.pool, pack(policy)], DEALER_SHARE * options.minutes, options.seed)
    networks = {"policy": policy, "critic": layers_of(learner.critic), **dealer}
    weights.save(output("src/deste/bots/hearts/weights.npz"), networks)

    curve = learning_curve(options.work, options.minutes)
    output("docs/expert-hearts.svg").write_text(draw_chart(curve), encoding="utf-8")
    print(json.dumps({"hands": learner.hands, "curve": np.round(curve, 2).tolist()}))


if __name__ == "__main__":
    main()
