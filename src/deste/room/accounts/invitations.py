"""Codes that let someone sign up while the room is closed to others. Each function runs in its caller's transaction."""

from deste.errors import Refusal
from deste.games.base import Json
from deste.room.accounts import typed_codes
from deste.room.text import checked_line
from deste.runtime.ids import is_id, new_id
from deste.store import moderation, sign_ins
from deste.store.database import Connection
from deste.store.players import Player
from deste.store.sign_ins import Invitation
from deste.store.usage import DAY_MS

MAX_NOTE = 60


def _not_valid() -> Refusal:
    return Refusal("invitation_needed", "That invitation code is wrong, used up or too old.")


def make(conn: Connection, admin: Player, note: str, uses: int, days: int, now: int) -> Json:
    """With its code, which is shown this once."""
    code, invitation = (
        typed_codes.new_code(),
        Invitation(new_id(), checked_line("note", note, MAX_NOTE), uses, now + days * DAY_MS),
    )
    sign_ins.add_invitation(conn, invitation, typed_codes.code_hash(code))
    moderation.audit(
        conn, admin.id, "invite", None, {"note": invitation.note, "uses": uses, "until": invitation.expires_at}
    )
    return invitation._asdict() | {"code": code}


def still_open(conn: Connection, now: int) -> list[Json]:
    return [invitation._asdict() for invitation in sign_ins.open_invitations(conn, now)]


def withdraw(conn: Connection, admin: Player, invitation_id: str) -> None:
    if is_id(invitation_id) and (note := sign_ins.drop_invitation(conn, invitation_id)):
        moderation.audit(conn, admin.id, "withdraw_invitation", None, {"note": note})


def find(conn: Connection, typed: str, now: int) -> Invitation:
    """People paste the whole link too, which ends in `=CODE`."""
    found = sign_ins.open_invitations(conn, now, typed_codes.code_hash(typed.rpartition("=")[2]))
    if not found:
        raise _not_valid()
    return found[0]


def use(conn: Connection, invitation: Invitation, player: Player) -> None:
    if not sign_ins.use_invitation(conn, invitation.id):
        raise _not_valid()
    moderation.audit(conn, player.id, "use_invitation", player.id, {"note": invitation.note})
