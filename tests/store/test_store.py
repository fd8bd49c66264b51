import asyncio
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import insert, select

from deste.store import checkpoints, log, migrate, schema
from deste.store.batch import Batcher
from deste.store.database import Database
from deste.store.engine import take_turns
from deste.store.errors import StoreError
from deste.store.log import Append


@pytest.fixture
def database(new_database):
    with closing(Database(new_database())) as opened:
        yield opened


def note(name):
    return lambda conn: conn.execute(insert(schema.servers).values(id=name, beat_at=0))


def notes(conn):
    return set(conn.scalars(select(schema.servers.c.id)))


def test_the_migrations_build_exactly_the_schema(database):
    with database.engine.connect() as conn:
        assert compare_metadata(MigrationContext.configure(conn), schema.metadata) == []
    scripts = ScriptDirectory(str(migrate.SCRIPTS)).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == migrate.REVISIONS


async def test_of_two_writers_one_loses_and_neither_replaces_an_entry_nor_has_an_effect(database):
    assert await database.append([Append("a", 0, "first")]) == [True]
    batch = [Append("a", 0, "late", [note("late")]), *(Append("b", 0, name, [note(name)]) for name in ("one", "two"))]
    assert await database.append(batch) == [False, True, False]
    assert await database.write(log.append, batch) == [False] * 3
    assert await database.read(log.tails, [(table, -1) for table in "abc"]) == [["first"], ["one"], []]
    assert await database.read(notes) == {"one"}


async def test_an_effect_that_fails_undoes_its_entry_and_no_other(database):
    batch = [Append("a", 0, "ok", [note("a")]), Append("b", 0, "bad", [lambda conn: 1 / 0]), Append("c", 0, "ok")]
    assert [type(answer) for answer in await database.append(batch)] == [bool, ZeroDivisionError, bool]
    assert await database.read(log.tails, [(table, -1) for table in "abc"]) == [["ok"], [], ["ok"]]


async def test_a_tail_is_whole_and_in_order(database):
    entries = [f'{{"text": "ş\\u0000 \'{seq}\' %s \\\\"}}' for seq in range(1200)]
    assert all(await database.append([Append("a", seq, entry) for seq, entry in enumerate(entries)]))
    assert await database.read(log.tails, [("a", 7)]) == [entries[8:]]


async def test_what_is_asked_together_shares_a_batch_and_each_gets_its_own_answer():
    batches = []

    async def halve(numbers):
        batches.append(numbers)
        return [ValueError(number) if number % 2 else number // 2 for number in numbers]

    even, odd, later = await asyncio.gather(*map(Batcher(halve, most=2), (4, 5, 6)), return_exceptions=True)
    assert (batches, even, type(odd), later) == ([[4, 5], [6]], 2, ValueError, 3)


async def test_a_look_up_never_sees_what_is_not_yet_committed(database, monkeypatch):
    may_commit, written = threading.Event(), threading.Event()

    def write(conn):
        note("new")(conn)
        written.set()
        if database.shared:
            may_commit.wait(20)

    commit = checkpoints.Checkpoints.commit
    monkeypatch.setattr(checkpoints.Checkpoints, "commit", lambda self: (may_commit.wait(20), commit(self)))
    writing = asyncio.create_task(database.write(write))
    await asyncio.to_thread(written.wait, 20)
    seen = await database.look_up(notes)
    may_commit.set()
    await writing
    assert (seen, await database.look_up(notes)) == (set(), {"new"})


def restarts(folder):
    # The header counts them. Another process reads it, since closing a file here would drop SQLite's locks.
    return int.from_bytes(subprocess.check_output(["head", "-c", "16", folder / "room.db-wal"])[12:])


async def test_sqlites_write_ahead_log_starts_over_while_commits_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "EVERY_ROWS", 20)
    with closing(Database(f"sqlite:///{tmp_path}/room.db")) as opened:
        seq = 0
        while not seq or restarts(tmp_path) < 3:
            assert await opened.append([Append("a", seq, "entry")]) == [True]
            seq += 1
            assert seq < 3000
        assert await opened.read(log.tails, [("a", -1)]) == [["entry"] * seq]


async def test_the_write_ahead_log_never_starts_over_during_a_checkpoint(tmp_path, monkeypatch):
    copied, may_end, copy = threading.Event(), threading.Event(), checkpoints._copy
    monkeypatch.setattr(checkpoints, "EVERY_ROWS", 1)
    monkeypatch.setattr(checkpoints, "_copy", lambda conn: (copy(conn), copied.set(), may_end.wait(20)))
    with closing(Database(f"sqlite:///{tmp_path}/room.db")) as opened:
        await opened.append([Append("a", 0, "entry")])
        assert await asyncio.to_thread(copied.wait, 20)
        before = restarts(tmp_path)
        await opened.append([Append("a", 1, "entry")])
        may_end.set()
        assert restarts(tmp_path) == before


async def test_a_write_is_all_or_nothing(database):
    with pytest.raises(ZeroDivisionError):
        await database.write(lambda conn: (note("half")(conn), 1 / 0))
    assert await database.read(notes) == set()


def test_a_newer_database_is_refused_untouched(new_database):
    with closing(Database(url := new_database())) as opened, opened.engine.connect() as conn:
        conn.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer"):
        Database(url)


def test_sqlite_commits_durably_and_keeps_its_file_private(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/new/room.db")) as opened, opened.engine.connect() as conn:
        pragmas = [
            conn.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    assert pragmas == ["wal", 2, 1]
    assert (tmp_path / "new/room.db").stat().st_mode & 0o077 == 0


@pytest.fixture
def upgrade_with(tmp_path, monkeypatch):
    """A room with a player and a sign-in, and a way to run one more migration on it."""
    path = tmp_path / "room.db"
    Database(f"sqlite:///{path}").close()
    with closing(sqlite3.connect(path)) as conn, conn:
        conn.execute("INSERT INTO players (id, guest, admin, muted, banned, created_at) VALUES ('p', 1, 0, 0, 0, 0)")
        conn.execute("INSERT INTO sessions (token_hash, player_id, created_at) VALUES ('hash', 'p', 0)")

    def upgrade(step):
        scripts = shutil.copytree(migrate.SCRIPTS, tmp_path / "migrations")
        head = f"from alembic import op\nrevision, down_revision = 'next', '{migrate.REVISIONS[-1]}'\n"
        (scripts / "versions/next.py").write_text(f"{head}def upgrade():\n    {step}\n")
        monkeypatch.setattr(migrate, "SCRIPTS", scripts)
        monkeypatch.setattr(migrate, "REVISIONS", (*migrate.REVISIONS, "next"))
        Database(f"sqlite:///{path}").close()

    return upgrade


def count(path, table):
    with closing(sqlite3.connect(path)) as conn:
        return conn.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_a_migration_backs_up_first_and_a_rebuilt_table_keeps_its_children(upgrade_with, tmp_path):
    upgrade_with("with op.batch_alter_table('players', recreate='always') as batch: batch.drop_column('muted')")
    assert count(tmp_path / "room.db", "sessions") == count(tmp_path / "room.db.before-next", "sessions") == 1


def test_a_migration_that_breaks_a_reference_is_rolled_back(upgrade_with, tmp_path):
    with pytest.raises(StoreError, match="sessions"):
        upgrade_with("op.execute('DELETE FROM players')")
    assert count(tmp_path / "room.db", "players") == 1


async def test_a_round_and_a_write_that_deadlock_are_both_committed(postgres):
    holding = [threading.Event(), threading.Event()]

    def lock_both(conn, first):
        take_turns(conn, first)
        holding[first].set()
        assert holding[1 - first].wait(20)
        take_turns(conn, 1 - first)
        note(str(first))(conn)

    with closing(Database(postgres.new_database(), serving=True)) as database:
        appending = database.append([Append("t", 0, "{}", [lambda conn: lock_both(conn, 0)])])
        assert await asyncio.gather(appending, database.write(lock_both, 1)) == [[True], None]
        assert await database.read(notes) == {"0", "1"}


async def test_one_refused_entry_does_not_cost_each_of_the_others_a_commit(database, monkeypatch):
    appends, batches, append = [Append(f"t{number}", 0, "{}") for number in range(64)], [], log.append
    appends[20] = Append("refused", 0, "{}", [lambda conn: 1 / 0])
    monkeypatch.setattr(log, "append", lambda conn, appends: batches.append(appends) or append(conn, appends))
    answers = await database.append(appends)
    assert (answers.count(True), type(answers[20]), len(batches) < 16) == (63, ZeroDivisionError, True)
