"""The end of a match: its outcome, and telling the features that follow matches."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from deste.games.base import Json
from deste.store import results
from deste.store.database import Connection
from deste.tables.state import Table


class FinishedMatch(NamedTuple):
    table: Table
    #: What is stored and shown as the result. It is saved after the followers have heard, so they may add to it.
    outcome: Json


#: Called exactly once for each match, inside the transaction that ends it, and on PostgreSQL on another thread.
Follower = Callable[[Connection, FinishedMatch], object]


def finish(conn: Connection, table: Table, followers: Sequence[Follower]) -> Json:
    assert table.match
    result, sides = table.match.result, table.lineup.rules.sides
    assert result
    forfeited = [min(filter(None, (table.seats[seat].forfeited for seat in side)), default=0) for side in sides]
    ranks = places([result.scores[side[0]] for side in sides], forfeited, table.setup.game.lowest_wins)
    place_of = {seat: rank for side, rank in zip(sides, ranks, strict=True) for seat in side}
    outcome = result._asdict() | {
        "places": [place_of[seat] for seat in range(len(table.seats))],
        "forfeits": [number for number, seat in enumerate(table.seats) if seat.forfeited],
        "mars_weight": None,
        "ratings": None,
        "finished_at": table.at,
    }
    # Someone who wins because the leader left has no mars, and neither has the leaver.
    outcome["mars"] = result.mars and all(place_of[seat] == 1 for seat in result.winners)
    results.begin(conn)
    for follower in followers:
        follower(conn, FinishedMatch(table, outcome))
    return outcome


def places(scores: Sequence[int], forfeited: Sequence[int], lowest_wins: bool) -> list[int]:
    """One place a side, from 1, which equals share. `forfeited` is when a side did, or 0.

    The first to go ranks last even if the others go too. Otherwise leaving would be free whenever they did.
    """
    keys = [(when > 0, -when, score if lowest_wins else -score) for score, when in zip(scores, forfeited, strict=True)]
    return [1 + sum(other < key for other in keys) for key in keys]
