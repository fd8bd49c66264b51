"""Who may be given a seat. It is asked in the transaction that seats them, so no ban or deletion can slip past."""

from collections.abc import Sequence

from deste.errors import Refusal
from deste.room.accounts import standing
from deste.store import players
from deste.store.database import Connection


def check_may_join(conn: Connection, player_id: str, present: Sequence[str]) -> None:
    """Someone may choose to join a player whom they have blocked, but not one who has blocked them."""
    standing.still_here(conn, player_id)
    if players.is_blocked_by_any(conn, player_id, present):
        raise Refusal("blocked", "You cannot sit at this table.")


def seatable(conn: Connection, asker: str, others: Sequence[str], *, guests: bool) -> list[str]:
    """The asker, and those of the others whom the room may seat with them unasked."""
    standing.still_here(conn, asker)
    found, blocks = players.hold(conn, others), players.blocks_among(conn, [asker, *others])
    group = [asker]
    for player in (found[other] for other in others if other in found and other != asker):
        apart = any(frozenset((player.id, member)) in blocks for member in group)
        if not (apart or player.banned or (player.guest and not guests)):
            group.append(player.id)
    return group
