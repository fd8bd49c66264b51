"""The expert in two-player blöflü Pişti, against `normal` and against four fixed habits.

Each habit is tried twice. With `normal` making every other choice, it is the habit as a club player would have it.
With the expert making them, the habit is all that differs. It takes about 8 minutes of CPU.
"""

import argparse

import deste
from benchmarks.levels import report_line
from deste.bots import arena
from deste.games.pisti import PistiView

#: No training or tuning used it.
SEED = 9002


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


#: The closer a match, the more hands it needs.
HANDS = {
    AlwaysBluffs: 100,
    NeverBluffs: 600,
    AlwaysChallenges: 600,
    NeverChallenges: 600,
    ExpertAlwaysBluffs: 100,
    ExpertNeverBluffs: 1000,
    ExpertAlwaysChallenges: 1500,
    ExpertNeverChallenges: 1500,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="plays this many times the usual hands")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    others = {"normal": 1500} | {f"benchmarks.pisti_bluffing:{habit.__name__}": hands for habit, hands in HANDS.items()}
    for other, hands in others.items():
        deals = round(hands * options.scale / 2)
        report = arena.run("pisti", "expert", other, deals, SEED, {"bluff": True}, options.workers)
        print(report_line(report), flush=True)


if __name__ == "__main__":
    main()
