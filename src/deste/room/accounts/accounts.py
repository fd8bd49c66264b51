"""Guests and accounts: who someone is, and how they prove it."""

from typing import NamedTuple

from deste.errors import Refusal
from deste.room.accounts import names
from deste.room.accounts.errors import banned, guests_not_allowed, no_such_player, signed_out
from deste.room.accounts.passwords import Passwords
from deste.room.context import Context
from deste.runtime import limits
from deste.runtime.ids import is_id, new_id, new_token, token_hash
from deste.store import moderation, players
from deste.store.database import Connection
from deste.store.engine import database_time
from deste.store.players import Name, NameTaken, Person, Player

HANDOVER_MS = 10 * 60_000
SETUP_MS = 24 * 3600_000


class SignIn(NamedTuple):
    token: str
    player: Player


def _name_taken() -> Refusal:
    return Refusal("name_taken", "That name is taken, or reads like one that is.")


def _bad_link() -> Refusal:
    return Refusal("link_expired", "This link has been used or has expired.")


class Accounts:
    def __init__(self, context: Context) -> None:
        self._database = context.database
        self._heartbeat = context.heartbeat
        self._limits = context.limits
        self._settings = context.settings
        self.passwords = Passwords()

    async def authenticate(self, token: str) -> Player | None:
        return await self._database.signed_in(token_hash(token))

    async def add_guest(self, name: str | None, word_for_guest: str, address: str) -> SignIn:
        if not (await self._settings.fresh()).allow_guests:
            raise guests_not_allowed()
        chosen = None if name is None else names.parse_name(name)
        self._limits.spend(limits.GUESTS, address)

        def add(conn: Connection) -> SignIn:
            given = _checked_guest_name(conn, chosen) if chosen else _free_guest_name(conn, word_for_guest)
            player = Player(new_id(), given.name, True, False, False, False, self._heartbeat.now())
            players.add(conn, player, given, None)
            return _start_session(conn, player)

        return await self._database.write(add)

    async def rename(self, guest: Player, name: str) -> Player:
        if not guest.guest:
            raise Refusal("guests_only", "Only a guest can do that.")
        chosen = names.parse_name(name)
        self._limits.spend(limits.ACCOUNT_CHANGES, guest.id)
        await self._database.write(
            lambda conn: players.change(conn, guest.id, **_checked_guest_name(conn, chosen)._asdict())
        )
        self._heartbeat.player_changed(guest.id)
        return guest._replace(name=chosen.name)

    async def sign_up(self, name: str, password: str, current: Player | None, address: str) -> SignIn:
        """A guest becomes the account, and so keeps their seats and matches."""
        if not (await self._settings.fresh()).allow_signups:
            raise Refusal("signups_not_allowed", "This room is not taking new accounts.")
        chosen = names.parse_name(name)
        if await self._database.read(players.account_like, chosen):
            raise _name_taken()
        self._limits.spend(limits.SIGN_UPS, address)
        stored = await self.passwords.hash(password)
        done = await self._database.write(
            lambda conn: _start_session(conn, _add_account(conn, chosen, stored, current))
        )
        self._heartbeat.player_changed(done.player.id)
        return done

    async def sign_in(self, name: str, password: str, address: str) -> SignIn:
        key = names.name_key(name[:500])
        player = await self.find_account(name)
        stored = await self._check_password(player, key, password, address)
        assert player
        if player.banned:
            raise banned()

        def start(conn: Connection) -> SignIn:
            # The password may have been changed while the old one was being checked.
            if not players.lock(conn, player.id) or players.password_hash(conn, player.id) != stored:
                raise signed_out()
            return _start_session(conn, player)

        return await self._database.write(start)

    async def sign_out(self, player: Player, token: str) -> None:
        await self._database.write(players.end_session, player.id, token_hash(token))
        self._heartbeat.player_changed(player.id)

    async def confirm(self, player: Player, password: str, address: str) -> None:
        await self._check_password(player, names.name_key(player.name), password, address)

    async def change_password(self, player: Player, token: str, old: str, new: str, address: str) -> None:
        await self.confirm(player, old, address)
        await self._database.write(players.set_password, player.id, await self.passwords.hash(new), token_hash(token))
        self._heartbeat.player_changed(player.id)

    async def erase(self, player: Player) -> None:
        await self._database.write(players.erase, player.id)
        self._heartbeat.player_changed(player.id)

    async def find_account(self, name: str) -> Player | None:
        key = names.name_key(name[:500])
        return await self._database.read(players.account_named, key) if key.isprintable() else None

    async def find(self, player_id: str) -> Player:
        player = await self._database.read(players.by_id, player_id) if is_id(player_id) else None
        if player is None:
            raise no_such_player()
        return player

    async def blocked_by(self, player: Player) -> list[Person]:
        people = await self._database.read(lambda conn: players.people(conn, players.blocked_by(conn, player.id)))
        return list(people.values())

    async def set_block(self, player: Player, other_id: str, blocked: bool) -> None:
        self._limits.spend(limits.ACCOUNT_CHANGES, player.id)
        other = await self.find(other_id)
        if other.id == player.id:
            raise Refusal("not_yourself", "You cannot do that to yourself.")
        await self._database.write(players.set_block, player.id, other.id, blocked)
        self._heartbeat.player_changed(player.id)

    async def handover_code(self, guest: Player) -> str:
        """A one-time code that makes another browser the same guest."""
        if not guest.guest:
            raise Refusal("guests_only", "Only a guest can do that.")
        self._limits.spend(limits.ACCOUNT_CHANGES, guest.id)
        return await self._add_code("handover", guest.id, HANDOVER_MS)

    async def redeem_handover(self, code: str) -> SignIn:
        def redeem(conn: Connection) -> SignIn:
            _, player_id = players.use_code(conn, token_hash(code), "handover", self._heartbeat.now())
            player = players.by_id(conn, player_id) if player_id else None
            if player is None or not player.guest or player.banned:
                raise _bad_link()
            return _start_session(conn, player)

        return await self._database.write(redeem)

    async def setup_code(self) -> str | None:
        """A one-time code for becoming the administrator, while the room has none."""
        return None if await self._database.read(players.has_admin) else await self._add_code("setup", None, SETUP_MS)

    async def set_up(self, code: str, name: str, password: str, address: str) -> SignIn:
        chosen = names.parse_name(name)
        self._limits.spend(limits.PASSWORD_CHECKS, address)
        stored = await self.passwords.hash(password)

        def claim(conn: Connection) -> SignIn:
            if not players.use_code(conn, token_hash(code), "setup", self._heartbeat.now())[0] or players.has_admin(
                conn
            ):
                raise _bad_link()
            return _start_session(conn, make_admin(conn, chosen, stored))

        return await self._database.write(claim)

    async def _add_code(self, purpose: str, player_id: str | None, lasts_ms: int) -> str:
        code = new_token()
        await self._database.write(
            players.add_code, token_hash(code), purpose, player_id, self._heartbeat.now() + lasts_ms
        )
        return code

    async def _check_password(self, player: Player | None, key: str, password: str, address: str) -> str | None:
        # Paid before the check and returned if it is right, so that guesses sent together all count.
        costs = (
            (limits.WRONG_PASSWORDS, (key, address)),
            (limits.WRONG_PASSWORDS_AT_ADDRESS, address),
            (limits.WRONG_PASSWORDS_FOR_NAME, key),
        )
        for limit, who in (*costs, (limits.PASSWORD_CHECKS, address)):
            self._limits.spend(limit, who)
        stored = await self._database.read(players.password_hash, player.id) if player else None
        if not await self.passwords.matches(stored, password):
            raise Refusal("wrong_password", "The name or the password is wrong.")
        for limit, who in costs:
            self._limits.refund(limit, who)
        return stored


def make_admin(conn: Connection, name: Name, password_hash: str) -> Player:
    """Create an administrator, or make an account one and set its password."""
    player = players.account_named(conn, name.name_key) or _add_account(conn, name, password_hash, None)
    players.set_password(conn, player.id, password_hash)
    players.change(conn, player.id, admin=True, banned=False)
    players.drop_setup_codes(conn)
    moderation.audit(conn, None, "make_admin", player.id, {})
    return player._replace(admin=True, banned=False)


def _add_account(conn: Connection, name: Name, password_hash: str, current: Player | None) -> Player:
    player = players.lock(conn, current.id) if current else None
    try:
        if player and player.guest:
            player = player._replace(name=name.name, guest=False)
            players.change(conn, player.id, guest=False, password_hash=password_hash, **name._asdict())
        else:
            player = Player(new_id(), name.name, False, False, False, False, database_time(conn))
            players.add(conn, player, name, password_hash)
    except NameTaken as error:
        raise _name_taken() from error
    for guest_id in players.guests_like(conn, name):
        players.change(conn, guest_id, **_free_guest_name(conn, names.guest_word("en"))._asdict())
    return player


def _start_session(conn: Connection, player: Player) -> SignIn:
    token = new_token()
    players.add_session(conn, token_hash(token), player.id, database_time(conn))
    return SignIn(token, player)


def _checked_guest_name(conn: Connection, name: Name) -> Name:
    if names.is_reserved(name) or players.account_like(conn, name):
        raise _name_taken()
    return name


def _free_guest_name(conn: Connection, word: str) -> Name:
    digits = 4
    while players.account_like(conn, name := names.guest_name(word, digits)):
        digits = min(digits + 1, 12)
    return name
