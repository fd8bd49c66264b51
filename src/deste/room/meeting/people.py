"""Who is here, whom a player follows, and their record against someone."""

from collections import Counter

from deste.errors import Refusal
from deste.games import game_named
from deste.games.base import Json
from deste.room.accounts import standing
from deste.room.accounts.errors import not_yourself
from deste.room.context import Context
from deste.runtime import limits
from deste.store import challenges, players, visits
from deste.store.database import Connection
from deste.store.players import Player

LISTED = 50
MOST_FOLLOWED = 200
#: A record against someone counts this many of the latest matches.
RECORD_MATCHES = 500


async def who_is_here(context: Context, viewer: Player | None) -> Json:
    """The others: first those whom the viewer follows, then the latest to arrive."""
    server_ids, me = context.heartbeat.live_servers, viewer.id if viewer else ""

    def find(conn: Connection) -> Json:
        followed, left_out = set(visits.followed_by(conn, me)), players.kept_apart_from(conn, me) | {me}
        known_here = visits.here_among(conn, server_ids, [*followed | left_out])
        ids = dict.fromkeys([*sorted(known_here), *visits.latest_here(conn, server_ids, 2 * LISTED)])
        shown = [player_id for player_id in ids if player_id not in left_out][:LISTED]
        people = players.people(conn, shown)
        return {
            "count": visits.count_here(conn, server_ids) - len(known_here & left_out),
            "players": [people[each].to_dict() | {"followed": each in followed} for each in shown if each in people],
        }

    return await context.database.read(find)


async def followed(context: Context, player: Player) -> list[Json]:
    """Those who are here first, and then by name."""
    server_ids = context.heartbeat.live_servers

    def find(conn: Connection) -> list[Json]:
        ids = visits.followed_by(conn, player.id)
        here = visits.here_among(conn, server_ids, ids) - players.kept_apart_from(conn, player.id)
        people = [person for person in players.people(conn, ids).values() if person.name]
        return [person.to_dict() | {"followed": True, "here": person.id in here} for person in people]

    return sorted(await context.database.read(find), key=lambda each: (not each["here"], each["name"].casefold()))


async def follow(context: Context, player: Player, other: Player) -> None:
    if other.id == player.id:
        raise not_yourself()
    context.limits.spend(limits.FOLLOWS, player.id)

    def add(conn: Connection) -> None:
        standing.still_here(conn, player.id)
        if len({*visits.followed_by(conn, player.id), other.id}) > MOST_FOLLOWED:
            raise Refusal("too_many_follows", "You can follow {most} players at most.", most=MOST_FOLLOWED)
        visits.set_follow(conn, player.id, other.id, True)

    await context.database.write(add)


async def unfollow(context: Context, player: Player, other: Player) -> None:
    context.limits.spend(limits.FOLLOWS, player.id)
    await context.database.write(visits.set_follow, player.id, other.id, False)


async def set_hidden(context: Context, player: Player, hidden: bool) -> None:
    context.limits.spend(limits.FOLLOWS, player.id)

    def change(conn: Connection) -> None:
        players.change(conn, standing.locked(conn, player.id).id)
        visits.set_hidden(conn, player.id, hidden, context.heartbeat.now())

    await context.database.write(change)
    context.heartbeat.player_changed(player.id)


async def relation(context: Context, viewer: Player | None, other_id: str) -> Json:
    """What someone's profile shows to this viewer in particular."""
    server_ids, me = context.heartbeat.live_servers, viewer.id if viewer else ""

    def find(conn: Connection) -> Json:
        here = visits.here_among(conn, server_ids, [other_id]) - players.kept_apart_from(conn, me)
        record = _record(conn, me, other_id) if me not in ("", other_id) else {}
        return {"here": bool(here), "followed": other_id in visits.followed_by(conn, me), "record": record}

    return await context.database.read(find)


def _record(conn: Connection, player_id: str, other_id: str) -> Json:
    """By game. At a table of more than two, to finish ahead of someone is a win against them."""
    counts: dict[str, Counter[str]] = {}
    for game, summary, outcome, mine, theirs in challenges.shared_matches(conn, player_id, other_id, RECORD_MATCHES):
        lead = outcome["places"][theirs] - outcome["places"][mine]
        if lead:
            result = "wins" if lead > 0 else "losses"
        else:
            sides = game_named(game).parse_rules(summary["rules"]).sides
            result = "together" if any(mine in side and theirs in side for side in sides) else "draws"
        counts.setdefault(game, Counter())[result] += not outcome.get("void")
    return {
        game: {key: count[key] for key in ("wins", "losses", "draws", "together")} for game, count in counts.items()
    }
