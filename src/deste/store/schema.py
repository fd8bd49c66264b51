"""The tables as they are now. A change here needs a migration. Times are milliseconds since 1970."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
    true,
)

metadata = MetaData(naming_convention={"pk": "%(table_name)s_pk", "fk": "%(table_name)s_%(column_0_name)s_fk"})


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _player(name: str = "player_id", *, key: bool = False, nullable: bool = False) -> Column[str]:
    return Column(name, Text, ForeignKey("players.id"), primary_key=key, nullable=nullable)


def _serial() -> Column[int]:
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def _where_set(column: str) -> dict[str, Any]:
    """For an index that most rows need not be written to."""
    return {f"{dialect}_where": text(f"{column} IS NOT NULL") for dialect in ("sqlite", "postgresql")}


_ACCOUNTS: dict[str, Any] = {"unique": True, "sqlite_where": text("guest = 0"), "postgresql_where": text("NOT guest")}

# A deleted player keeps the row, with no name, since logs refer to the id.
players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("name_key", Text),
    Column("look_key", Text),
    Column("password_hash", Text),
    _required("guest", Boolean),
    _required("admin", Boolean),
    _required("muted", Boolean),
    _required("banned", Boolean),
    _required("created_at", BigInteger),
    # Servers watch this to learn of bans, renames and sign-outs made elsewhere.
    Column("changed_at", BigInteger),
    Column("moderator", Boolean, nullable=False, server_default=false()),
    # A mute or a ban without one of these lasts until it is lifted.
    Column("muted_until", BigInteger),
    Column("banned_until", BigInteger),
    Column("mute_reason", Text),
    Column("ban_reason", Text),
    # Set when the room renames a player, until they have read of it.
    Column("former_name", Text),
    Column("former_key", Text),
    Column("recovery_hash", Text),
    # The person whose bot account this is.
    Column("owner_id", Text),
    *(
        Index(f"players_by_{name}", name, **_where_set(name))
        for name in ("muted_until", "banned_until", "former_key", "owner_id")
    ),
    Index("players_by_age", "guest", "created_at", "name_key"),
    Index("accounts_by_name", "name_key", **_ACCOUNTS),
    Index("accounts_by_look", "look_key", **_ACCOUNTS),
    Index("players_by_name", "name_key"),
    Index("players_by_look", "look_key"),
    Index("players_by_change", "changed_at"),
    Index("players_by_role", "admin"),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", Text, primary_key=True),
    _player(),
    _required("created_at", BigInteger),
    Column("device", Text),
    Index("sessions_by_player", "player_id"),
)

invitations = Table(
    "invitations",
    metadata,
    Column("id", Text, primary_key=True),
    _required("code_hash", Text),
    _required("note", Text),
    _required("uses_left", Integer),
    _required("expires_at", BigInteger),
)

# One-time links: a guest's move to another browser, or the first administrator's set-up.
codes = Table(
    "codes",
    metadata,
    Column("code_hash", Text, primary_key=True),
    _required("purpose", Text),
    _player(nullable=True),
    _required("expires_at", BigInteger),
)

log = Table(
    "log",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    _required("entry", Text),
    sqlite_with_rowid=False,
)

# A saving of time only: the fold of a log up to `seq`, for the code whose hash is `version`.
snapshots = Table(
    "snapshots",
    metadata,
    Column("table_id", Text, primary_key=True),
    _required("seq", Integer),
    _required("version", Text),
    _required("state", Text),
)

# What lists need to know of each log, written in the same transaction as the entry that changes it.
tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    _required("game", Text),
    _required("status", Text),
    _required("listed", Boolean),
    _required("summary", JSON),
    _required("created_at", BigInteger),
    _required("active_at", BigInteger),
    # The server that answers for a match that must go on with nobody connected.
    Column("keeper", Text),
    Column("outcome", JSON(none_as_null=True)),
    Index("tables_by_status", "listed", "status", "created_at", "id"),
    Index("tables_by_keeper", "keeper", **_where_set("keeper")),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    _player(),
    Column("finished_at", BigInteger),
    # Set when a rated match ends, with the rating after it.
    Column("pool", Text),
    Column("rating", Integer),
    Index("seats_by_player", "player_id", "finished_at", "table_id"),
    Index("seats_by_pool", "player_id", "pool", "finished_at", **_where_set("pool")),
)

ratings = Table(
    "ratings",
    metadata,
    _player(key=True),
    Column("pool", Text, primary_key=True),
    _required("mu", Double),
    _required("sigma", Double),
    _required("matches", Integer),
    Column("provisional", Boolean, nullable=False, server_default=true()),
    Index("ratings_by_pool", "pool", "provisional", "mu"),
)

# Whom each player has met in rated matches. A bot account counts as its owner.
opponents = Table(
    "opponents",
    metadata,
    _player(key=True),
    Column("opponent_id", Text, primary_key=True),
    Column("pool", Text, primary_key=True),
    _required("matches", Integer),
    # When a forfeit by this opponent last counted for the player.
    Column("forfeited_at", BigInteger),
    sqlite_with_rowid=False,
)

# Running totals for the page of use. A day is counted from 1970, in UTC.
daily_use = Table(
    "daily_use",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, primary_key=True),
    _required("total", Integer),
    sqlite_with_rowid=False,
)

last_played = Table("last_played", metadata, _player(key=True), _required("day", Integer), sqlite_with_rowid=False)

stats = Table(
    "stats",
    metadata,
    _player(key=True),
    Column("game", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    _required("total", BigInteger),
    sqlite_with_rowid=False,
)

reviews = Table(
    "reviews",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    _required("server_id", Text),
    _required("done", Integer),
    _required("total", Integer),
    Column("review", JSON(none_as_null=True)),
)

# What a player lost by choice in each match. `due_at` is set while the match waits to be reviewed.
progress = Table(
    "progress",
    metadata,
    _player(key=True),
    Column("table_id", Text, primary_key=True),
    _required("seat", Integer),
    _required("game", Text),
    _required("preset", Text),
    _required("finished_at", BigInteger),
    Column("due_at", BigInteger),
    Column("losses", JSON(none_as_null=True)),
    Column("themes", JSON(none_as_null=True)),
    Index("progress_by_due", "due_at", **_where_set("due_at")),
)

own_puzzles = Table(
    "own_puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    _player(),
    _required("game", Text),
    _required("theme", Text),
    _required("due_at", BigInteger),
    _required("puzzle", JSON),
    Index("own_puzzles_by_player", "player_id", "game", "due_at"),
)

chat = Table(
    "chat",
    metadata,
    _serial(),
    _required("table_id", Text),
    _player(),
    _required("at", BigInteger),
    _required("spectator", Boolean),
    Column("text", Text),
    Column("phrase", Text),
    Index("chat_by_table", "table_id", "id"),
    Index("chat_by_player", "player_id"),
    Index("chat_by_age", "at"),
    sqlite_autoincrement=True,
)

blocks = Table("blocks", metadata, _player(key=True), _player("blocked_id", key=True))

reports = Table(
    "reports",
    metadata,
    _serial(),
    _required("at", BigInteger),
    _player("reporter_id"),
    _player(),
    Column("table_id", Text),
    _required("reason", Text),
    _required("chat", JSON),
    _required("resolved", Boolean),
)

admin_log = Table(
    "admin_log",
    metadata,
    _serial(),
    _required("at", BigInteger),
    _player("admin_id", nullable=True),
    _required("action", Text),
    _player(nullable=True),
    _required("details", JSON),
)

# People waiting for a quick match.
seeks = Table(
    "seeks",
    metadata,
    _player(key=True),
    _required("pool", Text),
    _required("rated", Boolean),
    _required("rating", Integer),
    _required("since", BigInteger),
    _required("seen_at", BigInteger),
    Column("table_id", Text),
)

events = Table(
    "events",
    metadata,
    Column("id", Text, primary_key=True),
    # A daily deal has a day, and no name or organiser.
    Column("name", Text),
    _player("organiser_id", nullable=True),
    Column("day", Text),
    _required("game", Text),
    _required("format", Text),
    _required("rules", JSON),
    _required("rounds", Integer),
    _required("bots", Text),
    _required("turn_seconds", Integer),
    _required("pace", Text),
    _required("listed", Boolean),
    _required("auto_rounds", Boolean),
    _required("late_entry", Boolean),
    Column("allow_programs", Boolean, nullable=False, server_default=true()),
    # Each round's secret derives from this one, which is never shown.
    _required("secret", Text),
    _required("created_at", BigInteger),
    Column("closes_at", BigInteger),
    _required("ends_at", BigInteger),
    _required("status", Text),
    _required("round", Integer),
    _required("tables_left", Integer),
    Column("next_round_at", BigInteger),
    Column("par", Double),
    Column("next_id", Text),
    # Goes up with every change to the event, its entrants or its tables.
    _required("revision", Integer),
    Index("events_by_day", "game", "day", unique=True),
    Index("events_by_status", "listed", "status", "created_at", "id"),
    Index("events_by_end", "status", "ends_at"),
    Index("events_by_next_round", "next_round_at", **_where_set("next_round_at")),
    Index("events_by_organiser", "organiser_id"),
)

entrants = Table(
    "entrants",
    metadata,
    Column("event_id", Text, ForeignKey("events.id"), primary_key=True),
    _player(key=True),
    # Partners share it.
    _required("team", Text),
    _required("state", Text),
    _required("entered_at", BigInteger),
    # Their latest table.
    Column("table_id", Text),
    # In a solo event, the margin if it is ranked. Other standings are worked out from `event_tables`.
    Column("points", Double),
    Index("entrants_by_player", "player_id", "entered_at"),
    Index("entrants_by_points", "event_id", "points", "player_id", **_where_set("points")),
)

event_tables = Table(
    "event_tables",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("event_id", Text, ForeignKey("events.id"), nullable=False),
    _required("round", Integer),
    _required("number", Integer),
    # One item a side and one a seat, which is null for bots.
    _required("teams", JSON),
    _required("players", JSON),
    _required("state", Text),
    # The final scores, and those of each hand.
    Column("scores", JSON(none_as_null=True)),
    Column("sheet", JSON(none_as_null=True)),
    Index("event_tables_by_round", "event_id", "round", "number"),
)

# One row, with id 1.
room = Table(
    "room",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("settings", JSON),
    _required("revision", Integer),
    _required("beat_at", BigInteger),
    # When the last outage ended. No running clock counts time from before it.
    _required("clocks_from", BigInteger),
    # Random, and no secret. It tells this room's cookie from that of another room on the same host.
    Column("key", Text),
)

servers = Table("servers", metadata, Column("id", Text, primary_key=True), _required("beat_at", BigInteger))

# Which server holds which table, and who is connected to it there. Unused on SQLite, where there is only one.
presence = Table(
    "presence",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("server_id", Text, primary_key=True),
    _required("players", JSON),
    _required("spectators", Integer),
    Index("presence_by_server", "server_id"),
)

# Those whom a table's log names, and who have no row in `seats`: they left, or never sat, or the table was closed.
former_players = Table(
    "former_players",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("table_id", Text, primary_key=True),
    Index("former_players_by_table", "table_id"),
)

# The last scheduled backup that was made, with its file, and a later one that failed, with the reason.
backups = Table(
    "backups", metadata, Column("made", Boolean, primary_key=True), _required("at", BigInteger), _required("text", Text)
)

# When each player last came or went, and whether they keep off the list of who is here.
visits = Table("visits", metadata, _player(key=True), _required("seen_at", BigInteger), _required("hidden", Boolean))

# Who has a page open on which server, but for those who hide. A row counts only while its server lives.
here = Table(
    "here",
    metadata,
    _player(key=True),
    Column("server_id", Text, primary_key=True),
    _required("since", BigInteger),
    Index("here_by_arrival", "since"),
)

follows = Table(
    "follows",
    metadata,
    _player(key=True),
    _player("followed_id", key=True),
    Index("follows_by_followed", "followed_id"),
)

# An accepted challenge's table has the challenge's id.
challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    _player(),
    _player("opponent_id"),
    _required("terms", JSON),
    _required("status", Text),
    _required("expires_at", BigInteger),
    Index("challenges_by_player", "player_id"),
    Index("challenges_by_opponent", "opponent_id"),
)

# Removing a row looks for whatever refers to it, which without these would read whole tables.
Index("admin_log_by_admin", admin_log.c.admin_id)
Index("admin_log_by_player", admin_log.c.player_id)
Index("blocks_by_blocked", blocks.c.blocked_id)
Index("codes_by_player", codes.c.player_id)
Index("reports_by_player", reports.c.player_id)
Index("reports_by_reporter", reports.c.reporter_id)
Index("reports_by_table", reports.c.table_id)
