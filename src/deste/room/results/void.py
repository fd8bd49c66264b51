"""Undoing a finished rated match."""

from deste.errors import Refusal
from deste.room.results import ratings
from deste.room.results.counts import count_match
from deste.room.results.finish import FinishedMatch
from deste.store import players, results, tables
from deste.store.database import Connection
from deste.store.results import POINTS_A_MU
from deste.tables.decide import check_over
from deste.tables.state import Table


def void_match(conn: Connection, table: Table) -> None:
    """Give back the points that it moved, and stop counting it. Later matches stay as they were rated."""
    check_over(table)
    results.begin(conn)
    outcome = tables.outcomes(conn, [table.setup.id])[table.setup.id]
    if not outcome["ratings"]:
        raise Refusal("nothing_to_void", "This match was not rated, or is void already.")
    ids, pool, owners = table.players, ratings.pool_of(table), players.owners(conn, table.players)
    present = [player for player in sorted(ids) if players.lock(conn, player)]
    for player, now in results.ratings_in(conn, pool, present).items():
        change = outcome["ratings"][ids.index(player)]
        mu = now.mu - (change["after"] - change["before"]) / POINTS_A_MU
        results.add_meetings(conn, player, pool, ratings.opponents_of(table, player, owners), -1)
        ratings.save(conn, player, pool, now._replace(mu=mu, matches=now.matches - 1))
        # So that every server reads the table's result again.
        players.change(conn, player)
    count_match(conn, FinishedMatch(table, outcome), times=-1)
    results.save_void(conn, table.setup.id, outcome | {"ratings": None, "mars_weight": None, "void": True})
