"""The running totals that a profile shows."""

from deste.room.results.finish import FinishedMatch
from deste.store import results
from deste.store.database import Connection


def count_match(conn: Connection, finished: FinishedMatch) -> None:
    table, places = finished.table, finished.outcome["places"]
    assert table.match
    counts = {}
    for seat, place, feats in zip(table.seats, places, table.match.feats, strict=True):
        won = place == 1 and max(places) > 1
        mars = won and finished.outcome["mars"]
        if seat.player:
            totals = {
                "wins": int(won),
                "marses": int(mars),
                "abandoned": int(seat.forfeited > 0),
            }
            counts[seat.player] = {"matches": 1, **totals, **feats}
    results.add_stats(conn, table.setup.game.name, counts)
