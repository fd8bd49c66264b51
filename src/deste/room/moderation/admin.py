"""What only an administrator can do. Each change is logged in the transaction that makes it."""

import secrets
from typing import Literal

from deste.errors import Refusal
from deste.games.base import Json
from deste.live.notices import SETTINGS
from deste.room.accounts import names, registration
from deste.room.accounts.accounts import Accounts
from deste.room.accounts.errors import cannot_be_staff, no_password, not_yourself
from deste.room.context import Context
from deste.room.lobby.lobby import Lobby
from deste.room.moderation.moderators import locked_player
from deste.room.results.void import void_match
from deste.room.settings import Settings
from deste.store import moderation, players, sign_ins
from deste.store.database import Connection
from deste.store.players import Player

Role = Literal["player", "moderator", "admin"]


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

    async def set_role(self, admin: Player, player_id: str, role: Role) -> Player:
        """Nobody changes their own, so the room always keeps an administrator."""
        if player_id == admin.id:
            raise not_yourself()

        def change(conn: Connection) -> None:
            # Of two who dismiss each other at once, the second is no longer an administrator.
            if admin.id not in players.lock_admins(conn):
                raise Refusal("forbidden", "Only an administrator can do that.")
            player = locked_player(conn, player_id)
            if role != "player" and (player.guest or player.bot or player.banned):
                raise cannot_be_staff()
            if (player.admin, player.moderator) != (role == "admin", role == "moderator"):
                players.change(conn, player_id, admin=role == "admin", moderator=role == "moderator")
                moderation.audit(conn, admin.id, f"make_{role}", player_id, {})

        await self._database.write(change)
        return await self._changed(player_id)

    async def reset_password(self, admin: Player, player_id: str) -> str:
        """A new random password, to hand to its owner."""
        password = secrets.token_urlsafe(12)
        stored = await self._accounts.passwords.hash(password)

        def reset(conn: Connection) -> None:
            if (player := locked_player(conn, player_id)).guest or player.bot:
                raise no_password()
            sign_ins.reset_password(conn, player_id, stored)
            moderation.audit(conn, admin.id, "reset_password", player_id, {})

        await self._database.write(reset)
        await self._changed(player_id)
        return password

    async def rename(self, admin: Player, player_id: str, name: str) -> Player:
        chosen = names.parse_name(name)

        def change(conn: Connection) -> None:
            player = locked_player(conn, player_id)
            if player.name != chosen.name:
                registration.impose_name(conn, player, chosen)
                moderation.audit(conn, admin.id, "rename", player_id, {"names": [player.name, chosen.name]})

        await self._database.write(change)
        return await self._changed(player_id)

    async def delete(self, admin: Player, player_id: str) -> None:
        """The log keeps the name, or nobody could tell afterwards whom an administrator had deleted."""

        def erase(conn: Connection) -> list[str]:
            if player_id in players.lock_admins(conn):
                raise Refusal("is_admin", "An administrator cannot be deleted. Change their role first.")
            player = locked_player(conn, player_id)
            moderation.audit(conn, admin.id, "delete", player_id, {"name": player.name})
            return players.erase(conn, player_id)

        await self._lobby.show_out(await self._database.write(erase))

    async def void(self, admin: Player, table_id: str) -> None:
        table = (await self._context.registry.get(table_id)).table

        def undo(conn: Connection) -> None:
            void_match(conn, table)
            moderation.audit(conn, admin.id, "void_match", None, {"table_id": table_id})

        await self._database.write(undo)
        for player_id in table.players:
            self._context.heartbeat.player_changed(player_id)

    async def _changed(self, player_id: str) -> Player:
        self._context.heartbeat.player_changed(player_id)
        return await self._accounts.find(player_id)
