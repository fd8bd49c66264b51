"""Databases as hosts really have them."""

import sqlite3
from contextlib import closing

import pytest

from deste.store import transfer
from deste.store.database import Database
from deste.store.errors import StoreError
from deste.store.urls import describe, parse_url
from tests.support.postgres import free_port
from tests.support.room import move, running, started


@pytest.mark.parametrize("password", ["se@cret", "se@c@ret", "se/cret", "se:cret", "se?cret", "se#cret", "se@cret/x"])
def test_a_password_may_hold_any_sign_and_is_never_shown(password):
    url = parse_url(f"postgresql://deste:{password}@127.0.0.1:5433/room?sslmode=require&application_name=a@b")
    assert (url.password, url.query["application_name"]) == (password, "a@b")
    assert describe(url) == "postgresql://deste@127.0.0.1:5433/room"


def test_the_other_forms_of_a_postgresql_url():
    assert parse_url("postgres://deste:se%40cret@[::1]:5433/room").translate_connect_args() == {
        "username": "deste",
        "password": "se@cret",
        "host": "::1",
        "port": 5433,
        "database": "room",
    }
    assert parse_url("postgresql://%2Frun%2Fpostgresql/room").host == "/run/postgresql"
    assert parse_url("postgresql:///room?host=/run/postgresql").query == {"host": "/run/postgresql"}
    assert "secret" not in describe(parse_url("postgresql://127.0.0.1/room?password=secret"))
    with pytest.raises(StoreError, match="must be"):
        parse_url("postgresql://deste:secret")


def test_of_several_hosts_the_first_that_answers_is_used(postgres):
    url = postgres.new_database().replace("@", f"@127.0.0.1:{free_port()},")
    with closing(Database(url)) as database, database.engine.connect() as conn:
        assert conn.exec_driver_sql("SELECT inet_server_port()").scalar() == postgres.port


def test_a_latin1_database_is_refused_but_its_room_can_be_moved_out(postgres, tmp_path):
    latin = postgres.new_database("LATIN1")
    Database(latin).close()
    with pytest.raises(StoreError, match="LATIN1, and Deste needs UTF8"):
        Database(latin, serving=True)
    assert transfer.copy(latin, f"sqlite:///{tmp_path}/room.db")["room"] == 1
    with pytest.raises(StoreError, match="LATIN1"):
        transfer.copy(f"sqlite:///{tmp_path}/room.db", latin)


async def test_a_database_with_no_encoding_holds_any_name(postgres):
    Database(url := postgres.new_database("SQL_ASCII"), serving=True).close()
    async with running(url) as room:
        sign_in = await room.accounts.add_guest(None, "Işıl Өмүр", "here")
        assert (await room.accounts.authenticate(sign_in.token)).name.startswith("Işıl Өмүр")
        await move(room, await started(room))


def test_an_old_sqlite_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreError, match=r"needs SQLite 3\.35"):
        Database(f"sqlite:///{tmp_path}/room.db")


def test_sqlite_is_asked_to_flush_the_disks_own_cache(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/room.db")) as database, database.engine.connect() as conn:
        assert conn.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
