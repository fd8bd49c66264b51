"""Who meets whom where a table has three or four sides. No matching solves that, so teams are swapped by a search."""

from itertools import combinations
from random import Random

from deste.room.events.field import REPEAT_COST, Field

_STEPS = 1500
#: A team is tried in the place of so many of its neighbours in the standings, and of so many others.
_NEAR, _FAR = 24, 12
#: A team that was just swapped sits out up to this many steps, or the search would undo them at once.
_REST = 3
_PASSES = 3


def group(field: Field, sides: int, chance: Random) -> list[list[int]]:
    """Full tables, and one that bots fill up if teams are left over."""
    return _Search(field, sides, chance).run()


class _Search:
    def __init__(self, field: Field, sides: int, chance: Random) -> None:
        self._field, self._chance = field, chance
        with_bots = field.next_for_bots(field.size % sides)
        others = [team for team in range(field.size) if team not in with_bots]
        tables = [others[start : start + sides] for start in range(0, len(others), sides)]
        self._costs = [[field.cost(one, other) for other in range(field.size)] for one in range(field.size)]
        self._use([*tables, with_bots] if with_bots else tables)

    def run(self) -> list[list[int]]:
        if len(self._tables) > 1:
            self._remove_repeats()
            for _ in range(_PASSES):
                self._improve()
        return self._tables

    def _use(self, tables: list[list[int]]) -> None:
        self._tables = tables
        self._table_of = {team: table for table in tables for team in table}

    def _remove_repeats(self) -> None:
        """A team that meets someone again takes its best swap, even a bad one. The best seating on the way is kept."""
        total = least = 0
        best = [table.copy() for table in self._tables]
        repeating = {team for table in self._tables for team in self._repeating(table)}
        rests_until = [0] * self._field.size
        for step in range(_STEPS):
            if not repeating:
                break
            team = self._chance.choice(sorted(repeating))
            swaps = [swap for swap in self._swaps(team) if rests_until[swap[1]] <= step]
            if not swaps:
                continue
            change, other = min(swaps)
            self._swap(team, other)
            for moved in (team, other):
                rests_until[moved] = step + 1 + self._chance.randint(1, _REST)
                repeating = repeating.difference(self._table_of[moved]) | self._repeating(self._table_of[moved])
            total += change
            if total < least:
                least, best = total, [table.copy() for table in self._tables]
        self._use(best)

    def _improve(self) -> None:
        for team in range(self._field.size):
            change, other = min(self._swaps(team), default=(0, team))
            if change < 0:
                self._swap(team, other)

    def _repeating(self, table: list[int]) -> set[int]:
        return {team for two in combinations(table, 2) if self._costs[two[0]][two[1]] >= REPEAT_COST for team in two}

    def _swaps(self, team: int) -> list[tuple[int, int]]:
        """Others whose place it may take, each after what that would add to the cost."""
        size, costs, turns = self._field.size, self._costs, self._field.rounds_with_bots
        start = max(min(team - _NEAR // 2, size - _NEAR), 0)
        table, swaps = self._table_of[team], []
        for other in {*range(size)[start : start + _NEAR], *self._chance.choices(range(size), k=_FAR)}:
            theirs = self._table_of[other]
            if theirs is table or (len(theirs) != len(table) and turns[team] != turns[other]):
                continue
            ours, others = costs[team], costs[other]
            change = sum([others[mate] - ours[mate] for mate in table if mate != team])
            swaps.append((change + sum([ours[mate] - others[mate] for mate in theirs if mate != other]), other))
        return swaps

    def _swap(self, team: int, other: int) -> None:
        table, theirs = self._table_of[team], self._table_of[other]
        table[table.index(team)], theirs[theirs.index(other)] = other, team
        self._table_of[team], self._table_of[other] = theirs, table
