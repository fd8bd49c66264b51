"""Keeping hold of an account: its recovery code, and the list of its sign-ins."""

import secrets

from deste.errors import Refusal
from deste.games.base import Json
from deste.room.accounts import registration, standing, typed_codes
from deste.room.accounts.accounts import Accounts
from deste.room.accounts.errors import no_password
from deste.room.accounts.registration import SignIn
from deste.room.context import Context
from deste.runtime import limits
from deste.runtime.ids import token_hash
from deste.store import sign_ins
from deste.store.database import Connection
from deste.store.players import Player

#: A sign-in is named by the start of its token's hash, which is of no use for signing in.
_ID_LENGTH = 16


class Security:
    def __init__(self, context: Context, accounts: Accounts) -> None:
        self._context = context
        self._database = context.database
        self._accounts = accounts

    async def recover(self, name: str, code: str, password: str, address: str, device: str | None) -> SignIn:
        """Set a new password with the recovery code. That ends every sign-in, and the code gives way to a new one."""
        player, given = await self._accounts.find_to_sign_in(name), typed_codes.code_hash(code)

        def check(conn: Connection) -> Player:
            if not (player and secrets.compare_digest(sign_ins.recovery_hash(conn, player.id) or "", given)):
                raise Refusal("wrong_code", "The name or the recovery code is wrong.")
            return player

        with self._accounts.guessing(name, address):
            owner = await self._database.read(check)
        stored = await self._accounts.passwords.hash(password)

        def reset(conn: Connection) -> SignIn:
            current = standing.locked(conn, owner.id)
            check(conn)
            sign_ins.reset_password(conn, owner.id, stored)
            return registration.start_with_recovery_code(conn, current, device)

        done = await self._database.write(reset)
        self._context.heartbeat.player_changed(owner.id)
        return done

    async def has_recovery_code(self, player: Player) -> bool:
        return await self._database.read(sign_ins.recovery_hash, player.id) is not None

    async def renew_recovery_code(self, player: Player, password: str, address: str) -> str:
        if player.guest:
            raise no_password()
        await self._accounts.confirm(player, password, address)
        return await self._database.write(
            lambda conn: registration.renew_recovery_code(conn, standing.locked(conn, player.id))
        )

    async def sign_ins(self, player: Player, token: str) -> list[Json]:
        """The one that is asking comes first, then the newest."""
        own = token_hash(token)
        found = [
            {"id": hashed[:_ID_LENGTH], "created_at": created_at, "device": device, "current": hashed == own}
            for hashed, _, created_at, device in await self._database.read(sign_ins.sessions_of, player.id)
        ]
        return sorted(found, key=lambda session: not session["current"])

    async def end_sign_in(self, player: Player, sign_in_id: str) -> None:
        hashes = [session.token_hash for session in await self._database.read(sign_ins.sessions_of, player.id)]
        if named := [hashed for hashed in hashes if hashed[:_ID_LENGTH] == sign_in_id]:
            await self._database.write(sign_ins.end_sessions, player.id, named)
            self._context.heartbeat.player_changed(player.id)

    async def end_other_sign_ins(self, player: Player, token: str) -> None:
        self._context.limits.spend(limits.ACCOUNT_CHANGES, player.id)
        await self._database.write(sign_ins.end_other_sessions, player.id, token_hash(token))
        self._context.heartbeat.player_changed(player.id)
