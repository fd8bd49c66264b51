"""Who is here, follows and challenges; the last backup; and what the removal of idle guests must know."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_ARRIVALS = """SELECT table_id, entry FROM log WHERE seq = 0 OR entry LIKE '{"t":"join"%'"""


def upgrade() -> None:
    _create("visits", "player_id", player_id="player", seen_at=sa.BigInteger, hidden=sa.Boolean)
    _create("here", "player_id server_id", player_id="player", server_id=sa.Text, since=sa.BigInteger)
    _create("follows", "player_id followed_id", player_id="player", followed_id="player")
    _create(
        "challenges",
        "id",
        id=sa.Text,
        player_id="player",
        opponent_id="player",
        terms=sa.JSON,
        status=sa.Text,
        expires_at=sa.BigInteger,
    )
    _create("backups", "made", made=sa.Boolean, at=sa.BigInteger, text=sa.Text)
    _find_former_players(_create("former_players", "player_id table_id", player_id=sa.Text, table_id=sa.Text))
    for name, table, columns in (
        ("here_by_arrival", "here", "since"),
        ("follows_by_followed", "follows", "followed_id"),
        ("challenges_by_player", "challenges", "player_id"),
        ("challenges_by_opponent", "challenges", "opponent_id"),
        ("former_players_by_table", "former_players", "table_id"),
        ("admin_log_by_admin", "admin_log", "admin_id"),
        ("admin_log_by_player", "admin_log", "player_id"),
        ("blocks_by_blocked", "blocks", "blocked_id"),
        ("codes_by_player", "codes", "player_id"),
        ("reports_by_player", "reports", "player_id"),
        ("reports_by_reporter", "reports", "reporter_id"),
        ("reports_by_table", "reports", "table_id"),
    ):
        op.create_index(name, table, columns.split())


def _create(table: str, key: str, /, **kinds: Any) -> sa.Table:
    return op.create_table(
        table,
        *(sa.Column(name, sa.Text if kind == "player" else kind, nullable=False) for name, kind in kinds.items()),
        sa.PrimaryKeyConstraint(*key.split(), name=f"{table}_pk"),
        *(
            sa.ForeignKeyConstraint([name], ["players.id"], name=f"{table}_{name}_fk")
            for name, kind in kinds.items()
            if kind == "player"
        ),
    )


def _find_former_players(former_players: sa.Table) -> None:
    conn = op.get_bind()
    named: set[tuple[str, str]] = set()
    for table_id, line in conn.execute(sa.text(_ARRIVALS.replace(":", r"\:"))):
        entry = json.loads(line)
        players = [entry.get("host"), entry.get("player"), *(seat.get("player") for seat in entry.get("seats", ()))]
        named.update((player, table_id) for player in players if player)
    named.difference_update(map(tuple, conn.execute(sa.text("SELECT player_id, table_id FROM seats"))))
    op.bulk_insert(former_players, [{"player_id": player, "table_id": table} for player, table in named])
