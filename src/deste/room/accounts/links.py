"""Links that work once: a guest's move to another browser, and the first administrator's set-up."""

from deste.errors import Refusal
from deste.room.accounts import names, registration, standing
from deste.room.accounts.accounts import Accounts
from deste.room.accounts.errors import guests_only, name_taken
from deste.room.accounts.registration import SignIn
from deste.room.context import Context
from deste.runtime import limits
from deste.runtime.ids import new_token, token_hash
from deste.store import moderation, players, sign_ins
from deste.store.database import Connection
from deste.store.players import Player

HANDOVER_MS = 10 * 60_000
SETUP_MS = 24 * 3600_000


def _bad_link() -> Refusal:
    return Refusal("link_expired", "This link has been used or has expired.")


class Links:
    def __init__(self, context: Context, accounts: Accounts) -> None:
        self._context = context
        self._database = context.database
        self._accounts = accounts

    async def handover_code(self, guest: Player) -> str:
        """A one-time code that makes another browser the same guest."""
        if not guest.guest:
            raise guests_only()
        self._context.limits.spend(limits.ACCOUNT_CHANGES, guest.id)
        return await self._add_code("handover", guest.id, HANDOVER_MS)

    async def redeem_handover(self, code: str, device: str | None) -> SignIn:
        def redeem(conn: Connection) -> SignIn:
            _, player_id = sign_ins.use_code(conn, token_hash(code), "handover", self._context.heartbeat.now())
            player = players.lock(conn, player_id) if player_id else None
            if player is None or not player.guest:
                raise _bad_link()
            return registration.start_session(conn, standing.in_good_standing(player), device)

        return await self._database.write(redeem)

    async def setup_code(self) -> str | None:
        """A one-time code for becoming the administrator, while the room has none."""
        return None if await self._database.read(players.has_admin) else await self._add_code("setup", None, SETUP_MS)

    async def set_up(
        self, code: str, name: str, password: str, current: Player | None, address: str, device: str | None
    ) -> SignIn:
        """An account that has the name already becomes the administrator only if this is its own password."""
        chosen, passwords = names.parse_name(name), self._accounts.passwords
        self._context.limits.spend(limits.PASSWORD_CHECKS, address)
        stored, holder = await passwords.hash(password), await self._accounts.find_account(name)
        theirs = await self._database.read(sign_ins.password_hash, holder.id) if holder else None
        is_holder = await passwords.matches(theirs, password)

        def claim(conn: Connection) -> SignIn:
            good, _ = sign_ins.use_code(conn, token_hash(code), "setup", self._context.heartbeat.now())
            if not good or players.lock_admins(conn):
                raise _bad_link()
            if holder and not is_holder:
                raise name_taken()
            player = registration.promote(conn, holder or registration.add_account(conn, chosen, stored, current))
            moderation.audit(conn, player.id, "set_up", player.id, {})
            return registration.start_with_recovery_code(conn, player, device)

        done = await self._database.write(claim)
        self._context.heartbeat.player_changed(done.player.id)
        return done

    async def _add_code(self, purpose: str, player_id: str | None, lasts_ms: int) -> str:
        code, expires_at = new_token(), self._context.heartbeat.now() + lasts_ms

        def add(conn: Connection) -> None:
            if player_id:
                standing.still_here(conn, player_id)
            sign_ins.add_code(conn, token_hash(code), purpose, player_id, expires_at)

        await self._database.write(add)
        return code
