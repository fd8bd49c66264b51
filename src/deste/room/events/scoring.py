"""Margins, a round's points, and the standings that they add up to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from deste.games import Game
from deste.games.base import Rules

#: Points are rounded, and their sums to fewer places, so that sums which are equal on paper are equal here.
_PLACES, _TOTAL_PLACES = 12, 8


class Played(NamedTuple):
    """A finished table. Both lists have one item a side, and a side of bots has no team."""

    teams: Sequence[str | None]
    margins: Sequence[float]


class Round(NamedTuple):
    tables: Sequence[Played]
    points: dict[str, float]


class Standing(NamedTuple):
    place: int
    team: str
    points: float
    #: The opponents' total points. Only Swiss has it.
    tiebreak: float | None
    #: `None` for a round with no result.
    rounds: list[float | None]


def margins(game: Game, rules: Rules, scores: Sequence[int]) -> list[float]:
    """For each side, its score less the mean of the others', signed so that more is better."""
    own = [-scores[side[0]] if game.lowest_wins else scores[side[0]] for side in rules.sides]
    return [_tidy(score - (sum(own) - score) / (len(own) - 1)) for score in own]


def swiss_points(tables: Iterable[Played]) -> dict[str, float]:
    """The share of the other sides that each team beat, a tie counting half."""
    return {
        team: (sum((margin > other) + (margin == other) / 2 for other in table.margins) - 0.5) / (len(table.teams) - 1)
        for table in tables
        for team, margin in zip(table.teams, table.margins, strict=True)
        if team
    }


def duplicate_points(tables: Sequence[Played]) -> dict[str, float]:
    """Each team's margin less the mean margin of all who held its cards."""
    means = [fmean(column) for column in zip(*(table.margins for table in tables), strict=True)]
    return {
        team: margin - mean
        for table in tables
        for team, margin, mean in zip(table.teams, table.margins, means, strict=True)
        if team
    }


def score_round(tables: Sequence[Played], *, swiss: bool) -> Round:
    points = (swiss_points if swiss else duplicate_points)(tables)
    return Round(tables, {team: _tidy(won) for team, won in points.items()})


def standings(teams: Sequence[str], rounds: Sequence[Round], *, swiss: bool) -> list[Standing]:
    """Best first. Equals share a place, and keep the order of `teams`."""
    by_round = [each.points for each in rounds]
    totals: dict[str | None, float] = defaultdict(float)
    for points in by_round:
        for team, won in points.items():
            totals[team] += won
    opponents = _opponents_totals(rounds if swiss else (), totals)
    keys = {team: (_tidy(totals[team], _TOTAL_PLACES), _tidy(opponents[team], _TOTAL_PLACES)) for team in teams}
    ranked: list[Standing] = []
    for number, team in enumerate(sorted(teams, key=keys.__getitem__, reverse=True), 1):
        place = ranked[-1].place if ranked and keys[ranked[-1].team] == keys[team] else number
        each = [points.get(team) for points in by_round]
        ranked.append(Standing(place, team, keys[team][0], keys[team][1] if swiss else None, each))
    return ranked


def _opponents_totals(rounds: Iterable[Round], totals: dict[str | None, float]) -> dict[str | None, float]:
    opponents: dict[str | None, float] = defaultdict(float)
    for tables, _ in rounds:
        for table in tables:
            together = sum([totals[team] for team in table.teams])
            for team in table.teams:
                opponents[team] += together - totals[team]
    return opponents


def _tidy(points: float, places: int = _PLACES) -> float:
    # Adding zero turns -0.0 into 0.0.
    return round(points, places) + 0.0
