"""The expert in two-player blöflü Pişti, against `normal` and against four fixed habits.

Each habit is tried twice. With `normal` making every other choice, it is the habit as a club player would have it.
With the expert making them, the habit is all that differs. No training or tuning used this seed.
"""

import argparse

import deste
from benchmarks.levels import SEED, report_line
from deste.bots import arena
from deste.games.pisti import PistiView


class Habit:
    """Plays as `level` does, but for one fixed habit."""

    level = "normal"

    def __init__(self, seed: int) -> None:
        self._bot = deste.bot(self.level, seed)

    def choose(self, view: PistiView) -> str:
        return self.answer(view) if view.claim else self.play(view, self._bot.choose(view))

    def answer(self, view: PistiView) -> str:
        return self._bot.choose(view)

    def play(self, view: PistiView, chosen: str) -> str:
        return chosen


class AlwaysBluffs(Habit):
    def play(self, view: PistiView, chosen: str) -> str:
        return f"bluff {chosen[-2:]}" if view.calls else chosen


class NeverBluffs(Habit):
    """It still lays a true match face down, which is stronger than never claiming."""

    def play(self, view: PistiView, chosen: str) -> str:
        return chosen if view.top and chosen[-2] == view.top[0] else chosen[-2:]


class AlwaysChallenges(Habit):
    def answer(self, view: PistiView) -> str:
        return "challenge"


class NeverChallenges(Habit):
    def answer(self, view: PistiView) -> str:
        return "believe"


class ExpertAlwaysBluffs(AlwaysBluffs):
    level = "expert"


class ExpertNeverBluffs(NeverBluffs):
    level = "expert"


class ExpertAlwaysChallenges(AlwaysChallenges):
    level = "expert"


class ExpertNeverChallenges(NeverChallenges):
    level = "expert"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1000, help="against each habit; twice as many against normal")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    habits = Habit.__subclasses__()
    names = [habit.__name__ for habit in (*habits, *(kind for habit in habits for kind in habit.__subclasses__()))]
    for other in ("normal", *(f"benchmarks.pisti_bluffing:{name}" for name in names)):
        deals = options.hands if other == "normal" else options.hands // 2
        print(
            report_line(arena.run("pisti", "expert", other, deals, SEED, {"bluff": True}, options.workers)), flush=True
        )


if __name__ == "__main__":
    main()
