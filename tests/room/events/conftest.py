import pytest

from tests.support.room import running


@pytest.fixture
async def room(tmp_path):
    async with running(f"sqlite:///{tmp_path}/room.db") as started:
        yield started
