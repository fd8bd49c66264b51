"""Accounts that a person makes for their programs, and events that keep them out."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("players", sa.Column("owner_id", sa.Text))
    is_set = sa.text("owner_id IS NOT NULL")
    op.create_index("players_by_owner_id", "players", ["owner_id"], sqlite_where=is_set, postgresql_where=is_set)
    op.add_column("events", sa.Column("allow_programs", sa.Boolean, nullable=False, server_default=sa.true()))
