"""Reporting a player to the staff."""

from deste.room.accounts import standing
from deste.room.chat.chat import HISTORY
from deste.room.context import Context
from deste.room.text import checked_line
from deste.runtime import limits
from deste.store import moderation
from deste.store.database import Connection
from deste.store.players import Player

MAX_REASON = 500


async def report(context: Context, reporter: Player, player: Player, table_id: str | None, reason: str) -> None:
    """What they said at that table is kept with the report, since chat itself is not kept for long."""
    reason = checked_line("reason", reason, MAX_REASON)
    context.limits.spend(limits.REPORTS, reporter.id)

    def add(conn: Connection) -> None:
        standing.still_here(conn, reporter.id)
        said = moderation.chat_by(conn, player.id, table_id)[-HISTORY:] if table_id else []
        who = {"reporter_id": reporter.id, "player_id": player.id, "table_id": table_id}
        chat = [line["text"] or line["phrase"] for line in said]
        moderation.add_report(conn, who | {"at": context.heartbeat.now(), "reason": reason, "chat": chat})

    await context.database.write(add)
