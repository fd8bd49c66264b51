"""Events, their entrants and their tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _columns(kind: Any, names: str, *, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names.split()]


def _refers(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"{table}_{column}_fk")


def upgrade() -> None:
    op.create_table(
        "events",
        *_columns(sa.Text(), "id game format bots pace secret status"),
        *_columns(sa.Text(), "name organiser_id day next_id", nullable=True),
        *_columns(sa.Integer(), "rounds turn_seconds round tables_left revision"),
        *_columns(sa.Boolean(), "listed auto_rounds late_entry"),
        *_columns(sa.BigInteger(), "created_at ends_at"),
        *_columns(sa.BigInteger(), "closes_at next_round_at", nullable=True),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.Column("par", sa.Double()),
        sa.PrimaryKeyConstraint("id", name="events_pk"),
        _refers("events", "organiser_id", "players"),
    )
    op.create_table(
        "entrants",
        *_columns(sa.Text(), "event_id player_id team state"),
        sa.Column("entered_at", sa.BigInteger(), nullable=False),
        sa.Column("table_id", sa.Text()),
        sa.Column("points", sa.Double()),
        sa.PrimaryKeyConstraint("event_id", "player_id", name="entrants_pk"),
        _refers("entrants", "event_id", "events"),
        _refers("entrants", "player_id", "players"),
    )
    op.create_table(
        "event_tables",
        *_columns(sa.Text(), "table_id event_id state"),
        *_columns(sa.Integer(), "round number"),
        *_columns(sa.JSON(), "teams players"),
        *_columns(sa.JSON(), "scores sheet", nullable=True),
        sa.PrimaryKeyConstraint("table_id", name="event_tables_pk"),
        _refers("event_tables", "table_id", "tables"),
        _refers("event_tables", "event_id", "events"),
    )
    op.create_index("events_by_day", "events", ["game", "day"], unique=True)
    op.create_index("events_by_status", "events", ["listed", "status", "created_at", "id"])
    op.create_index("events_by_end", "events", ["status", "ends_at"])
    op.create_index("events_by_organiser", "events", ["organiser_id"])
    op.create_index("entrants_by_player", "entrants", ["player_id", "entered_at"])
    op.create_index("event_tables_by_round", "event_tables", ["event_id", "round", "number"])
    for name, table, columns, needed in (
        ("events_by_next_round", "events", ["next_round_at"], "next_round_at"),
        ("entrants_by_points", "entrants", ["event_id", "points", "player_id"], "points"),
    ):
        where = sa.text(f"{needed} IS NOT NULL")
        op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)
