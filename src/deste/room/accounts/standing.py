"""Whether someone may be in the room, and act in it.

A request's player was read before its transaction began, and may have been banned or deleted since. So a write on
someone's behalf asks again in its own transaction, and whichever of the two commits later sees the other.
"""

from deste.errors import Refusal
from deste.room.accounts.errors import banned, members_only, signed_out
from deste.room.settings import Settings
from deste.store import players
from deste.store.database import Connection
from deste.store.players import Player


def in_good_standing(player: Player | None) -> Player:
    if player is None:
        raise signed_out()
    if player.banned:
        raise banned(player)
    return player


def still_here(conn: Connection, player_id: str) -> Player:
    """For a write that only refers to the player."""
    return in_good_standing(players.hold(conn, [player_id]).get(player_id))


def locked(conn: Connection, player_id: str) -> Player:
    """For a write that changes the player."""
    return in_good_standing(players.lock(conn, player_id))


def refusal_to_enter(settings: Settings, player: Player | None) -> Refusal | None:
    """A members-only room shows nothing to anyone else. Every request and every socket is put to this."""
    if not settings.members_only:
        return None
    if player and player.banned:
        return banned(player)
    return members_only() if player is None or player.guest else None
