"""Compiling the expert ahead of its first move, and a room that cannot compile it at all."""

import os

import psutil
import pytest

from deste.bots import compile_cache
from deste.runtime import worker_pool
from deste.runtime.tasks import Tasks
from tests.support.room import until
from tests.support.server import Server, deste, wait_until
from tests.support.sockets import play


@pytest.fixture
async def workers(tmp_path, monkeypatch):
    """With a cold cache, and a compiler that has nothing to do."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(worker_pool, "_compile", compile_cache.note_compiled)
    yield worker_pool.Workers(tasks := Tasks())
    await tasks.cancel()


async def test_a_cold_cache_is_filled_once_by_a_worker_that_then_ends(workers):
    before = set(psutil.Process().children())
    await workers.compile_ahead()
    await until(compile_cache.is_compiled)
    await until(lambda: not workers._started)
    assert set(psutil.Process().children()) <= before
    await workers.compile_ahead()
    assert not workers._started
    assert await workers.run(worker_pool.LIVE, abs, -3) == 3


async def test_that_worker_stays_if_it_is_asked_for_meanwhile(workers):
    await workers.compile_ahead()
    assert await workers.run(worker_pool.LIVE, os.nice, 0) > os.nice(0) or os.nice(0) == 19
    assert (workers._started, workers.warm) == (1, 1)


def test_a_first_start_compiles_and_a_killed_server_leaves_no_compiler_running(tmp_path):
    env = {"DESTE_NO_WARM_UP": "0", "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    with Server(f"sqlite:///{tmp_path}/room.db", env=env) as server:
        (worker,) = wait_until(psutil.Process(server.process.pid).children)
        wait_until((tmp_path / "cache").exists, 120)
    wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    assert not list(tmp_path.glob("cache/*.txt"))


def test_without_numba_the_room_runs_and_says_what_it_lacks(tmp_path):
    url = f"sqlite:///{tmp_path}/room.db"
    with Server(url) as server:
        ana = server.guest()
        older = server.create_table(ana, seats=["me", "expert"])
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    env = {"PYTHONPATH": f"{tmp_path}{os.pathsep}{os.environ.get('PYTHONPATH', '')}", "DESTE_NO_WARM_UP": "0"}
    with Server(url, env=env) as server:
        assert "Numba is not installed" in server.output
        assert server.ok("GET", "/api/room")["levels"] == ["random", "easy", "normal"]
        assert 'value="expert"' not in server.call("GET", "/").text
        body = {"game": "pisti", "seats": ["me", "expert"]}
        assert server.refused("POST", "/api/tables", ana, body) == (409, "no_expert")
        assert server.socket(server.create_table(ana), ana).refused(type="fill", seat=1, level="expert") == "no_expert"
        table, (socket,) = server.start_match(ana, seats=["me", "easy"])
        assert not socket.state["table"]["hint"]
        assert server.refused("POST", f"/api/tables/{table}/hint", ana) == (409, "no_expert")

        socket = server.socket(older, ana)
        socket.send(type="ready")
        assert play(socket)["status"] == "over"
        assert server.refused("POST", f"/api/tables/{older}/reviews/0", ana) == (409, "no_expert")
        assert psutil.Process(server.process.pid).children() == []
    done = deste("arena", "pisti", "expert", "easy", env=env)
    assert (done.returncode, "Numba" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
