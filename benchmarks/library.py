"""Random Hearts hands through `Match`, against the same Python loop over OpenSpiel."""

import random
import time
from collections.abc import Callable

import pyspiel

from deste import Match

HANDS, ROUNDS = 400, 7
DIRECTIONS = ("none", "left", "across", "right")
_THEIRS = pyspiel.load_game("hearts", {"qs_breaks_hearts": False})


def deste_hand(chance: random.Random) -> None:
    match = Match("hearts", {"target": 1, "passing": [chance.choice(DIRECTIONS)]}, seed=chance.getrandbits(32))
    while not match.over:
        seat = match.to_act[0]
        view = match.view(seat)
        match.act(seat, chance.choice(view.legal) if view.pick == 1 else " ".join(chance.sample(view.legal, 3)))


def openspiel_hand(chance: random.Random) -> None:
    """Every chance action is equally likely here, so the deal too takes the quickest way, through `legal_actions`."""
    state = _THEIRS.new_initial_state()
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))


def microseconds(play: Callable[[random.Random], None]) -> float:
    chance, started = random.Random(1), time.process_time()
    for _ in range(HANDS):
        play(chance)
    return (time.process_time() - started) / HANDS * 1e6


def main() -> None:
    rounds = [(microseconds(deste_hand), microseconds(openspiel_hand)) for _ in range(ROUNDS)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    print(f"CPU a hand, the best of {ROUNDS} rounds of {HANDS}: Deste {ours:.0f} µs, OpenSpiel {theirs:.0f} µs")
    print(f"Deste costs {ours / theirs:.1f} times as much.")


if __name__ == "__main__":
    main()
