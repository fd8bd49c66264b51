"""What a review costs, and whether the loss that it finds ranks the levels. The other seats are `normal`."""

import argparse
import time
from statistics import fmean, stdev

import deste
from benchmarks.levels import SEED
from deste.bots import LEVELS, review, warm_up
from deste.games import GAMES
from deste.games.base import Json

WHOLE_MATCHES = 3


def play_and_review(game: str, rules: Json, level: str, number: int) -> tuple[Json, float]:
    """The review and its seconds of CPU."""
    match = deste.Match(game, rules, seed=f"review {SEED} {number}")
    reviewed = number % len(match.scores)
    while not match.over:
        seat = match.to_act[0]
        match.act(seat, deste.bot(level if seat == reviewed else "normal", number).choose(match.view(seat)))
    started = time.process_time()
    summary = review.summarize(map(review.judge, review.choices(match.record(), reviewed)))
    return summary, time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200, help="for each level")
    parser.add_argument("--game", choices=GAMES)
    options = parser.parse_args()
    for game in [options.game] if options.game else GAMES:
        warm_up(game)
        for level in LEVELS:
            reviews = [play_and_review(game, {"target": 0}, level, number) for number in range(options.hands)]
            losses, seconds = [summary["total_loss"] for summary, _ in reviews], [spent for _, spent in reviews]
            reach = 1.96 * stdev(losses) / len(losses) ** 0.5
            print(
                f"{game:7}{level:7} loss a hand {fmean(losses):5.2f} ± {reach:.2f}, "
                f"mistakes {fmean(summary['mistakes'] for summary, _ in reviews):.2f}, "
                f"CPU {fmean(seconds):.2f} s (at most {max(seconds):.2f})",
                flush=True,
            )
        for number in range(WHOLE_MATCHES if game == "hearts" else 0):
            summary, spent = play_and_review(game, {}, "normal", number)
            print(f"{game:7}a match of {summary['choices'][-1]['hand_number']} hands: CPU {spent:.1f} s", flush=True)


if __name__ == "__main__":
    main()
