"""Players' progress, and the puzzles made from their own mistakes."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "progress",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("preset", sa.Text(), nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("losses", sa.JSON(none_as_null=True)),
        sa.Column("themes", sa.JSON(none_as_null=True)),
        sa.PrimaryKeyConstraint("player_id", "table_id", name="progress_pk"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="progress_player_id_fk"),
    )
    waiting = sa.text("due_at IS NOT NULL")
    op.create_index("progress_by_due", "progress", ["due_at"], sqlite_where=waiting, postgresql_where=waiting)
    op.create_table(
        "own_puzzles",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("theme", sa.Text(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.Column("puzzle", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="own_puzzles_pk"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="own_puzzles_player_id_fk"),
    )
    op.create_index("own_puzzles_by_player", "own_puzzles", ["player_id", "game", "due_at"])
