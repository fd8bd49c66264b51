"""What pairing knows of the teams in a round. Each is a number: its position in the standings, from 0."""

from collections.abc import Mapping, Sequence
from itertools import permutations

#: A round's tables. Each lists its sides in order of seat: a team, or `None` for bots.
Seating = list[list[str | None]]

#: Costs are whole numbers, and one repeated meeting outweighs any difference in standing.
REPEAT_COST = 10**14
_POINTS_COST = 10**4
#: A Swiss round's points are multiples of a twelfth.
_STEPS_A_POINT = 12


class Field:
    def __init__(self, points: Mapping[str, float], past: Sequence[Seating]) -> None:
        """`points` has this round's teams, best first."""
        self.size = len(points)
        self._steps = [round(total * _STEPS_A_POINT) for total in points.values()]
        self.meetings = [[0] * self.size for _ in points]
        self.rounds_with_bots = [0] * self.size
        #: The side that each sat on, round by round.
        self.sides_held: list[list[int]] = [[] for _ in points]
        #: For each, a bit for every team that has held the same cards in some round, and for every one that it met.
        self.compared = [0] * self.size
        self.met = [0] * self.size
        numbers: dict[str | None, int] = {team: number for number, team in enumerate(points)}
        for seating in past:
            self._add_round(seating, numbers)

    def cost(self, one: int, other: int) -> int:
        """Of seating two together."""
        apart = _POINTS_COST * (self._steps[one] - self._steps[other]) ** 2 + abs(one - other)
        return REPEAT_COST * self.meetings[one][other] ** 2 + apart

    def next_for_bots(self, count: int) -> list[int]:
        """Those who have had bots least, and among them the lowest in the standings."""
        return sorted(range(self.size), key=lambda team: (self.rounds_with_bots[team], -team))[:count]

    def _add_round(self, seating: Seating, numbers: Mapping[str | None, int]) -> None:
        for table in seating:
            present = [numbers[team] for team in table if team in numbers]
            for one, other in permutations(present, 2):
                self.meetings[one][other] += 1
                self.met[one] |= 1 << other
            for team in present:
                self.rounds_with_bots[team] += None in table
        for side, column in enumerate(zip(*seating, strict=True)):
            holders = [numbers[team] for team in column if team in numbers]
            bits = sum(1 << team for team in holders)
            for team in holders:
                self.sides_held[team].append(side)
                self.compared[team] |= bits
