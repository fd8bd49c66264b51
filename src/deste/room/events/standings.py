"""An event's standings with their names, for its page and its spreadsheet."""

from collections.abc import Mapping, Sequence

from deste.games.base import Json
from deste.room.events.tally import Tally
from deste.store import event_entrants, players
from deste.store.database import Connection
from deste.store.events import Event
from deste.store.players import Person


def of_teams(tally: Tally, people: Mapping[str, Person]) -> list[Json]:
    members: dict[str, list[Json]] = {}
    for entrant in tally.entrants:
        members.setdefault(entrant.team, []).append(people[entrant.player_id].to_dict() | {"state": entrant.state})
    return [
        _row(place, members[team], points, rounds, tiebreak)
        for place, team, points, tiebreak, rounds in tally.standings
    ]


def of_solo(conn: Connection, event: Event, skip: int, limit: int) -> list[Json]:
    """So many rows after the first `skip`."""
    ranked = event_entrants.ranked(conn, event.id, skip, limit)
    people = players.people(conn, (player_id for player_id, _ in ranked))
    rows: list[Json] = []
    for number, (player_id, points) in enumerate(ranked, skip + 1):
        if not rows:
            place = solo_place(conn, event, points)
        elif points != rows[-1]["points"]:
            place = number
        rows.append(_row(place, [people[player_id].to_dict() | {"state": "in"}], points, [points]))
    return rows


def solo_place(conn: Connection, event: Event, points: float) -> int:
    return 1 + event_entrants.count_ranked(conn, event.id, above=points)


def _row(
    place: int, members: list[Json], points: float, rounds: Sequence[float | None], tiebreak: float | None = None
) -> Json:
    """A deleted player has no name, and their results stay."""
    name = " & ".join(member["name"] for member in members if member["name"]) or None
    return {"place": place, "name": name, "points": points, "tiebreak": tiebreak, "rounds": rounds, "players": members}
