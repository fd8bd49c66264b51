"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "log",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("seq", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("entry", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("table_id", "seq", name="log_pk"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("name_key", sa.Text(), nullable=True),
        sa.Column("look_key", sa.Text(), nullable=True),
        sa.Column("password_hash", sa.Text(), nullable=True),
        sa.Column("guest", sa.Boolean(), nullable=False),
        sa.Column("admin", sa.Boolean(), nullable=False),
        sa.Column("muted", sa.Boolean(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("changed_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="players_pk"),
    )
    op.create_index(
        "accounts_by_look",
        "players",
        ["look_key"],
        unique=True,
        sqlite_where=sa.text("guest = 0"),
        postgresql_where=sa.text("NOT guest"),
    )
    op.create_index(
        "accounts_by_name",
        "players",
        ["name_key"],
        unique=True,
        sqlite_where=sa.text("guest = 0"),
        postgresql_where=sa.text("NOT guest"),
    )
    op.create_index("players_by_change", "players", ["changed_at"])
    op.create_index("players_by_look", "players", ["look_key"])
    op.create_index("players_by_name", "players", ["name_key"])
    op.create_index("players_by_role", "players", ["admin"])
    op.create_table(
        "presence",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("server_id", sa.Text(), nullable=False),
        sa.Column("players", sa.JSON(), nullable=False),
        sa.Column("spectators", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("table_id", "server_id", name="presence_pk"),
    )
    op.create_index("presence_by_server", "presence", ["server_id"])
    op.create_table(
        "room",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("beat_at", sa.BigInteger(), nullable=False),
        sa.Column("clocks_from", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="room_pk"),
    )
    op.create_table(
        "servers",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("beat_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="servers_pk"),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("active_at", sa.BigInteger(), nullable=False),
        sa.Column("keeper", sa.Text(), nullable=True),
        sa.Column("outcome", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name="tables_pk"),
    )
    op.create_index("tables_by_keeper", "tables", ["keeper"])
    op.create_index("tables_by_status", "tables", ["listed", "status", "created_at", "id"])
    op.create_table(
        "admin_log",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("admin_id", sa.Text(), nullable=True),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=True),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["admin_id"], ["players.id"], name="admin_log_admin_id_fk"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="admin_log_player_id_fk"),
        sa.PrimaryKeyConstraint("id", name="admin_log_pk"),
    )
    op.create_table(
        "blocks",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("blocked_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["blocked_id"], ["players.id"], name="blocks_blocked_id_fk"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="blocks_player_id_fk"),
        sa.PrimaryKeyConstraint("player_id", "blocked_id", name="blocks_pk"),
    )
    op.create_table(
        "chat",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("spectator", sa.Boolean(), nullable=False),
        sa.Column("text", sa.Text(), nullable=True),
        sa.Column("phrase", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="chat_player_id_fk"),
        sa.PrimaryKeyConstraint("id", name="chat_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("chat_by_age", "chat", ["at"])
    op.create_index("chat_by_player", "chat", ["player_id"])
    op.create_index("chat_by_table", "chat", ["table_id", "id"])
    op.create_table(
        "codes",
        sa.Column("code_hash", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=True),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="codes_player_id_fk"),
        sa.PrimaryKeyConstraint("code_hash", name="codes_pk"),
    )
    op.create_table(
        "ratings",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("pool", sa.Text(), nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="ratings_player_id_fk"),
        sa.PrimaryKeyConstraint("player_id", "pool", name="ratings_pk"),
    )
    op.create_index("ratings_by_pool", "ratings", ["pool", "mu"])
    op.create_table(
        "reports",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("reporter_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("table_id", sa.Text(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("chat", sa.JSON(), nullable=False),
        sa.Column("resolved", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="reports_player_id_fk"),
        sa.ForeignKeyConstraint(["reporter_id"], ["players.id"], name="reports_reporter_id_fk"),
        sa.PrimaryKeyConstraint("id", name="reports_pk"),
    )
    op.create_table(
        "reviews",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("server_id", sa.Text(), nullable=False),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("review", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="reviews_table_id_fk"),
        sa.PrimaryKeyConstraint("table_id", "seat", name="reviews_pk"),
    )
    op.create_table(
        "seats",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=True),
        sa.Column("pool", sa.Text(), nullable=True),
        sa.Column("rating", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="seats_player_id_fk"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="seats_table_id_fk"),
        sa.PrimaryKeyConstraint("table_id", "seat", name="seats_pk"),
    )
    op.create_index("seats_by_player", "seats", ["player_id", "finished_at", "table_id"])
    op.create_index("seats_by_pool", "seats", ["player_id", "pool", "finished_at"])
    op.create_table(
        "seeks",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("pool", sa.Text(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.Column("table_id", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="seeks_player_id_fk"),
        sa.PrimaryKeyConstraint("player_id", name="seeks_pk"),
    )
    op.create_table(
        "sessions",
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="sessions_player_id_fk"),
        sa.PrimaryKeyConstraint("token_hash", name="sessions_pk"),
    )
    op.create_index("sessions_by_player", "sessions", ["player_id"])
    op.create_table(
        "stats",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="stats_player_id_fk"),
        sa.PrimaryKeyConstraint("player_id", "game", "name", name="stats_pk"),
        sqlite_with_rowid=False,
    )
    op.execute("INSERT INTO room (id, settings, revision, beat_at, clocks_from) VALUES (1, '{}', 0, 0, 0)")
