"""The running totals that a profile shows."""

from deste.room.results.finish import FinishedMatch
from deste.store import players, results
from deste.store.database import Connection


def count_match(conn: Connection, finished: FinishedMatch, times: int = 1) -> None:
    table, outcome = finished
    assert table.match
    present, counts = players.hold(conn, table.players), {}
    for number, (seat, feats) in enumerate(zip(table.seats, table.match.feats, strict=True)):
        won = outcome["places"][number] == 1 and max(outcome["places"]) > 1
        mars = won and outcome["mars"] and number in outcome["winners"]
        if seat.player in present:
            totals: dict[str, int] = {"matches": 1, "wins": won, "marses": mars, "abandoned": seat.forfeited > 0}
            # A profile that counted the jacks dealt from a shared deck would tell those who have yet to play it.
            totals |= {} if table.shares_decks else feats
            counts[seat.player] = {name: count * times for name, count in totals.items()}
    results.add_stats(conn, table.setup.game.name, counts)
