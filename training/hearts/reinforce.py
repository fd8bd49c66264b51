"""Self-play actor-critic. Hands are cheaper to play than to learn from, so each batch is used once."""

import time
from pathlib import Path

import numpy as np
import torch

from deste.bots import weights
from deste.bots.compiled import Floats, new_stream
from deste.bots.hearts.policy import CRITIC_SCALE, new_scratch
from deste.bots.hearts.simulator import new_state
from deste.bots.network import pack
from training.hearts.models import Policy, new_critic
from training.hearts.selfplay import Batch, lambda_returns, new_batch, play_batch
from training.networks import Optimiser, copy_into, from_halves, layers_of

BATCH_ROWS = 8192
# Each goes from the first value to the second as training goes on.
LEARNING_RATE = (1.6e-3, 2e-5)
TEMPERATURE = (0.15, 0.05)  # the entropy bonus, in points
TRACE = (0.82, 0.88)  # lambda, for each choice of any seat
POOL_EVERY = 1000  # steps between the older versions that are kept as opponents


def between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


def padded(rows: int, multiple: int) -> int:
    """PyTorch builds a kernel for each new shape, so shapes are rounded up."""
    return rows + -rows % multiple


class Learner:
    def __init__(self, seed: int, start: Path | None) -> None:
        torch.manual_seed(seed)
        self.policy, self.critic = Policy(), new_critic()
        if start:
            networks = weights.read(start)
            copy_into(self.policy, networks["policy"])
            copy_into(self.critic, networks["critic"])
        self.optimiser = Optimiser(self.policy, self.critic)
        self.stream = new_stream(seed)
        self.random = np.random.default_rng(seed)
        self.pool: list[Floats] = []
        self.steps = self.hands = 0
        self.minutes = 0.0  # of CPU

    def step(self, batch: Batch, progress: float) -> dict[str, float]:
        """Play one batch and learn from it."""
        packed = pack(layers_of(self.policy))
        older = self.pool[self.random.integers(len(self.pool))] if self.pool else packed
        rows, cards, hands, moons = play_batch(packed, older, batch, new_state(), new_scratch(), self.stream)
        self.steps += 1
        self.hands += hands
        if self.steps % POOL_EVERY == 0:
            self.pool.append(packed)

        card_rows = padded(cards, 1024)
        batch.owners[cards:card_rows] = 16 * (BATCH_ROWS - 1)  # a row that no choice reaches
        with torch.autocast("cpu", torch.bfloat16):
            values = self.critic(from_halves(batch.deals))[:rows].float() * CRITIC_SCALE
            owners = torch.from_numpy(batch.owners[:card_rows])
            log_chances = self.policy(from_halves(batch.positions), from_halves(batch.cards[:card_rows]), owners)[:rows]
        returns = torch.empty(rows, 4)
        lambda_returns(batch, values.detach().numpy(), between(TRACE, progress), returns.numpy())

        advantages = (returns - values.detach())[:, 0]
        chosen = log_chances.gather(1, torch.from_numpy(batch.chosen[:rows, None])).squeeze(1)
        entropy = -(log_chances.exp() * log_chances).sum(1)
        gain = (advantages * chosen + between(TEMPERATURE, progress) * entropy) * torch.from_numpy(batch.learns[:rows])
        error = (values - returns).square().mean()
        self.optimiser.step(error - gain.mean(), between(LEARNING_RATE, progress) * min(1, self.steps / 200))
        return {"entropy": entropy.mean().item(), "critic_error": error.item() ** 0.5, "moons": moons / hands}

    def save(self, path: Path) -> None:
        weights.save(path, {"policy": layers_of(self.policy), "critic": layers_of(self.critic)})


def train(folder: Path, minutes: int, seed: int, start: Path | None) -> Learner:
    """Train for this many minutes of CPU in all, going on from the folder's checkpoint if it has one.

    Each minute leaves the networks in the folder, as `001.npz` and so on.
    """
    checkpoint = folder / "learner.pt"
    learner: Learner = torch.load(checkpoint, weights_only=False) if checkpoint.exists() else Learner(seed, start)
    if not learner.steps:
        learner.save(folder / "000.npz")
    batch = new_batch(BATCH_ROWS)
    for minute in range(int(learner.minutes) + 1, minutes + 1):
        reports = []
        while learner.minutes < minute:
            started = time.process_time()
            reports.append(learner.step(batch, learner.minutes / minutes))
            learner.minutes += (time.process_time() - started) / 60
        learner.save(folder / f"{minute:03}.npz")
        torch.save(learner, checkpoint)
        means = ", ".join(f"{name} {np.mean([report[name] for report in reports]):.3f}" for name in reports[0])
        print(f"minute {minute}: {learner.hands:,} hands, {means}", flush=True)
    return learner
