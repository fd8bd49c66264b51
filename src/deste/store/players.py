"""Players and their blocks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, delete, false, insert, or_, select, true, update
from sqlalchemy.exc import IntegrityError

from deste.store import schema
from deste.store.engine import chunks, database_time, is_sqlite, marks, plain, take_turns, upsert
from deste.store.results import START_MU, shown_rating
from deste.store.schema import blocks, players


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
    owner_id: str | None = None

    @property
    def bot(self) -> bool:
        return self.owner_id is not None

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
    #: The pools in which the rating is no longer provisional.
    settled: set[str]
    bot: bool = False

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "guest": self.guest, "bot": self.bot}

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
_BY_IDS = f"SELECT {', '.join(Player._fields)} FROM players WHERE name IS NOT NULL AND id IN ({{}})"
_ADMINS_LOCK = 0xDE57E + 3
_KINDS = {"staff": or_(players.c.admin, players.c.moderator), "restricted": or_(players.c.muted, players.c.banned)}
#: What goes with a deleted player. Reports about them stay, since the staff may not have seen them yet.
_ERASED = (
    "sessions",
    "codes",
    "ratings",
    "opponents",
    "stats",
    "last_played",
    "chat",
    "blocks",
    "seeks",
    "progress",
    "own_puzzles",
    "visits",
    "here",
    "follows",
    "challenges",
)
#: Who blocks whom. A block also covers the blocked player's bot accounts.
_BLOCKS = (
    "SELECT * FROM (SELECT player_id, blocked_id FROM blocks UNION ALL "
    "SELECT player_id, id FROM blocks JOIN players ON owner_id = blocked_id) AS covered"
)
_PEOPLE = (
    "SELECT id, name, guest, owner_id, pool, mu, provisional "
    "FROM players LEFT JOIN ratings ON player_id = id WHERE id IN ({})"
)


def _one(conn: Connection, *conditions: ColumnElement[bool]) -> Player | None:
    return next(iter(_all(conn, select(*_PLAYER).where(*conditions).limit(1))), None)


def _all(conn: Connection, query: Select[Any]) -> list[Player]:
    return [Player._make(row) for row in conn.execute(query.where(players.c.name.is_not(None)))]


def _from_plain(row: Sequence[Any]) -> Player:
    """SQLite gives numbers for booleans."""
    player_id, name, guest, admin, muted, banned, created_at, moderator, *rest = row
    return Player(
        player_id, name, bool(guest), bool(admin), bool(muted), bool(banned), created_at, bool(moderator), *rest
    )


def _reads_like(name: Name) -> ColumnElement[bool]:
    return or_(players.c.name_key == name.name_key, players.c.look_key == name.look_key)


def by_id(conn: Connection, player_id: str) -> Player | None:
    return _one(conn, players.c.id == player_id)


def account_named(conn: Connection, name_key: str) -> Player | None:
    return _one(conn, _IS_ACCOUNT, players.c.name_key == name_key)


def account_like(conn: Connection, name: Name) -> Player | None:
    return _one(conn, _IS_ACCOUNT, _reads_like(name))


def account_once_named(conn: Connection, name_key: str) -> Player | None:
    return _one(conn, players.c.former_key == name_key, players.c.password_hash.is_not(None))


def guests_like(conn: Connection, name: Name) -> list[Player]:
    return [player for player in _all(conn, select(*_PLAYER).where(_reads_like(name))) if player.guest]


def bots_of(conn: Connection, owner_id: str) -> list[Player]:
    return _all(conn, select(*_PLAYER).where(players.c.owner_id == owner_id).order_by(players.c.created_at))


def owners(conn: Connection, ids: Sequence[str]) -> dict[str, str]:
    """The person behind each player: a bot account's owner, and otherwise the player. Deleted players are included."""
    query = f"SELECT id, coalesce(owner_id, id) FROM players WHERE id IN ({marks(len(ids))})"
    return {row[0]: row[1] for row in plain(conn, query, *ids)} if ids else {}


def has_admin(conn: Connection) -> bool:
    return _one(conn, players.c.admin == true()) is not None


def by_tokens(conn: Connection, hashes: Sequence[str]) -> list[Player | None]:
    found = {row[0]: _from_plain(row[1:]) for row in plain(conn, _BY_TOKENS.format(marks(len(hashes))), *hashes)}
    return [found.get(token_hash) for token_hash in hashes]


def people(conn: Connection, ids: Iterable[str | None]) -> dict[str, Person]:
    found: dict[str, Person] = {}
    for some in chunks(list(set(filter(None, ids)))):
        for player_id, name, guest, owner, pool, mu, provisional in plain(
            conn, _PEOPLE.format(marks(len(some))), *some
        ):
            if player_id not in found:
                found[player_id] = Person(player_id, name, bool(guest), {}, set(), owner is not None)
            if pool:
                found[player_id].mus[pool] = mu
            if pool and not provisional:
                found[player_id].settled.add(pool)
    return found


def search(conn: Connection, name_key: str, player_id: str, only: str | None, limit: int) -> list[Player]:
    """Those whose name contains the key: exact matches first, then accounts, then guests, each newest first."""
    query = select(*_PLAYER).where(_KINDS[only] if only else true()).order_by(players.c.created_at.desc()).limit(limit)
    contains = players.c.name_key.contains(name_key, autoescape=True)
    if only:
        return _all(conn, query.where(contains).order_by(None).order_by(players.c.name_key))
    found = _all(conn, query.where(or_(players.c.name_key == name_key, players.c.id == player_id)))
    found.sort(key=lambda player: player.guest)
    # One kind at a time, so that each is read from the index in order and stops at the limit.
    for guest in (false(), true()):
        found += _all(conn, query.where(players.c.guest == guest, contains, players.c.name_key != name_key))
    return list(dict.fromkeys(found))[:limit]


def add(conn: Connection, player: Player, name: Name, password_hash: str | None) -> None:
    try:
        conn.execute(insert(players), player._asdict() | name._asdict() | {"password_hash": password_hash})
    except IntegrityError as error:
        raise NameTaken from error


def change(conn: Connection, player_id: str, **values: object) -> None:
    """A deleted player stays as they are."""
    query = update(players).where(players.c.id == player_id, players.c.name.is_not(None))
    try:
        conn.execute(query.values(changed_at=database_time(conn), **values))
    except IntegrityError as error:
        raise NameTaken from error


def any_ended(conn: Connection, until_column: str, now: int) -> bool:
    return conn.scalar(select(players.c.id).where(players.c[until_column] <= now).limit(1)) is not None


def change_ended(conn: Connection, until_column: str, now: int, values: Mapping[str, object]) -> None:
    conn.execute(update(players).where(players.c[until_column] <= now).values(changed_at=database_time(conn), **values))


def lock(conn: Connection, player_id: str) -> Player | None:
    """The player as they are now, for changing. Other writers wait until the transaction ends."""
    conn.execute(select(players.c.id).where(players.c.id == player_id).with_for_update(key_share=True))
    return by_id(conn, player_id)


def hold(conn: Connection, ids: Sequence[str]) -> dict[str, Player]:
    """Those who have not been deleted, as they are now. Nobody can change them until the transaction ends."""
    query = _BY_IDS.format(marks(len(ids))) + ("" if is_sqlite(conn) else " ORDER BY id FOR SHARE")
    return {row[0]: _from_plain(row) for row in plain(conn, query, *ids)} if ids else {}


def lock_admins(conn: Connection) -> list[str]:
    """The administrators' ids. Others who ask for them wait until the transaction ends."""
    take_turns(conn, _ADMINS_LOCK)
    return list(conn.scalars(select(players.c.id).where(players.c.admin == true())))


def erase(conn: Connection, player_id: str) -> list[str]:
    """Their bot accounts go too. Returns the ids of all that went."""
    lock(conn, player_id)
    ids = [player_id, *(bot.id for bot in bots_of(conn, player_id))]
    for each in ids:
        _erase_one(conn, each)
    return ids


def _erase_one(conn: Connection, player_id: str) -> None:
    # A bot keeps its owner, who could otherwise win by forfeit against it by deleting it in mid-match.
    kept = ("changed_at", "owner_id")
    cleared = {column.name: None for column in players.c if column.nullable and column.name not in kept}
    change(conn, player_id, admin=False, moderator=False, **cleared)
    for table in (schema.metadata.tables[name] for name in _ERASED):
        conn.execute(delete(table).where(table.c.player_id == player_id))
    for column in (blocks.c.blocked_id, schema.follows.c.followed_id, schema.challenges.c.opponent_id):
        conn.execute(delete(column.table).where(column == player_id))
    conn.execute(update(schema.admin_log).filter_by(player_id=player_id, action="rename").values(details={}))


def blocked_by(conn: Connection, player_id: str) -> list[str]:
    """Those whom the player has named, without their bots."""
    return [blocked for (blocked,) in plain(conn, "SELECT blocked_id FROM blocks WHERE player_id = ?", player_id)]


def unheard_by(conn: Connection, player_id: str) -> frozenset[str]:
    return frozenset(blocked for _, blocked in plain(conn, f"{_BLOCKS} WHERE player_id = ?", player_id))


def kept_apart_from(conn: Connection, player_id: str) -> set[str]:
    """Those whom the player blocks, and those who block the player."""
    blockers = plain(conn, f"{_BLOCKS} WHERE blocked_id = ?", player_id)
    return {*unheard_by(conn, player_id), *(blocker for blocker, _ in blockers)}


def blocks_among(conn: Connection, ids: Sequence[str]) -> set[frozenset[str]]:
    query = f"{_BLOCKS} WHERE player_id IN ({marks(len(ids))}) AND blocked_id IN ({marks(len(ids))})"
    return {frozenset(row) for row in plain(conn, query, *ids, *ids)}


def is_blocked_by_any(conn: Connection, player_id: str, others: Sequence[str]) -> bool:
    query = f"{_BLOCKS} WHERE blocked_id = ? AND player_id IN ({marks(len(others))})"
    return bool(others and plain(conn, query, player_id, *others))


def set_block(conn: Connection, player_id: str, other_id: str, blocked: bool) -> None:
    if blocked:
        conn.execute(upsert(conn, blocks).values(player_id=player_id, blocked_id=other_id).on_conflict_do_nothing())
    else:
        conn.execute(delete(blocks).where(blocks.c.player_id == player_id, blocks.c.blocked_id == other_id))
    change(conn, player_id)
