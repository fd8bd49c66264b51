"""How much the released Pişti expert and today's each give away to a player who has studied it.

The two experts play each other. For each, a copy learns to imitate its choices, and a responder learns to beat the
copy. The responder then plays the expert itself.
"""

import argparse
from typing import NamedTuple

import numpy as np
import torch

import deste
from benchmarks.levels import SEED, report_line
from benchmarks.pisti_strength import PARTS, RELEASED
from deste.bots import arena, weights
from deste.bots.compiled import Floats
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import WEIGHTS, trained_evaluator
from deste.bots.pisti.evidence import observe
from deste.bots.pisti.expert import policy_scores
from deste.bots.pisti.styles import SHARP_SLACK
from deste.cards import CARDS, parse_cards
from deste.games.base import Json
from deste.games.pisti import PistiView
from training.networks import Optimiser, prepare_process
from training.pisti.learning import Networks, improve

COPY_RATE, COPY_ROUNDS, COPY_BATCH = 6e-4, 3, 512
RESPONSE_RATE = 6e-4


class Choice(NamedTuple):
    inputs: Floats
    #: How many cards in hand each of the policy's slots stands for.
    counts: Floats
    slot: int


class Responder:
    """Plays its policy's best card, with no search."""

    def __init__(self) -> None:
        self.evaluator = trained_evaluator()

    def choose(self, view: PistiView) -> str:
        scores = policy_scores(observe(view, self.evaluator), self.evaluator)
        return CARDS[max(scores, key=scores.__getitem__)]


responder = Responder()


def describe(view: PistiView, played: int) -> Choice:
    evaluator = trained_evaluator()
    policy_scores(observe(view, evaluator), evaluator)
    slots: dict[int, int] = {}
    counts = np.zeros(4, np.float32)
    for card, slot in zip(evaluator.cards[: len(view.hand)], evaluator.slots, strict=False):
        counts[slots.setdefault(sim.kind_of(card), slot)] += 1
    return Choice(evaluator.inputs.copy(), counts, slots[sim.kind_of(played)])


def note_choices(record: Json, choices: dict[str, list[Choice]]) -> None:
    match = deste.Match("pisti", record["rules"], decks=record["decks"])
    for step in record["actions"]:
        seat, action = step["seat"], step["cards"]
        view = match.view(seat)
        assert isinstance(view, PistiView)
        if len(view.hand) > 1:
            choices[record["seats"][seat]["level"]].append(describe(view, parse_cards(action)[0].number))
        match.act(seat, action)


def imitate(choices: list[Choice]) -> Networks:
    """Start from the shipped policy, and learn to draw cards as these were drawn. A twentieth is held out."""
    inputs, counts, slots = (torch.from_numpy(np.array(column)) for column in zip(*choices, strict=True))
    copy, held_out = Networks(weights.read(WEIGHTS)), len(choices) // 20
    optimiser = Optimiser(copy.policy)

    def logits(rows: torch.Tensor) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            scores: torch.Tensor = copy.policy(inputs[rows].bfloat16())
        return scores.float() / SHARP_SLACK + counts[rows].log()

    rounds = [torch.randperm(len(choices) - held_out) + held_out for _ in range(COPY_ROUNDS)]
    batches = torch.cat(rounds).tensor_split(COPY_ROUNDS * len(choices) // COPY_BATCH + 1)
    for step, rows in enumerate(batches):
        loss = torch.nn.functional.cross_entropy(logits(rows), slots[rows])
        optimiser.step(loss, COPY_RATE * (1 - step / len(batches)))
    agreement = (logits(torch.arange(held_out)).argmax(1) == slots[:held_out]).float().mean()
    print(f"The copy of {len(choices):,} choices foresees {agreement:.1%} of those held out.", flush=True)
    return copy


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.pisti.best_response", description=__doc__)
    parser.add_argument("--deals", type=int, default=PARTS["released"][2], help="of each match; each is played twice")
    parser.add_argument("--steps", type=int, default=1500, help="of each responder's training")
    options = parser.parse_args()
    prepare_process()
    torch.manual_seed(SEED)
    choices: dict[str, list[Choice]] = {RELEASED: [], "expert": []}
    watched = arena.run(
        "pisti", "expert", RELEASED, options.deals, SEED, workers=1, save=lambda record: note_choices(record, choices)
    )
    print(report_line(watched), flush=True)
    for name, seen in choices.items():
        networks = Networks(weights.read(WEIGHTS))
        improve(networks, options.steps, RESPONSE_RATE, SEED, imitate(seen).evaluator())
        responder.evaluator = networks.evaluator()
        print(
            report_line(arena.run("pisti", f"{__name__}:responder", name, options.deals, SEED + 1, workers=1)),
            flush=True,
        )


if __name__ == "__main__":
    main()
