"""Chat at a table."""

from deste.encoding import encode
from deste.errors import InvalidInput, Refusal
from deste.games.base import Json
from deste.live.notices import CHAT
from deste.live.table import LiveTable
from deste.live.watchers import Watcher
from deste.room.accounts import standing
from deste.room.accounts.errors import muted
from deste.room.context import Context
from deste.room.text import checked_line
from deste.runtime import limits
from deste.store import moderation, players
from deste.store.batch import Batcher
from deste.store.database import Connection
from deste.store.players import Player
from deste.tables.state import Table

#: Each reader's page shows these in its own language.
PHRASES = ("hello", "good_luck", "well_played", "thanks", "oops", "your_turn", "good_game", "one_more")
MAX_LINE = 200
HISTORY = 50


def may_type(player: Player, table: Table) -> bool:
    arranged = table.setup.arranged
    return not player.muted and not (player.guest and (arranged.public if arranged else table.setup.listed))


class Chat:
    def __init__(self, context: Context) -> None:
        self._context = context
        context.notices.handlers[CHAT] = self._heard
        #: A table's latest lines.
        self.history: Batcher[str, list[Json]] = Batcher(lambda ids: context.database.look_up(_latest, ids), most=128)

    async def say(self, live: LiveTable, player: Player, text: str | None, phrase: str | None) -> None:
        table = live.table
        if player.muted:
            raise muted(player)
        if text is None:
            if phrase not in PHRASES:
                raise InvalidInput(
                    "unknown_phrase", "Send text, or a phrase from: {choices}.", choices=", ".join(PHRASES)
                )
        elif may_type(player, table):
            text, phrase = checked_line("text", text, MAX_LINE), None
        else:
            raise Refusal("phrases_only", "At a listed table guests can send quick phrases only. Sign up to type.")
        self._context.limits.spend(limits.CHAT, player.id)
        line = {"table_id": table.setup.id, "player_id": player.id, "at": self._context.heartbeat.now()}
        said = {"spectator": table.seat_of(player.id) is None, "text": text, "phrase": phrase}

        def add(conn: Connection) -> None:
            standing.still_here(conn, player.id)
            moderation.add_chat(conn, line | said)

        await self._context.database.write(add)
        self._context.notices.tell_holders(CHAT, live)
        await self.deliver(live)

    async def deliver(self, live: LiveTable) -> None:
        """Send the lines that the sockets here have not had."""
        if live.watchers.social:
            lines = await self.history(live.id)
            fresh = [line for line in lines if line["id"] not in live.chat_shown]
            live.chat_shown = frozenset(sorted(live.chat_shown.union(line["id"] for line in lines))[-2 * HISTORY :])
            for watcher in list(live.watchers.social):
                send_lines(watcher, live.table, fresh)

    def _heard(self, table_id: str) -> None:
        if live := self._context.registry.held.get(table_id):
            self._context.tasks.spawn(self.deliver(live))


def _latest(conn: Connection, table_ids: list[str]) -> list[list[Json]]:
    said = moderation.latest_chat(conn, table_ids, HISTORY)
    people = players.people(conn, (row["player_id"] for rows in said.values() for row in rows))
    lines = {
        table_id: [
            {key: row[key] for key in ("id", "at", "text", "phrase") if row[key] is not None}
            | {"spectator": bool(row["spectator"]), "player": people[row["player_id"]].to_dict()}
            for row in rows
        ]
        for table_id, rows in said.items()
    }
    return [lines.get(table_id, []) for table_id in table_ids]


def send_lines(watcher: Watcher, table: Table, lines: list[Json]) -> None:
    playing = table.under_way and table.seat_of(watcher.player_id) is not None
    shown = [
        line for line in lines if not (playing and line["spectator"]) and line["player"]["id"] not in watcher.blocked
    ]
    if shown:
        watcher.send(encode({"type": "chat", "lines": shown}))
