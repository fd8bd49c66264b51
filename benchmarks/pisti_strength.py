"""The Pişti expert against two fixed programs, the counter and always-capture play.

No training or tuning used this seed. It takes about 11 minutes of CPU.
"""

import argparse
import random
from collections import Counter

from benchmarks.levels import SEED, report_line
from deste.bots import arena
from deste.cards import JACK, Card, mask_of
from deste.games.pisti import PistiView
from deste.games.pisti.scoring import card_points


def counter(view: PistiView) -> str:
    """Captures by rank; spends a jack on two cards, on points, or with two cards left; else drops a well-seen rank."""
    by_rank, jacks, others = _sort_hand(view)
    if by_rank:
        return by_rank[0]
    shown = [card for _, card in view.history]
    if jacks and view.pile_size:
        has_points = card_points(mask_of(shown[-view.pile_size :]), view.rules)
        if view.pile_size >= 2 or has_points or len(view.hand) <= 2:
            return jacks[0]
    seen = Counter(card.rank for card in (*shown, *view.hand))
    random.shuffle(others)
    return max(others or jacks, key=lambda card: (seen[card.rank], not card_points(card.bit, view.rules)))


def always_capture(view: PistiView) -> str:
    """Captures whenever it can; else drops a random card that is not a jack."""
    by_rank, jacks, others = _sort_hand(view)
    if view.pile_size and (by_rank or jacks):
        return (by_rank or jacks)[0]
    return random.choice(others or jacks)


def _sort_hand(view: PistiView) -> tuple[list[Card], list[Card], list[Card]]:
    by_rank = [card for card in view.hand if view.top and card.rank == view.top.rank]
    return by_rank, [card for card in view.hand if card.rank == JACK], [card for card in view.hand if card.rank != JACK]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000, help="against the counter; a fifth as many otherwise")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    the_counter, the_capturer = (f"benchmarks.pisti_strength:{bot.__name__}" for bot in (counter, always_capture))
    for first, second, hands in (
        (the_counter, the_capturer, options.hands),
        ("expert", the_counter, options.hands),
        ("expert", the_capturer, options.hands // 5),
    ):
        print(report_line(arena.run("pisti", first, second, hands // 2, SEED, workers=options.workers)), flush=True)


if __name__ == "__main__":
    main()
