"""What a rated match does to its players' ratings."""

from collections.abc import Collection, Mapping, Sequence

from deste.games import GAMES
from deste.room.results.finish import FinishedMatch
from deste.room.results.rating_model import START, rate
from deste.store import players, results
from deste.store.database import Connection
from deste.store.results import POINTS_A_MU, Rating, shown_rating
from deste.tables.state import Table

POOLS = tuple(pool for game in GAMES.values() for pool in game.pools)

#: A rating is provisional until it has this many matches, against this many opponents.
SETTLED_MATCHES, SETTLED_OPPONENTS = 10, 3
#: A forfeit earns from the same opponent once in this time, in all pools together.
FORFEIT_MS = 24 * 3600_000


def rate_match(conn: Connection, finished: FinishedMatch, mars_weight: float) -> None:
    table, outcome = finished
    if not table.setup.rated:
        return
    ids, pool, weight = table.players, pool_of(table), mars_weight if outcome["mars"] else 1
    present, owners = players.hold(conn, ids), players.owners(conn, ids)
    before = dict.fromkeys(ids, START) | results.ratings_in(conn, pool, ids)
    sides = [[ids[seat] for seat in side] for side in table.lineup.rules.sides]
    places = dict(zip(ids, outcome["places"], strict=True))
    leavers = {ids[seat] for seat in outcome["forfeits"]}
    outcome["mars_weight"], outcome["ratings"] = mars_weight if outcome["mars"] else None, []
    for player in ids:
        beaten_leavers = {leaver for leaver in leavers if places[leaver] > places[player]}
        forfeiters = {owners[leaver] for leaver in beaten_leavers}
        again = results.forfeited_since(conn, player, forfeiters, table.at - FORFEIT_MS)
        left_out = {
            "repeated_forfeit": {leaver for leaver in beaten_leavers if owners[leaver] in again},
            "same_owner": {
                one for side in sides if player not in side for one in side if owners[one] == owners[player]
            },
        }
        counted = [side for side in sides if all(some.isdisjoint(side) for some in left_out.values())]
        after = _rating_after(player, counted, before, places, leavers, weight)
        change = {"before": shown_rating(before[player].mu), "after": shown_rating(after.mu)}
        outcome["ratings"].append(change | {why: True for why, some in left_out.items() if some})
        if player in present:
            results.add_meetings(conn, player, pool, opponents_of(table, player, owners), 1)
            results.note_forfeits(conn, player, pool, forfeiters - again, table.at)
            save(conn, player, pool, after._replace(matches=after.matches + 1))


def _rating_after(
    player: str,
    sides: Sequence[Sequence[str]],
    before: Mapping[str, Rating],
    places: Mapping[str, int],
    leavers: Collection[str],
    weight: float,
) -> Rating:
    rated = [[before[one] for one in side] for side in sides]
    if len(sides) > 1:
        rated = rate(rated, [places[side[0]] for side in sides], weight)
    own, ratings = next((side, ratings) for side, ratings in zip(sides, rated, strict=True) if player in side)
    after = ratings[own.index(player)]
    # Leaving costs at least a point, however much of an outsider they were. The last to leave has won by then.
    if places[player] > 1 and any(one in leavers for one in own):
        return after._replace(mu=min(after.mu, before[player].mu - 1 / POINTS_A_MU))
    return after


def save(conn: Connection, player: str, pool: str, rating: Rating) -> None:
    settled = rating.matches >= SETTLED_MATCHES and results.has_met(conn, player, pool, SETTLED_OPPONENTS)
    results.save_rating(conn, player, pool, rating._replace(provisional=not settled))


def pool_of(table: Table) -> str:
    assert table.lineup.rules.pool
    return table.lineup.rules.pool


def opponents_of(table: Table, player: str, owners: Mapping[str, str]) -> list[str]:
    """A person and all their bot accounts are one opponent, and none to each other."""
    ids = table.players
    others = (ids[seat] for side in table.lineup.rules.sides if ids.index(player) not in side for seat in side)
    return sorted({owners[other] for other in others} - {owners[player]})
