"""A round's seating: who shares a table, and who takes which side of it."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from random import Random

from deste.room.events.field import Field, Seating
from deste.room.events.grouping import group
from deste.room.events.pairing import pair

#: What an order of sides is worth for each new comparison, and on top of that if the two have not met either.
#: Both outweigh any wish to change sides.
_NEW_COMPARISON, _WITH_A_STRANGER = 10_000, 100
_PASSES = 3
#: A small round is tried from several starts, up to about this many tables in all.
_TABLES_TRIED = 60

_Table = Sequence[int | None]


def seat_round(
    points: Mapping[str, float], past: Sequence[Seating], sides: int, rounds_after: int, *, swiss: bool, chance: Random
) -> Seating:
    """`points` has this round's teams. The tables come best first, and the one with bots last."""
    teams = chance.sample(list(points), len(points))
    if swiss:
        teams.sort(key=points.__getitem__, reverse=True)
    field = Field({team: points[team] if swiss else 0 for team in teams}, past)
    groups = pair(field, rounds_after, chance) if sides == 2 else group(field, sides, chance)
    groups.sort(key=lambda members: (-len(members), min(members)))
    tables: list[_Table] = [[*members, *[None] * (sides - len(members))] for members in groups]
    if not swiss and len(tables) == 1:
        tables.append([None] * sides)
    tries = [_choose_sides(field, tables, not swiss, chance) for _ in range(1 + _TABLES_TRIED // len(tables))]
    return [[None if team is None else teams[team] for team in table] for table in max(tries, key=lambda t: t[0])[1]]


def _choose_sides(field: Field, tables: list[_Table], compare: bool, chance: Random) -> tuple[int, list[_Table]]:
    """Each table in turn takes the order that suits the others' orders best. Also gives the worth of the whole."""
    tables = [chance.sample(table, len(table)) for table in tables]
    sides = range(len(tables[0]))
    holders = [sum(_bit(table[side]) for table in tables) for side in sides]

    def worth(team: int | None, side: int) -> int:
        if team is None:
            return 0
        held = field.sides_held[team]
        new = holders[side] & ~field.compared[team] & ~_bit(team) if compare else 0
        gain = _NEW_COMPARISON * new.bit_count() + _WITH_A_STRANGER * (new & ~field.met[team]).bit_count()
        return gain - 2 * held.count(side) - (held[-1:] == [side])

    for number in list(range(len(tables))) * _PASSES:
        old = tables[number]
        holders = [bits & ~_bit(team) for bits, team in zip(holders, old, strict=True)]
        worths = {team: [worth(team, side) for side in sides] for team in old}
        tables[number] = max(permutations(old), key=lambda order: sum(worths[order[side]][side] for side in sides))
        holders = [bits | _bit(team) for bits, team in zip(holders, tables[number], strict=True)]
    return sum(worth(table[side], side) for table in tables for side in sides), tables


def _bit(team: int | None) -> int:
    return 0 if team is None else 1 << team
