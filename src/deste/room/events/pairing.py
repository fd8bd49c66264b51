"""Who meets whom where a table has two sides: a perfect matching of least cost."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from deste.room.events.field import REPEAT_COST, Field

Pair = tuple[int, int]

#: A large field is paired in blocks of at least this many neighbours, since the matching holds the interpreter while
#: it runs. With at most 19 past opponents each, such a block can always be paired without a repeat (Dirac's theorem).
_BLOCK = 40
_OTHER_PAIRINGS, _TRIES_AHEAD = 20, 4


def pair(field: Field, rounds_after: int, chance: Random) -> list[list[int]]:
    """Tables of two teams. With an odd number, one is alone and gets bots."""
    if field.size >= 2 * _BLOCK:
        return _pair_in_blocks(field)
    costs = _costs(field, range(field.size))
    bots, unmet = field.size, {edge for edge, cost in costs.items() if cost < REPEAT_COST}
    if field.size % 2:
        fewest = min(field.rounds_with_bots)
        for team, count in enumerate(field.rounds_with_bots):
            if count == fewest:
                costs[team, bots] = field.cost(team, field.size - 1) % REPEAT_COST
            if not count:
                unmet.add((team, bots))
    pairs = _with_room_for_later(costs, unmet, rounds_after, chance)
    return [[team for team in edge if team != bots] for edge in pairs]


def _pair_in_blocks(field: Field) -> list[list[int]]:
    alone = field.next_for_bots(field.size % 2)
    teams = [team for team in range(field.size) if team not in alone]
    tables = [alone] if alone else []
    while teams:
        size = _BLOCK if len(teams) >= 2 * _BLOCK else len(teams)
        tables += map(list, _cheapest(_costs(field, teams[:size])))
        del teams[:size]
    return tables


def _costs(field: Field, teams: Sequence[int]) -> dict[Pair, int]:
    return {edge: field.cost(*edge) for edge in combinations(teams, 2)}


def _with_room_for_later(costs: Mapping[Pair, int], unmet: set[Pair], rounds_after: int, chance: Random) -> set[Pair]:
    """The cheapest pairing, unless it would force a repeat in a later round and another is found that does not."""
    best = _cheapest(costs)
    if not best <= unmet or not len(best) * (rounds_after + 1) <= len(unmet):
        return best
    pairs = best
    for _ in range(_OTHER_PAIRINGS):
        if pairs <= unmet and any(_lasts(unmet - pairs, len(best), rounds_after, chance) for _ in range(_TRIES_AHEAD)):
            return pairs
        # Dearer than any difference in standing, and cheaper than a repeat.
        avoided = chance.choice(sorted(pairs))
        costs = {**costs, avoided: costs[avoided] + REPEAT_COST // 1000}
        pairs = _cheapest(costs)
    return best


def _lasts(unmet: set[Pair], tables: int, rounds: int, chance: Random) -> bool:
    """Whether so many rounds, paired at random, all do without a repeat."""
    for _ in range(rounds):
        pairs = _cheapest({edge: chance.randrange(100) for edge in sorted(unmet)})
        if len(pairs) < tables:
            return False
        unmet = unmet - pairs
    return True


def _cheapest(costs: Mapping[Pair, int]) -> set[Pair]:
    """As many pairs as can be made, at the least cost."""
    import rustworkx  # Slow to load, and most rooms never need it.

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    most = max(costs.values(), default=0) + 1
    graph.extend_from_weighted_edge_list([(one, other, most - cost) for (one, other), cost in costs.items()])
    return {(min(edge), max(edge)) for edge in rustworkx.max_weight_matching(graph, True, weight_fn=int)}
