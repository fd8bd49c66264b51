"""Reading the log of what the staff did."""

from deste.games.base import Json
from deste.store import moderation, players
from deste.store.database import Connection

PAGE = 50


def page(conn: Connection, before: int | None) -> Json:
    entries = with_people(conn, moderation.audit_page(conn, before, PAGE + 1))
    return {"entries": entries[:PAGE], "next": entries[PAGE - 1]["id"] if len(entries) > PAGE else None}


def with_people(conn: Connection, rows: list[Json]) -> list[Json]:
    """Put each person in place of their id."""
    roles = ("admin", "reporter", "player")
    people = players.people(conn, (row.get(f"{role}_id") for row in rows for role in roles))
    for row in rows:
        for role in roles:
            if f"{role}_id" in row:
                player_id = row.pop(f"{role}_id")
                row[role] = player_id and people[player_id].to_dict()
    return rows
