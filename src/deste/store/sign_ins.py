"""What lets someone in: sign-ins, one-time links, recovery codes and invitations. Only their hashes are kept."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from deste.store.players import change
from deste.store.schema import codes, invitations, players, sessions


class Session(NamedTuple):
    token_hash: str
    player_id: str
    created_at: int
    device: str | None


class Invitation(NamedTuple):
    id: str
    note: str
    uses_left: int
    expires_at: int


def add_session(conn: Connection, session: Session) -> None:
    conn.execute(insert(sessions), session._asdict())


def sessions_of(conn: Connection, player_id: str) -> list[Session]:
    """Newest first."""
    query = select(sessions).where(sessions.c.player_id == player_id).order_by(sessions.c.created_at.desc())
    return [Session(*row) for row in conn.execute(query)]


def end_sessions(conn: Connection, player_id: str, token_hashes: list[str]) -> None:
    change(conn, player_id)
    conn.execute(delete(sessions).where(sessions.c.player_id == player_id, sessions.c.token_hash.in_(token_hashes)))


def end_other_sessions(conn: Connection, player_id: str, keep_token: str = "") -> None:
    change(conn, player_id)
    conn.execute(delete(sessions).where(sessions.c.player_id == player_id, sessions.c.token_hash != keep_token))


def password_hash(conn: Connection, player_id: str) -> str | None:
    found: str | None = conn.scalar(select(players.c.password_hash).where(players.c.id == player_id))
    return found


def recovery_hash(conn: Connection, player_id: str) -> str | None:
    found: str | None = conn.scalar(select(players.c.recovery_hash).where(players.c.id == player_id))
    return found


def reset_password(conn: Connection, player_id: str, password_hash: str) -> None:
    """Whoever held the account before is shut out: every sign-in ends, and so does the recovery code."""
    change(conn, player_id, password_hash=password_hash, recovery_hash=None)
    end_other_sessions(conn, player_id)


def add_code(conn: Connection, code_hash: str, purpose: str, player_id: str | None, expires_at: int) -> None:
    conn.execute(insert(codes).values(code_hash=code_hash, purpose=purpose, player_id=player_id, expires_at=expires_at))


def use_code(conn: Connection, code_hash: str, purpose: str, now: int) -> tuple[bool, str | None]:
    """Whether the code was good, and whose it was."""
    valid = (codes.c.code_hash == code_hash, codes.c.purpose == purpose, codes.c.expires_at > now)
    row = conn.execute(delete(codes).where(*valid).returning(codes.c.player_id)).first()
    return (True, row[0]) if row else (False, None)


def drop_setup_codes(conn: Connection) -> None:
    conn.execute(delete(codes).where(codes.c.player_id.is_(None)))


def add_invitation(conn: Connection, invitation: Invitation, code_hash: str) -> None:
    conn.execute(insert(invitations).values(code_hash=code_hash, **invitation._asdict()))


def open_invitations(conn: Connection, now: int, code_hash: str | None = None) -> list[Invitation]:
    """Those that can still be used, the last to expire first."""
    query = select(*(invitations.c[field] for field in Invitation._fields)).order_by(invitations.c.expires_at.desc())
    query = query.where(invitations.c.uses_left > 0, invitations.c.expires_at > now)
    if code_hash:
        query = query.where(invitations.c.code_hash == code_hash)
    return [Invitation(*row) for row in conn.execute(query)]


def use_invitation(conn: Connection, invitation_id: str) -> bool:
    query = update(invitations).where(invitations.c.id == invitation_id, invitations.c.uses_left > 0)
    return conn.execute(query.values(uses_left=invitations.c.uses_left - 1)).rowcount == 1


def drop_invitation(conn: Connection, invitation_id: str) -> str | None:
    """Its note, if there was such an invitation."""
    query = delete(invitations).where(invitations.c.id == invitation_id)
    note: str | None = conn.scalar(query.returning(invitations.c.note))
    return note
