import pytest
from hypothesis import HealthCheck, settings

from tests.support import sockets
from tests.support.postgres import Postgres
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _close_sockets():
    yield
    for socket in list(sockets.OPEN):
        socket.close()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One room for all of a file's tests."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('room')}/room.db") as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    """Makes empty databases of each kind in turn, and gives their URLs."""
    if request.param == "sqlite":
        return lambda: f"sqlite:///{tmp_path_factory.mktemp('room')}/room.db"
    return request.getfixturevalue("postgres").new_database


@pytest.fixture(scope="module")
def room(new_database):
    """Like `server`, once on each database."""
    with Server(new_database()) as running:
        yield running
