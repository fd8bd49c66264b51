"""Backups on a schedule."""

import stat
from datetime import UTC, datetime

from deste.room.hosting import backups
from deste.store.backups import latest
from deste.store.usage import DAY_MS
from tests.support.room import move, pass_time, running, started
from tests.support.server import Server, wait_until


async def test_one_is_made_a_day_the_newest_are_kept_and_each_is_a_whole_room(new_database, tmp_path):
    async with running(new_database()) as room:
        live = await started(room)
        await move(room, live, 3)
        await backups.back_up(room, tmp_path)
        (first,) = tmp_path.iterdir()
        written = first.stat()
        assert stat.S_IMODE(written.st_mode) == 0o600
        await backups.back_up(room, tmp_path)
        assert first.stat().st_ino == written.st_ino

        older = [tmp_path / f"{first.name[:13]}2020-01-{day:02}.db" for day in range(1, 21)]
        not_ours = [tmp_path / "notes.db", tmp_path / "deste-000000-2019-01-01.db"]
        not_ours.append(tmp_path / f"{first.name[:13]}2019-my-db.db")
        for path in older + not_ours:
            path.touch()
        (tmp_path / f"{older[0].name}.partial-x").mkdir()
        await pass_time(room, DAY_MS)
        today = f"{datetime.fromtimestamp(room.heartbeat.now() / 1000, UTC):%Y-%m-%d}"
        not_ours.append(tmp_path / f"{first.name[:13]}{today}.db.partial-another-servers")
        not_ours[-1].mkdir()
        await backups.back_up(room, tmp_path)
        (made,) = await room.database.read(latest)
        second = tmp_path / made.text
        assert set(tmp_path.iterdir()) == {first, second, *older[2 - backups.KEPT :], *not_ours}

        await backups.back_up(room, tmp_path / "gone")
        assert [
            (attempt.made, "cannot be written" in attempt.text) for attempt in await room.database.read(latest)
        ] == [
            (True, False),
            (False, True),
        ]
    async with running(f"sqlite:///{second}") as restored:
        assert (await restored.registry.get(live.id)).table.match.view(0) == live.table.match.view(0)


def test_one_flag_sets_them_going_and_the_administrator_sees_the_last(tmp_path):
    with Server(f"sqlite:///{tmp_path}/room.db", "--backups", tmp_path / "new/folder") as server:
        admin = server.admin()
        wait_until(lambda: "Last backup" in server.call("GET", "/admin/use", admin).text, 60)
        (made,) = (tmp_path / "new/folder").iterdir()
        assert str(made) in server.call("GET", "/admin/use", admin).text
        assert str(made) not in server.call("GET", "/admin/use", server.account()).text
