"""Moderators, restrictions with an end, recovery and invitation codes, provisional ratings, and use by day."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# In eşli the seats across from each other are partners.
_OPPONENTS = """
INSERT INTO opponents (player_id, pool, opponent_id, matches)
SELECT mine.player_id, mine.pool, theirs.player_id, count(*)
FROM seats AS mine
JOIN ratings ON ratings.player_id = mine.player_id AND ratings.pool = mine.pool
JOIN seats AS theirs ON theirs.table_id = mine.table_id AND theirs.seat <> mine.seat
WHERE mine.pool <> 'pisti_partners' OR abs(theirs.seat - mine.seat) <> 2
GROUP BY mine.player_id, mine.pool, theirs.player_id
"""
_SETTLED = """
UPDATE ratings SET provisional = false WHERE matches >= 10
AND (SELECT count(*) FROM opponents WHERE player_id = ratings.player_id AND pool = ratings.pool) >= 3
"""
_PLAYED = """
INSERT INTO daily_use (day, name, total)
SELECT finished_at / 86400000, '{name}', count(DISTINCT {column}) FROM seats WHERE finished_at IS NOT NULL GROUP BY 1
"""
_ACCOUNTS = """
INSERT INTO daily_use (day, name, total)
SELECT created_at / 86400000, 'accounts', count(*) FROM players WHERE NOT guest GROUP BY 1
"""
_LAST_PLAYED = """
INSERT INTO last_played (player_id, day)
SELECT player_id, max(finished_at) / 86400000 FROM seats WHERE finished_at IS NOT NULL GROUP BY player_id
"""


def upgrade() -> None:
    _add_to_players()
    _add_provisional_ratings()
    _add_daily_use()
    op.add_column("sessions", sa.Column("device", sa.Text))
    op.add_column("room", sa.Column("key", sa.Text))
    op.execute(sa.text("UPDATE room SET key = :key").bindparams(key=secrets.token_hex(4)))
    op.create_table(
        "invitations",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("code_hash", sa.Text, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("uses_left", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="invitations_pk"),
    )


def _add_to_players() -> None:
    op.add_column("players", sa.Column("moderator", sa.Boolean, nullable=False, server_default=sa.false()))
    for name in ("muted_until", "banned_until"):
        op.add_column("players", sa.Column(name, sa.BigInteger))
    for name in ("mute_reason", "ban_reason", "former_name", "former_key", "recovery_hash"):
        op.add_column("players", sa.Column(name, sa.Text))
    for name in ("muted_until", "banned_until", "former_key"):
        is_set = sa.text(f"{name} IS NOT NULL")
        op.create_index(f"players_by_{name}", "players", [name], sqlite_where=is_set, postgresql_where=is_set)
    op.create_index("players_by_age", "players", ["guest", "created_at", "name_key"])


def _add_provisional_ratings() -> None:
    op.create_table(
        "opponents",
        _player("opponents", "player_id"),
        sa.Column("pool", sa.Text, nullable=False),
        sa.Column("opponent_id", sa.Text, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("forfeited_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("player_id", "opponent_id", "pool", name="opponents_pk"),
        sqlite_with_rowid=False,
    )
    op.add_column("ratings", sa.Column("provisional", sa.Boolean, nullable=False, server_default=sa.true()))
    op.execute(_OPPONENTS)
    op.execute(_SETTLED)
    op.drop_index("ratings_by_pool")
    op.create_index("ratings_by_pool", "ratings", ["pool", "provisional", "mu"])


def _add_daily_use() -> None:
    op.create_table(
        "daily_use",
        sa.Column("day", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("day", "name", name="daily_use_pk"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "last_played",
        _player("last_played", "player_id"),
        sa.Column("day", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="last_played_pk"),
        sqlite_with_rowid=False,
    )
    op.execute(_PLAYED.format(name="matches", column="table_id"))
    op.execute(_PLAYED.format(name="players", column="player_id"))
    op.execute(_ACCOUNTS)
    op.execute(_LAST_PLAYED)


def _player(table: str, name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, sa.ForeignKey("players.id", name=f"{table}_{name}_fk"), nullable=False)
