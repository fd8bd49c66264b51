"""Each level against the one below, in Pişti, eşli Pişti and Hearts, with the CPU time of a choice.

The Hearts expert against `normal` is in `benchmarks.hearts_strength`.
"""

import argparse
from itertools import pairwise
from statistics import fmean, stdev

from deste.bots import LEVELS, arena

#: No training or tuning used it.
SEED = 9001
TABLES: dict[str, tuple[str, dict[str, object]]] = {
    "Pişti": ("pisti", {}),
    "Eşli": ("pisti", {"players": 4, "partners": True}),
    "Hearts": ("hearts", {}),
}


def mean_of(values: list[float]) -> tuple[float, float]:
    """With the half-width of its 95% interval."""
    return fmean(values), 1.96 * stdev(values) / len(values) ** 0.5


def report_line(report: arena.Report) -> str:
    first, second = (name.rpartition(":")[2] for name in report.bots)
    reach = report.interval[1] - report.margin if report.interval else float("nan")
    return (
        f"{first} against {second}: {report.margin:+.2f} ± {reach:.2f} a hand over {report.hands:,} hands, "
        f"wins {report.win_rate:.1%}, CPU a choice {report.cpu_ms_mean[0]:.3f} ms (at most {report.cpu_ms_max[0]:.1f})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=4000, help="the expert plays half as many")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    for name, (game, rules) in TABLES.items():
        for worse, better in pairwise(LEVELS[:-1] if game == "hearts" else LEVELS):
            deals = options.hands // (4 if better == "expert" else 2)
            report = arena.run(game, better, worse, deals, SEED, rules, options.workers)
            print(f"{name:7}{report_line(report)}", flush=True)


if __name__ == "__main__":
    main()
