"""The Pişti expert against the released expert, and against two fixed programs: the counter and always-capture.

No training or tuning used this seed.
"""

import argparse
import random
from collections import Counter

from benchmarks import released
from benchmarks.levels import SEED, TABLES, report_line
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


RELEASED = "benchmarks.released:Expert"
#: The opponent, the table and the number of deals.
PARTS = {
    "released": (RELEASED, "Pişti", 4000),
    "released-partners": (RELEASED, "Eşli", 2000),
    "counter": ("benchmarks.pisti_strength:counter", "Pişti", 1500),
    "always-capture": ("benchmarks.pisti_strength:always_capture", "Pişti", 500),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(PARTS), action="append", help="one part; may be repeated")
    parser.add_argument("--deals", type=int, help="each is played twice")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    released.expert_module("pisti")  # Copied here, or the workers would all copy it at once.
    for part in options.only or PARTS:
        opponent, table, deals = PARTS[part]
        report = arena.run("pisti", "expert", opponent, options.deals or deals, SEED, TABLES[table][1], options.workers)
        print(f"{table:7}{report_line(report)}", flush=True)


if __name__ == "__main__":
    main()
