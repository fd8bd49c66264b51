"""Random hands of Hearts a second: the compiled simulator against a Python loop over OpenSpiel."""

import random
import statistics
import time
from collections.abc import Callable

import pyspiel

from deste.bots.compiled import new_stream
from deste.bots.hearts.simulator import new_state, play_random_hands

ROUNDS = 5


def open_spiel(hands: int) -> None:
    game = pyspiel.load_game("hearts(qs_breaks_hearts=False)")
    for _ in range(hands):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        state.returns()


def deste(hands: int) -> None:
    play_random_hands(new_state(), new_stream(0), hands)


def rate(play: Callable[[int], None], hands: int) -> float:
    started = time.process_time()
    play(hands)
    return hands / (time.process_time() - started)


def main() -> None:
    deste(1)
    rounds = [(rate(deste, 300_000), rate(open_spiel, 2_000)) for _ in range(ROUNDS)]
    ours, theirs = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    print(f"Hands dealt, passed and played at random, in a second of CPU (median of {ROUNDS} rounds)")
    print(f"compiled simulator  {ours:>11,.0f}")
    print(f"OpenSpiel in Python {theirs:>11,.0f}")
    print(f"ratio               {ours / theirs:>11,.0f}")


if __name__ == "__main__":
    main()
