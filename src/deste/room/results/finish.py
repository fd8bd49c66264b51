"""What a log entry changes outside the log: the index of tables and, at the end of a match, results and ratings."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from deste.games.base import Json, Rules
from deste.room.results import ratings
from deste.store import results, tables
from deste.store.database import Connection
from deste.store.players import Person
from deste.tables.state import Seat, Table

#: A table leaves the lobby when none of its people has been there for this long.
LOBBY_MS = 10 * 60_000

Effect = Callable[[Connection], object]


def effect(old: Table | None, new: Table, server_id: str, mars_weight: float) -> Effect | None:
    """`None` if the entry leaves lists as they are."""
    if old and old.status == new.status and _seats(old) == _seats(new):
        return None
    return partial(_save, old=old, table=new, server_id=server_id, mars_weight=mars_weight)


def stored_seat(seat: Seat) -> Json:
    if seat.player:
        return {"kind": "person", "id": seat.player, "left": seat.left}
    return {"kind": "bot", "level": seat.level, "replaced": seat.left} if seat.level else {"kind": "open"}


def named_seat(seat: Json, people: Mapping[str, Person], pool: str | None) -> Json:
    """A stored seat, with its person's name and rating as they are now."""
    if "id" not in seat:
        return seat
    person = people[seat["id"]]
    rating = ratings.shown(person.mus.get(pool, ratings.START.mu)) if pool and not person.guest else None
    return {**seat, "name": person.name, "guest": person.guest, "rating": rating}


def options(table: Table) -> Json:
    setup, (rules, pool) = table.setup, _describe_rules(table.lineup.rules)
    return {"rules": rules, "pool": pool, "rated": setup.rated, "turn_seconds": setup.turn_seconds, "pace": setup.pace}


@lru_cache(256, typed=True)
def _describe_rules(rules: Rules) -> tuple[Json, str | None]:
    """Most tables have one of a few sets of rules."""
    return rules.to_dict(), rules.pool


def row_of(table: Table) -> tables.TableRow:
    setup = table.setup
    summary = options(table) | {"seats": _seats(table)}
    deserted = table.status == "waiting" and table.lineup.host is None
    active_at = table.at - LOBBY_MS * deserted
    return tables.TableRow(setup.id, setup.game.name, table.status, setup.listed, summary, setup.created_at, active_at)


def listing(row: tables.TableRow, people: Mapping[str, Person]) -> Json:
    seats = [named_seat(seat, people, row.summary["pool"]) for seat in row.summary["seats"]]
    basics = {"id": row.id, "game": row.game, "status": row.status, "listed": row.listed, "created_at": row.created_at}
    return {**basics, **row.summary, "seats": seats}


def _seats(table: Table) -> list[Json]:
    return [stored_seat(seat) for seat in table.seats]


def _save(conn: Connection, old: Table | None, table: Table, server_id: str, mars_weight: float) -> None:
    row = row_of(table)._replace(keeper=server_id if table.needs_nobody else None)
    seated = _seat_rows(table)
    if table.status == "over":
        outcome = _finish(conn, table, mars_weight)
        row = row._replace(outcome=outcome)
        seated = [seat._replace(finished_at=table.at) for seat in seated]
        if outcome["ratings"]:
            pool = table.lineup.rules.pool
            seated = [seat._replace(pool=pool, rating=outcome["ratings"][seat.seat]["after"]) for seat in seated]
    tables.save(conn, row, seated, _seat_rows(old) if old else None)


def _seat_rows(table: Table) -> list[tables.SeatRow]:
    seats = () if table.status == "closed" else table.seats
    return [tables.SeatRow(number, seat.player) for number, seat in enumerate(seats) if seat.player]


def _finish(conn: Connection, table: Table, mars_weight: float) -> Json:
    assert table.match
    result, sides, game = table.match.result, table.lineup.rules.sides, table.setup.game
    assert result
    forfeited = [min(filter(None, (table.seats[seat].forfeited for seat in side)), default=0) for side in sides]
    ranks = ratings.places([result.scores[side[0]] for side in sides], forfeited, game.lowest_wins)
    place_of = {seat: rank for side, rank in zip(sides, ranks, strict=True) for seat in side}
    places = [place_of[seat] for seat in range(len(table.seats))]
    # A mars that the clock made for someone who left is not held against them twice.
    mars = result.mars and all(places[seat] == 1 for seat in result.winners)
    weight = mars_weight if mars else 1

    results.begin(conn)
    counts = {}
    for number, seat in enumerate(table.seats):
        won = places[number] == 1 and max(places) > 1
        if seat.player:
            totals = {"matches": 1, "wins": int(won), "marses": int(won and mars), "abandoned": int(seat.forfeited > 0)}
            counts[seat.player] = {**totals, **table.match.feats[number]}
    results.add_stats(conn, game.name, counts)
    return result._asdict() | {
        "places": places,
        "forfeits": [number for number, seat in enumerate(table.seats) if seat.forfeited],
        "mars_weight": weight if mars and table.setup.rated else None,
        "ratings": _rate(conn, table, ranks, weight) if table.setup.rated else None,
        "finished_at": table.at,
    }


def _rate(conn: Connection, table: Table, ranks: list[int], weight: float) -> list[Json]:
    pool, ids = table.lineup.rules.pool, table.players
    assert pool
    sides = [[ids[seat] for seat in side] for side in table.lineup.rules.sides]
    before = results.ratings_for(conn, pool, ids, ratings.START)
    rated = ratings.rate([[before[player] for player in side] for side in sides], ranks, weight)
    after = {
        player: new for side, team in zip(sides, rated, strict=True) for player, new in zip(side, team, strict=True)
    }
    results.save_ratings(conn, pool, after)
    return [{"before": ratings.shown(before[player].mu), "after": ratings.shown(after[player].mu)} for player in ids]
