"""What a review costs, the loss that it finds at each level, and how many mistakes get a reason.

The other seats are `normal`. The losses are the lines of the chart of progress, in each game's `coaching.py`.
"""

import argparse
import time
from statistics import fmean

import deste
from benchmarks.levels import SEED, mean_of
from deste.bots import LEVELS, warm_up
from deste.bots.games import GAME_BOTS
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
    summary = deste.review(match.record(), reviewed)
    return summary, time.process_time() - started


def report(game: str, preset: str, rules: Json, level: str, hands: int) -> None:
    reviews = [play_and_review(game, rules | {"target": 0}, level, number) for number in range(hands)]
    losses, seconds = [summary["total_loss"] for summary, _ in reviews], [spent for _, spent in reviews]
    loss, reach = mean_of(losses)
    mistakes = [choice for summary, _ in reviews for choice in summary["choices"] if choice["mistake"]]
    print(
        f"{game:7}{preset:9}{level:7} loss a hand {loss:5.2f} ± {reach:.2f}, "
        f"{sum(bool(choice['reason']) for choice in mistakes)} of {len(mistakes)} mistakes with a reason, "
        f"CPU {fmean(seconds):.2f} s (at most {max(seconds):.2f})",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100, help="for each level")
    parser.add_argument("--game", choices=GAME_BOTS)
    options = parser.parse_args()
    for game in [options.game] if options.game else GAME_BOTS:
        warm_up(game)
        for preset in GAMES[game].presets:
            if GAME_BOTS[game].coaching.preset_like(GAMES[game].parse_rules(preset.rules)) == preset.name:
                for level in LEVELS:
                    report(game, preset.name, dict(preset.rules), level, options.hands)
        for number in range(WHOLE_MATCHES if game == "hearts" else 0):
            summary, spent = play_and_review(game, {}, "normal", number)
            print(f"{game:7}a match of {summary['choices'][-1]['hand_number']} hands: CPU {spent:.1f} s", flush=True)


if __name__ == "__main__":
    main()
