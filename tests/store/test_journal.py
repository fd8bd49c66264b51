"""SQLite's journal: whatever is filed when, and wherever the server stops, each log reads the same."""

import asyncio
import random
import sqlite3
import threading
from collections import defaultdict
from contextlib import closing

import pytest

from deste.store import checkpoints, journal, log, transfer
from deste.store.database import Database
from deste.store.errors import Unavailable
from deste.store.log import Append


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/room.db"


@pytest.fixture
def database(url):
    with closing(Database(url)) as opened:
        yield opened


@pytest.fixture
def clock(monkeypatch):
    seconds = [1000]
    monkeypatch.setattr(journal, "_microseconds", lambda: seconds[0] * 10**6)
    return seconds


def sizes(database):
    with database.engine.connect() as conn:
        return [conn.exec_driver_sql(f"SELECT count(*) FROM {name}").scalar() for name in ("log", "journal")]


@pytest.mark.parametrize("seed", range(6))
async def test_logs_read_the_same_through_races_filing_restarts_and_a_clock_that_jumps(url, clock, seed, monkeypatch):
    monkeypatch.setattr(journal, "_TABLES_AT_ONCE", 2)
    chance, logs, database = random.Random(seed), defaultdict(list), Database(url)
    for step in range(150):
        appends, wins = [], []
        for table in chance.choices("abcdef", k=chance.randrange(5)):
            late = bool(logs[table]) and chance.random() < 0.2
            seq = chance.randrange(len(logs[table])) if late else len(logs[table])
            appends.append(Append(table, seq, f'"{step}.{len(appends)}"'))
            wins.append(not late)
            logs[table] += [] if late else [appends[-1].entry]
        clock[0] += chance.choice((0, 1, 3, 8, -5))
        filing = asyncio.create_task(database.file_journal())
        assert await asyncio.gather(*map(database.append, appends)) == wins
        for table, entries in logs.items():
            after = chance.randrange(-1, len(entries))
            assert await database.tail((table, after)) == entries[after + 1 :]
        await filing
        if chance.random() < 0.1:
            database.close()
            database = Database(url)
    with closing(database):
        await database.file_journal(everything=True)
        assert await database.read(log.tails, [(table, -1) for table in logs]) == list(logs.values())
        assert sizes(database)[1] == 0


async def test_entries_are_filed_when_they_are_old_and_the_journal_does_not_grow(database, clock):
    await database.append(Append("b", 0, "entry"))
    await database.file_journal()
    assert sizes(database) == [0, 1]
    for seq in range(1500):
        clock[0] += seq % 30 == 0
        await database.append(Append("ab"[seq % 2], seq + 1, "entry"))
        await database.file_journal()
    filed, commits = sizes(database)
    assert filed > 1100
    assert commits < 400


async def test_tables_that_come_due_together_are_filed_over_time_unless_the_room_is_stopping(
    database, clock, monkeypatch
):
    rests, sleep = [], asyncio.sleep

    async def rest_in_filing(seq, **how):
        await asyncio.gather(*(database.append(Append(str(table), seq, "entry")) for table in range(1000)))
        clock[0] += 60
        rests.clear()
        with monkeypatch.context() as patch:
            patch.setattr(asyncio, "sleep", lambda seconds: rests.append(seconds) or sleep(0))
            await database.file_journal(**how)
        assert sizes(database) == [1000 * (seq + 1), 0]
        return sum(rests)

    # Any slower, and ten thousand tables would not all be filed in the time that their entries are kept.
    assert 1 <= await rest_in_filing(0) < journal.KEPT_SECONDS / 10
    assert await rest_in_filing(1, everything=True) == 0


async def test_filing_gives_way_to_other_work_unless_it_is_overdue(database, clock):
    filed_when_giving_way = []

    async def give_way():
        filed_when_giving_way.append(sizes(database)[0])

    for table in ("overdue", "due", "young"):
        clock[0] += 21
        await database.append(Append(table, 0, "entry"))
    await database.file_journal(give_way=give_way)
    assert (filed_when_giving_way, sizes(database)[0]) == ([1, 2], 2)


async def test_filing_takes_more_at_once_when_it_is_far_behind(database, monkeypatch):
    monkeypatch.setattr(journal, "_BEHIND_ENTRIES", 1020)
    await asyncio.gather(*(database.append(Append(str(table), 0, "entry")) for table in range(1100)))
    filed, insert = [], log.insert
    monkeypatch.setattr(log, "insert", lambda conn, rows: (filed.append(len(rows)), insert(conn, rows)))
    await database.file_journal(everything=True)
    assert filed == [1000, 40, 40, 20]


async def test_an_entry_that_is_being_filed_is_read_once_and_keeps_its_place(database, monkeypatch):
    await asyncio.gather(*(database.append(Append("a", seq, str(seq))) for seq in range(3)))
    committed, may_return, commit = threading.Event(), threading.Event(), checkpoints.Checkpoints.commit
    monkeypatch.setattr(
        checkpoints.Checkpoints, "commit", lambda self: (commit(self), committed.set(), may_return.wait(20))
    )
    filing = asyncio.create_task(database.file_journal(everything=True))
    await asyncio.to_thread(committed.wait, 20)
    late, seen = database.append(Append("a", 2, "late")), await database.tail(("a", 0))
    may_return.set()
    await filing
    assert (seen, await late) == (["1", "2"], False)


async def test_a_commit_that_fails_adds_nothing_and_filing_that_fails_loses_nothing(database, monkeypatch):
    def full_disk(_):
        raise sqlite3.OperationalError("database or disk is full")

    await database.append(Append("a", 0, "kept"))
    with monkeypatch.context() as patch:
        patch.setattr(checkpoints.Checkpoints, "commit", full_disk)
        for attempt in (database.append(Append("a", 1, "refused")), database.file_journal(everything=True)):
            with pytest.raises(Unavailable):
                await attempt
        assert await database.tail(("a", -1)) == ["kept"]
    assert await database.append(Append("a", 1, "next"))
    assert await database.tail(("a", -1)) == ["kept", "next"]
    await database.file_journal(everything=True)
    assert sizes(database) == [2, 0]


async def test_a_copy_of_a_live_room_has_what_was_not_yet_filed(database, url, new_database):
    await database.append(Append("a", 0, "filed"))
    await database.file_journal(everything=True)
    await database.append(Append("a", 1, "new"))
    rows = transfer.copy(url, target := new_database())
    with closing(Database(target)) as copied:
        assert (rows["log"], await copied.read(log.tails, [("a", -1)])) == (2, [["filed", "new"]])
