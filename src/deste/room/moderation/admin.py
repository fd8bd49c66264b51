"""What an administrator can do. Each change is logged in the transaction that makes it."""

import secrets

from deste.errors import Refusal
from deste.games.base import Json
from deste.live.notices import SETTINGS
from deste.room.accounts import names
from deste.room.accounts.accounts import Accounts
from deste.room.context import Context
from deste.room.lobby.lobby import Lobby
from deste.room.settings import Settings
from deste.room.text import one_line
from deste.store import moderation, players
from deste.store.database import Connection
from deste.store.players import Player
from deste.tables import commands

PAGE = 50
_REPORTS = 200
_ACTIONS = {("muted", True): "mute", ("muted", False): "unmute", ("banned", True): "ban", ("banned", False): "unban"}


class Administration:
    def __init__(self, context: Context, accounts: Accounts, lobby: Lobby) -> None:
        self._context = context
        self._database = context.database
        self._accounts = accounts
        self._lobby = lobby

    async def change_settings(self, admin: Player, changes: Json) -> Settings:
        def change(conn: Connection) -> Settings:
            old = Settings.from_stored(*moderation.settings(conn, lock=True))
            new = old.changed(changes)
            if not (differences := old.differences(new)):
                return old
            moderation.save_settings(conn, new.revision, new.to_dict())
            moderation.audit(conn, admin.id, "settings", None, differences)
            return new

        settings = await self._database.write(change)
        self._context.settings.use(settings)
        self._context.notices.tell(SETTINGS)
        return settings

    async def close_table(self, admin: Player, table_id: str) -> None:
        """A rated match that is closed is void: it has no result and moves no rating."""
        await self._context.commits.submit(
            await self._context.registry.get(table_id),
            commands.Close("admin"),
            also=lambda conn: moderation.audit(conn, admin.id, "close_table", None, {"table_id": table_id}),
        )

    async def find_players(self, text: str) -> list[Player]:
        text = one_line(text)
        return await self._database.read(players.search, names.name_key(text), text, PAGE)

    async def restrict(self, admin: Player, player_id: str, flags: dict[str, bool]) -> Player:
        """Set `muted` or `banned`. A ban also gives up the player's seats."""
        player = await self._accounts.find(player_id)
        if player.admin and flags.get("banned"):
            raise Refusal("is_admin", "An administrator cannot be banned.")

        def change(conn: Connection) -> None:
            players.change(conn, player.id, **flags)
            for flag, value in flags.items():
                if getattr(player, flag) != value:
                    moderation.audit(conn, admin.id, _ACTIONS[flag, value], player.id, {})

        await self._database.write(change)
        self._context.heartbeat.player_changed(player.id)
        if flags.get("banned"):
            await self._lobby.leave_all(player.id)
        return await self._accounts.find(player_id)

    async def reset_password(self, admin: Player, player_id: str) -> str:
        """A new random password, to hand to its owner. Their sign-ins end."""
        player = await self._accounts.find(player_id)
        if player.guest:
            raise Refusal("no_password", "A guest has no password.")
        password = secrets.token_urlsafe(12)
        stored = await self._accounts.passwords.hash(password)

        def reset(conn: Connection) -> None:
            players.set_password(conn, player.id, stored)
            moderation.audit(conn, admin.id, "reset_password", player.id, {})

        await self._database.write(reset)
        self._context.heartbeat.player_changed(player.id)
        return password

    async def reports(self) -> list[Json]:
        return await self._database.read(lambda conn: _with_people(conn, moderation.latest_reports(conn, _REPORTS)))

    async def resolve_report(self, admin: Player, report_id: int, resolved: bool) -> None:
        def resolve(conn: Connection) -> None:
            reported = moderation.resolve_report(conn, report_id, resolved)
            if reported is None:
                raise Refusal("report_not_found", "There is no such report.")
            action = "resolve_report" if resolved else "reopen_report"
            moderation.audit(conn, admin.id, action, reported, {"report_id": report_id})

        await self._database.write(resolve)

    async def log(self, before: int | None) -> Json:
        entries = await self._database.read(
            lambda conn: _with_people(conn, moderation.audit_page(conn, before, PAGE + 1))
        )
        return {"entries": entries[:PAGE], "next": entries[PAGE - 1]["id"] if len(entries) > PAGE else None}


def _with_people(conn: Connection, rows: list[Json]) -> list[Json]:
    """Put each person in place of their id."""
    roles = ("admin", "reporter", "player")
    people = players.people(conn, (row.get(f"{role}_id") for row in rows for role in roles))
    for row in rows:
        for role in roles:
            if f"{role}_id" in row:
                player_id = row.pop(f"{role}_id")
                row[role] = player_id and people[player_id].to_dict()
    return rows
