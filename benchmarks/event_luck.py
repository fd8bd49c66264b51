"""How many hands each format of event needs before `expert` finishes above `normal` nine times in ten.

Playing thousands of events would take days. So single deals are played once, and events draw their hands from those.
"""

import argparse
import statistics
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from deste import Match, bot
from deste.bots.games import GAME_BOTS
from deste.games import GAMES
from deste.room.events import scoring
from deste.room.events.scoring import Played

ENTRANTS = 8
EXPERT = "expert"
#: Rounds, and hands in each. A solo event has them all in its one round.
LENGTHS = [(1, 2), (2, 2), (3, 2), (4, 2), (3, 4), (4, 4), (5, 4), (6, 4), (8, 4), (10, 4), (12, 4), (10, 6)]
LENGTHS += [(10, 8), (10, 10), (16, 8), (16, 10), (20, 10), (20, 12), (20, 16), (20, 20)]
_NORMAL_TABLES = 4


class Deal(NamedTuple):
    """The margins of each side, starting with the one that the expert holds."""

    with_expert: list[float]
    #: With `normal` in the expert's place, a different seed each time.
    without: list[list[float]]


def play_deal(name: str, number: int) -> Deal:
    game, chance = GAMES[name], Random(number)
    rules = GAME_BOTS[name].single_hand(game.parse_rules({"hands": 1}).to_dict(), number)
    parsed = game.parse_rules(rules)
    own = chance.randrange(parsed.players)

    def margins(level: str, seed: int) -> list[float]:
        match, ours, theirs = Match(name, rules, seed=number), bot(level, seed), bot("normal", 0)
        while not match.over:
            seat = match.to_act[0]
            match.act(seat, (ours if seat == own else theirs).choose(match.view(seat)))
        found = scoring.margins(game, parsed, match.scores)
        return found[own:] + found[:own]

    return Deal(margins(EXPERT, 1), [margins("normal", seed) for seed in range(1, 1 + _NORMAL_TABLES)])


def _played(teams: Sequence[str], number: int, hands: Sequence[Deal]) -> Played:
    rows = [deal.with_expert if EXPERT in teams else deal.without[number % _NORMAL_TABLES] for deal in hands]
    return Played(teams, [sum(column) for column in zip(*rows, strict=True)])


def places(format_: str, deals: Sequence[Deal], rounds: int, hands: int, chance: Random) -> dict[str, float]:
    """Of one expert among normals. Swiss seats by points and duplicate at random: a repeat changes nothing here."""
    teams, sides = [EXPERT, *(f"normal {number}" for number in range(1, ENTRANTS))], len(deals[0].with_expert)
    if format_ == "solo":
        dealt = chance.choices(deals, k=rounds * hands)
        return {team: -_played([team], number, dealt).margins[0] for number, team in enumerate(teams)}
    swiss, points = format_ == "swiss", dict.fromkeys(teams, 0.0)
    played: list[scoring.Round] = []
    for _ in range(rounds):
        order = sorted(chance.sample(teams, ENTRANTS), key=lambda team: points[team] * swiss)
        tables = [sorted(order[at : at + sides], key=lambda team: team != EXPERT) for at in range(0, ENTRANTS, sides)]
        shared = chance.choices(deals, k=hands)
        results = [_played(t, n, chance.choices(deals, k=hands) if swiss else shared) for n, t in enumerate(tables)]
        played.append(scoring.score_round(results, swiss=swiss))
        for team, won in played[-1].points.items():
            points[team] += won
    return {row.team: row.place for row in scoring.standings(teams, played, swiss=swiss)}


def share_above(format_: str, deals: Sequence[Deal], length: tuple[int, int], events: int) -> float:
    """How often the expert finishes strictly above any one normal."""
    chance, above = Random(1), 0
    for _ in range(events):
        found = places(format_, deals, *length, chance)
        above += sum(found[EXPERT] < place for place in found.values())
    return above / events / (ENTRANTS - 1)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench event_luck", description=__doc__)
    parser.add_argument("--deals", type=int, default=1200, help="played in each game (1,200)")
    parser.add_argument("--events", type=int, default=600, help="drawn for each format and length (600)")
    parser.add_argument("--only", nargs="+", choices=list(GAME_BOTS), default=list(GAME_BOTS), help="the games (all)")
    options = parser.parse_args()
    for name in options.only:
        deals = [play_deal(name, number) for number in range(options.deals)]
        gains = [deal.with_expert[0] - statistics.fmean(row[0] for row in deal.without) for deal in deals]
        error = statistics.stdev(gains) / len(gains) ** 0.5
        print(f"{name}: the expert gains {statistics.fmean(gains):.2f} ± {error:.2f} a hand (one standard error)")
        # The same deals with the sides' margins evened out, so that no seat of this sample is luckier than another.
        luck = [
            statistics.fmean(column) for column in zip(*(row for deal in deals for row in deal.without), strict=True)
        ]
        deals = [Deal(_less(deal.with_expert, luck), [_less(row, luck) for row in deal.without]) for deal in deals]
        for format_ in ("swiss", "duplicate", "solo"):
            shares = []
            for rounds, hands in LENGTHS:
                share = share_above(format_, deals, (rounds, hands), options.events)
                shares.append(f"{rounds}×{hands} {share:.0%}")
                if share >= 0.9:
                    break
            needed = f"{rounds * hands} hands" if share >= 0.9 else f"more than {rounds * hands} hands"
            print(f"  {format_}: {needed} ({', '.join(shares)})", flush=True)


def _less(margins: Sequence[float], luck: Sequence[float]) -> list[float]:
    return [margin - mean for margin, mean in zip(margins, luck, strict=True)]


if __name__ == "__main__":
    main()
