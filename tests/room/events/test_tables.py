"""What an event's tables take from their event."""

import pytest

from deste.errors import DesteError
from deste.tables.commands import Ready
from tests.support.events import Night
from tests.support.room import account, guest


async def test_guests_type_only_at_the_tables_of_an_unlisted_event(room):
    visitor, member = await guest(room), await account(room)
    listed, unlisted = [await (await Night.make(room, 0, "solo", listed=each)).table(visitor) for each in (True, False)]
    with pytest.raises(DesteError) as refusal:
        await room.chat.say(listed, visitor, "refused", None)
    assert refusal.value.code == "phrases_only"
    await room.chat.say(listed, member, "hi", None)
    await room.chat.say(unlisted, visitor, "hi", None)
    for live in (listed, unlisted):
        assert [line["text"] for line in await room.chat.history(live.id)] == ["hi"]


async def test_no_seat_becomes_a_programs_in_an_event_for_people(room):
    visitor = await guest(room)
    live = await (await Night.make(room, 0, "solo", allow_programs=False)).table(visitor)
    for status in ("waiting", "playing"):
        with pytest.raises(DesteError) as refusal:
            await room.commits.submit(live, Ready(program=True), visitor.id)
        assert (refusal.value.code, live.table.status, live.table.seats[0].program) == ("people_only", status, False)
        await room.commits.submit(live, Ready(), visitor.id)
