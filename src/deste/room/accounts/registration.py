"""The steps that make a player, name them and sign them in. Each runs in its caller's transaction."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from deste.errors import Refusal
from deste.room.accounts import names, standing, typed_codes
from deste.room.accounts.errors import cannot_be_staff, name_taken
from deste.room.accounts.reserved_names import is_reserved
from deste.runtime.ids import new_id, new_token, token_hash
from deste.store import moderation, players, sign_ins, usage
from deste.store.database import Connection
from deste.store.engine import database_time
from deste.store.players import Name, NameTaken, Player

#: Past this, signing in ends the account's oldest sign-in.
MAX_SIGN_INS = 200
NO_FORMER_NAME = {"former_name": None, "former_key": None}
NOT_BANNED = {"banned": False, "banned_until": None, "ban_reason": None}


class SignIn(NamedTuple):
    token: str
    player: Player
    #: A new one, which is shown this once.
    recovery_code: str | None = None


def chosen_name(text: str, room_name: str) -> Name:
    """A name that a visitor picks for themselves."""
    name = names.parse_name(text)
    if is_reserved(name, room_name):
        raise Refusal("name_taken", "That name reads as the staff, a bot or the room itself. Choose another.")
    return name


def check_free(conn: Connection, name: Name) -> Name:
    if players.account_like(conn, name):
        raise name_taken()
    return name


def numbered_name(conn: Connection, word: str) -> Name:
    digits = 4
    while players.account_like(conn, name := names.guest_name(word, digits)):
        digits = min(digits + 1, 12)
    return name


def add_account(conn: Connection, name: Name, password_hash: str, current: Player | None) -> Player:
    """A guest becomes the account, and so keeps their seats and matches."""
    player, now = standing.locked(conn, current.id) if current else None, database_time(conn)
    if player and player.guest:
        player = player._replace(name=name.name, guest=False, former_name=None)
        with _claiming(conn, name):
            players.change(
                conn, player.id, guest=False, password_hash=password_hash, **NO_FORMER_NAME, **name._asdict()
            )
    else:
        player = Player(new_id(), name.name, False, False, False, False, now)
        add_under_own_name(conn, player, name, password_hash)
    usage.count_account(conn, now)
    return player


def add_under_own_name(conn: Connection, player: Player, name: Name, password_hash: str | None) -> None:
    with _claiming(conn, name):
        players.add(conn, player, name, password_hash)


def impose_name(conn: Connection, player: Player, name: Name) -> None:
    """The one way to rename someone who did not ask for it, so that they are always told."""
    former = player.former_name or player.name
    values = {"former_name": former, "former_key": names.name_key(former), **name._asdict()}
    if player.guest:
        check_free(conn, name)
    with nullcontext() if player.guest else _claiming(conn, name):
        players.change(conn, player.id, **values)


@contextmanager
def _claiming(conn: Connection, name: Name) -> Iterator[None]:
    """Around the write that gives an account a name. Guests who had that name get another."""
    try:
        yield
    except NameTaken as error:
        raise name_taken() from error
    for guest in players.guests_like(conn, name):
        impose_name(conn, guest, numbered_name(conn, names.guest_word("en")))


def make_admin(conn: Connection, name: Name, password_hash: str) -> Player:
    """What `deste admin` does: create an administrator, or make an account one and set its password."""
    player = players.account_named(conn, name.name_key) or add_account(conn, name, password_hash, None)
    sign_ins.reset_password(conn, player.id, password_hash)
    moderation.audit(conn, None, "make_admin", player.id, {})
    return promote(conn, player)


def promote(conn: Connection, player: Player) -> Player:
    if player.bot:
        raise cannot_be_staff()
    players.change(conn, player.id, admin=True, moderator=False, **NOT_BANNED)
    sign_ins.drop_setup_codes(conn)
    return standing.still_here(conn, player.id)


def start_session(conn: Connection, player: Player, device: str | None) -> SignIn:
    token = new_token()
    if not player.guest and (oldest := sign_ins.sessions_of(conn, player.id)[MAX_SIGN_INS - 1 :]):
        sign_ins.end_sessions(conn, player.id, [session.token_hash for session in oldest])
    sign_ins.add_session(conn, sign_ins.Session(token_hash(token), player.id, database_time(conn), device))
    return SignIn(token, player)


def renew_recovery_code(conn: Connection, player: Player) -> str:
    code = typed_codes.new_code()
    players.change(conn, player.id, recovery_hash=typed_codes.code_hash(code))
    return code


def start_with_recovery_code(conn: Connection, player: Player, device: str | None) -> SignIn:
    return start_session(conn, player, device)._replace(recovery_code=renew_recovery_code(conn, player))


def erase(conn: Connection, player: Player) -> list[str]:
    """A room that has an administrator always keeps one."""
    if players.lock_admins(conn) == [player.id]:
        raise Refusal("last_admin", "You are the room's only administrator. Appoint another one first.")
    return players.erase(conn, player.id)
