"""Players, their sign-ins, one-time codes and blocks."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, false, insert, or_, select, true, update
from sqlalchemy.exc import IntegrityError

from deste.store import progress
from deste.store.engine import chunks, database_time, marks, plain, upsert
from deste.store.results import START_MU, shown_rating
from deste.store.schema import blocks, chat, codes, players, ratings, reports, seeks, sessions, stats


class Player(NamedTuple):
    id: str
    name: str
    guest: bool
    admin: bool
    muted: bool
    banned: bool
    created_at: int
    moderator: bool = False
    muted_until: int | None = None
    mute_reason: str | None = None
    banned_until: int | None = None
    ban_reason: str | None = None
    #: The name that the room took from them, until they have read of it.
    former_name: str | None = None

    @property
    def staff(self) -> bool:
        return self.admin or self.moderator


class Person(NamedTuple):
    """What anyone may know of a player. A deleted one has no name."""

    id: str
    name: str | None
    guest: bool
    #: The mean of each rating that has been played for.
    mus: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "guest": self.guest}

    def rating(self, pool: str | None) -> int | None:
        return shown_rating(self.mus.get(pool, START_MU)) if pool and not self.guest else None


class Name(NamedTuple):
    name: str
    name_key: str
    look_key: str


class NameTaken(Exception):
    pass


_PLAYER = [players.c[field] for field in Player._fields]
_IS_ACCOUNT = players.c.guest == false()
_BY_TOKENS = (
    f"SELECT token_hash, {', '.join(f'players.{field}' for field in Player._fields)} "
    "FROM sessions JOIN players ON id = player_id WHERE token_hash IN ({})"
)
_PEOPLE = "SELECT id, name, guest, pool, mu FROM players LEFT JOIN ratings ON player_id = id WHERE id IN ({})"


def _one(conn: Connection, *conditions: ColumnElement[bool]) -> Player | None:
    row = conn.execute(select(*_PLAYER).where(players.c.name.is_not(None), *conditions).limit(1)).first()
    return Player(*row) if row else None


def _reads_like(name: Name) -> ColumnElement[bool]:
    return or_(players.c.name_key == name.name_key, players.c.look_key == name.look_key)


def by_id(conn: Connection, player_id: str) -> Player | None:
    return _one(conn, players.c.id == player_id)


def account_named(conn: Connection, name_key: str) -> Player | None:
    return _one(conn, _IS_ACCOUNT, players.c.name_key == name_key)


def account_like(conn: Connection, name: Name) -> Player | None:
    return _one(conn, _IS_ACCOUNT, _reads_like(name))


def guests_like(conn: Connection, name: Name) -> list[str]:
    return list(conn.scalars(select(players.c.id).where(players.c.guest == true(), _reads_like(name))))


def has_admin(conn: Connection) -> bool:
    return _one(conn, players.c.admin == true()) is not None


def by_tokens(conn: Connection, hashes: Sequence[str]) -> list[Player | None]:
    found = {
        token_hash: Player(id_, name, bool(guest), bool(admin), bool(muted), bool(banned), since, bool(helps), *rest)
        for token_hash, id_, name, guest, admin, muted, banned, since, helps, *rest in plain(
            conn, _BY_TOKENS.format(marks(len(hashes))), *hashes
        )
    }
    return [found.get(token_hash) for token_hash in hashes]


def people(conn: Connection, ids: Iterable[str | None]) -> dict[str, Person]:
    found: dict[str, Person] = {}
    for some in chunks(list(set(filter(None, ids)))):
        for player_id, name, guest, pool, mu in plain(conn, _PEOPLE.format(marks(len(some))), *some):
            if player_id not in found:
                found[player_id] = Person(player_id, name, bool(guest), {})
            if pool:
                found[player_id].mus[pool] = mu
    return found


def search(conn: Connection, name_key: str, player_id: str, limit: int) -> list[Player]:
    """Those whose name contains the key: an exact match first, then accounts, then the newest."""
    matches = or_(players.c.name_key.contains(name_key, autoescape=True), players.c.id == player_id)
    order = (players.c.name_key != name_key, players.c.guest, players.c.created_at.desc())
    query = select(*_PLAYER).where(players.c.name.is_not(None), matches).order_by(*order).limit(limit)
    return [Player(*row) for row in conn.execute(query)]


def password_hash(conn: Connection, player_id: str) -> str | None:
    found: str | None = conn.scalar(select(players.c.password_hash).where(players.c.id == player_id))
    return found


def add(conn: Connection, player: Player, name: Name, password_hash: str | None) -> None:
    try:
        conn.execute(insert(players), player._asdict() | name._asdict() | {"password_hash": password_hash})
    except IntegrityError as error:
        raise NameTaken from error


def change(conn: Connection, player_id: str, **values: object) -> None:
    try:
        conn.execute(update(players).where(players.c.id == player_id).values(changed_at=database_time(conn), **values))
    except IntegrityError as error:
        raise NameTaken from error


def lock(conn: Connection, player_id: str) -> Player | None:
    """The player as they are now, safe from other writers until the transaction ends."""
    conn.execute(select(players.c.id).where(players.c.id == player_id).with_for_update(key_share=True))
    return by_id(conn, player_id)


def erase(conn: Connection, player_id: str) -> None:
    change(conn, player_id, name=None, name_key=None, look_key=None, password_hash=None, admin=False)
    for table in (sessions, codes, ratings, stats, chat, blocks, seeks, reports):
        conn.execute(delete(table).where(table.c.player_id == player_id))
    conn.execute(delete(blocks).where(blocks.c.blocked_id == player_id))
    progress.erase(conn, player_id)


def add_session(conn: Connection, token_hash: str, player_id: str, now: int) -> None:
    conn.execute(insert(sessions), {"token_hash": token_hash, "player_id": player_id, "created_at": now})


def end_session(conn: Connection, player_id: str, token_hash: str) -> None:
    conn.execute(delete(sessions).where(sessions.c.token_hash == token_hash))
    change(conn, player_id)


def set_password(conn: Connection, player_id: str, password_hash: str, keep_token: str = "") -> None:
    """This also ends every other sign-in."""
    change(conn, player_id, password_hash=password_hash)
    conn.execute(delete(sessions).where(sessions.c.player_id == player_id, sessions.c.token_hash != keep_token))


def add_code(conn: Connection, code_hash: str, purpose: str, player_id: str | None, expires_at: int) -> None:
    conn.execute(insert(codes).values(code_hash=code_hash, purpose=purpose, player_id=player_id, expires_at=expires_at))


def use_code(conn: Connection, code_hash: str, purpose: str, now: int) -> tuple[bool, str | None]:
    """Whether the code was good, and whose it was."""
    valid = (codes.c.code_hash == code_hash, codes.c.purpose == purpose, codes.c.expires_at > now)
    row = conn.execute(delete(codes).where(*valid).returning(codes.c.player_id)).first()
    return (True, row[0]) if row else (False, None)


def drop_setup_codes(conn: Connection) -> None:
    conn.execute(delete(codes).where(codes.c.player_id.is_(None)))


def blocked_by(conn: Connection, player_id: str) -> list[str]:
    return [blocked for (blocked,) in plain(conn, "SELECT blocked_id FROM blocks WHERE player_id = ?", player_id)]


def blocks_among(conn: Connection, ids: Sequence[str]) -> set[frozenset[str]]:
    rows = conn.execute(select(blocks).where(blocks.c.player_id.in_(ids), blocks.c.blocked_id.in_(ids)))
    return {frozenset(row) for row in rows}


def set_block(conn: Connection, player_id: str, other_id: str, blocked: bool) -> None:
    if blocked:
        conn.execute(upsert(conn, blocks).values(player_id=player_id, blocked_id=other_id).on_conflict_do_nothing())
    else:
        conn.execute(delete(blocks).where(blocks.c.player_id == player_id, blocks.c.blocked_id == other_id))
    change(conn, player_id)
