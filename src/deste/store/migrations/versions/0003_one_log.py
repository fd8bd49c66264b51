"""The entries that were still in SQLite's journal join the log, and the journal goes."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# An entry that was filed stayed in the journal for a while, so its place may be taken by its own copy.
_FILE = sa.text("INSERT INTO log (table_id, seq, entry) VALUES (:table_id, :seq, :entry) ON CONFLICT DO NOTHING")


def upgrade() -> None:
    conn = op.get_bind()
    for (commit,) in conn.execute(sa.text("SELECT entries FROM journal ORDER BY id")).all():
        rows = [{"table_id": table_id, "seq": seq, "entry": entry} for table_id, seq, entry in json.loads(commit)]
        conn.execute(_FILE, rows)
    op.drop_table("journal")
