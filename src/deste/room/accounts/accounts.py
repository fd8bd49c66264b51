"""Guests and accounts: who someone is, and how they prove it."""

from collections.abc import Iterator
from contextlib import contextmanager

from deste.errors import Refusal
from deste.room.accounts import invitations, names, registration, standing
from deste.room.accounts.errors import (
    guests_not_allowed,
    guests_only,
    no_such_player,
    not_yourself,
    signed_out,
)
from deste.room.accounts.passwords import Passwords
from deste.room.accounts.registration import NO_FORMER_NAME, SignIn, start_session
from deste.room.context import Context
from deste.runtime import limits
from deste.runtime.ids import is_id, new_id, token_hash
from deste.store import players, sign_ins
from deste.store.database import Connection
from deste.store.players import Person, Player


class Accounts:
    def __init__(self, context: Context) -> None:
        self._database = context.database
        self._heartbeat = context.heartbeat
        self._limits = context.limits
        self._settings = context.settings
        self.passwords = Passwords()

    async def authenticate(self, token: str) -> Player | None:
        return await self._database.signed_in(token_hash(token))

    async def add_guest(self, name: str | None, word_for_guest: str, address: str, device: str | None = None) -> SignIn:
        settings = await self._settings.fresh()
        if not settings.takes_guests:
            raise guests_not_allowed()
        chosen = None if name is None else registration.chosen_name(name, settings.room_name)
        self._limits.spend(limits.GUESTS, address)

        def add(conn: Connection) -> SignIn:
            given = (
                registration.check_free(conn, chosen) if chosen else registration.numbered_name(conn, word_for_guest)
            )
            player = Player(new_id(), given.name, True, False, False, False, self._heartbeat.now())
            players.add(conn, player, given, None)
            return start_session(conn, player, device)

        return await self._database.write(add)

    async def rename(self, guest: Player, name: str) -> Player:
        if not guest.guest:
            raise guests_only()
        chosen = registration.chosen_name(name, self._settings.current.room_name)

        def change(conn: Connection) -> None:
            if not standing.locked(conn, guest.id).guest:
                raise guests_only()
            players.change(conn, guest.id, **registration.check_free(conn, chosen)._asdict(), **NO_FORMER_NAME)

        self._limits.spend(limits.ACCOUNT_CHANGES, guest.id)
        await self._database.write(change)
        self._heartbeat.player_changed(guest.id)
        return guest._replace(name=chosen.name, former_name=None)

    async def forget_former_name(self, player: Player) -> None:
        """They have read that the room renamed them."""
        if player.former_name:
            await self._database.write(lambda conn: players.change(conn, player.id, **NO_FORMER_NAME))
            self._heartbeat.player_changed(player.id)

    async def sign_up(
        self,
        name: str,
        password: str,
        current: Player | None,
        address: str,
        device: str | None = None,
        invitation: str | None = None,
    ) -> SignIn:
        """A guest becomes the account, and so keeps their seats and matches."""
        settings, invited = await self._settings.fresh(), None
        # First, so that a stranger cannot learn which names a members-only room has.
        if invitation:
            self._limits.spend(limits.PASSWORD_CHECKS, address)
            invited = await self._database.read(invitations.find, invitation, self._heartbeat.now())
        elif settings.members_only:
            raise Refusal("invitation_needed", "You need an invitation code to join this room.")
        elif not settings.allow_signups:
            raise Refusal("signups_not_allowed", "This room is not taking new accounts.")
        chosen = await self._database.read(registration.check_free, registration.chosen_name(name, settings.room_name))
        self._limits.spend(limits.SIGN_UPS, address)
        stored = await self.passwords.hash(password)

        def add(conn: Connection) -> SignIn:
            player = registration.add_account(conn, chosen, stored, current)
            if invited:
                invitations.use(conn, invited, player)
            return registration.start_with_recovery_code(conn, player, device)

        done = await self._database.write(add)
        self._heartbeat.player_changed(done.player.id)
        return done

    async def sign_in(self, name: str, password: str, address: str, device: str | None = None) -> SignIn:
        player = await self.find_to_sign_in(name)
        stored = await self._check_password(player, name, password, address)
        assert player

        def start(conn: Connection) -> SignIn:
            current = standing.locked(conn, player.id)
            # The password may have been changed while the old one was being checked.
            if sign_ins.password_hash(conn, player.id) != stored:
                raise signed_out()
            return start_session(conn, current, device)

        return await self._database.write(start)

    async def sign_out(self, player: Player, token: str) -> None:
        await self._database.write(sign_ins.end_sessions, player.id, [token_hash(token)])
        self._heartbeat.player_changed(player.id)

    async def confirm(self, player: Player, password: str, address: str) -> None:
        await self._check_password(player, player.name, password, address)

    async def change_password(self, player: Player, token: str, old: str, new: str, address: str) -> None:
        checked = await self._check_password(player, player.name, old, address)
        stored = await self.passwords.hash(new)

        def change(conn: Connection) -> None:
            standing.locked(conn, player.id)
            if sign_ins.password_hash(conn, player.id) != checked:
                raise signed_out()
            players.change(conn, player.id, password_hash=stored)
            sign_ins.end_other_sessions(conn, player.id, token_hash(token))

        await self._database.write(change)
        self._heartbeat.player_changed(player.id)

    async def erase(self, player: Player) -> list[str]:
        """Returns who went. Their seats are given up afterwards, when they can take no more."""
        return await self._database.write(registration.erase, player)

    async def find_account(self, name: str) -> Player | None:
        key = names.name_key(name[:500])
        return await self._database.read(players.account_named, key) if key.isprintable() else None

    async def find_to_sign_in(self, name: str) -> Player | None:
        """Someone who was renamed while away knows only their old name."""
        key = names.name_key(name[:500])
        if not key.isprintable():
            return None
        return await self._database.read(
            lambda conn: players.account_named(conn, key) or players.account_once_named(conn, key)
        )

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
            raise not_yourself()
        await self._database.write(
            lambda conn: players.set_block(conn, standing.locked(conn, player.id).id, other.id, blocked)
        )
        self._heartbeat.player_changed(player.id)

    @contextmanager
    def guessing(self, name: str, address: str) -> Iterator[None]:
        """Around the check of a password or a recovery code, which raises if it is wrong."""
        key = names.name_key(name[:500])
        # Paid before the check and returned if it is right, so that guesses sent together all count.
        costs = (
            (limits.WRONG_PASSWORDS, (key, address)),
            (limits.WRONG_PASSWORDS_AT_ADDRESS, address),
            (limits.WRONG_PASSWORDS_FOR_NAME, key),
        )
        for limit, who in (*costs, (limits.PASSWORD_CHECKS, address)):
            self._limits.spend(limit, who)
        yield
        for limit, who in costs:
            self._limits.refund(limit, who)

    async def _check_password(self, player: Player | None, name: str, password: str, address: str) -> str | None:
        with self.guessing(name, address):
            stored = await self._database.read(sign_ins.password_hash, player.id) if player else None
            if not await self.passwords.matches(stored, password):
                raise Refusal("wrong_password", "The name or the password is wrong.")
        return stored
