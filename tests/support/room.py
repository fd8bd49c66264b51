"""A room in the test's own process, with no HTTP, and with a clock that can be moved on."""

import asyncio
import json
from contextlib import asynccontextmanager, closing
from functools import partial

from sqlalchemy import update

from deste.room.accounts.names import parse_name
from deste.room.accounts.registration import add_account, make_admin
from deste.room.room import Room
from deste.runtime.ids import new_id
from deste.store import schema
from deste.store.database import Database
from deste.tables.commands import Act, Ready
from deste.tables.opening import TableRequest


@asynccontextmanager
async def running(url):
    with closing(Database(url)) as database:
        room = Room(database, rate_limits=False)
        await room.start()
        try:
            yield room
        finally:
            await room.stop()


async def guest(room):
    return (await room.accounts.add_guest(None, "Guest", "here")).player


async def account(room, admin=False):
    """With no password that works, since hashing one is slow."""
    name = parse_name(f"member {new_id()}")
    return await room.database.write(make_admin if admin else partial(add_account, current=None), name, "")


async def bot_of(room, owner):
    return (await room.bot_accounts.create(owner, f"program {new_id()}")).player


async def started(room, game="pisti", people=2, rules=None, turn_seconds=0, **options):
    """`people` is the players, or how many guests to make."""
    host, *others = [await guest(room) for _ in range(people)] if isinstance(people, int) else people
    request = TableRequest(game, rules, turn_seconds=turn_seconds, seat_draw=False, **options)
    table_id = await room.lobby.open(host, request, "here")
    for player in others:
        await room.lobby.join(player, table_id, None)
    live = await room.registry.get(table_id)
    for player in live.table.players:
        await room.commits.submit(live, Ready("entropy"), player)
    return live


def first_legal(table):
    """The command, and who sends it."""
    seat = table.match.to_act[0]
    view = table.match.view(seat)
    return Act(table.turns[seat], " ".join(view.legal[: view.pick])), table.seats[seat].player


async def move(room, live, times=1):
    for _ in range(times):
        await room.commits.submit(live, *first_legal(live.table))


async def pass_time(room, ms):
    """As if the room had run for this long. What falls due is done soon after."""
    heartbeat = room.heartbeat

    def skip(conn):
        conn.execute(update(schema.room).values(beat_at=heartbeat.now() + ms))

    await room.database.beat(skip)
    heartbeat._offset_ms += ms
    heartbeat._beat_at += ms
    for live in room.registry.held.values():
        room.timers.cancel(live)
        room.timers.set(live)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class Tab:
    """A watcher that keeps what it is sent."""

    social, blocked = False, frozenset()

    def __init__(self, player_id=None):
        self.player_id, self.messages = player_id, []

    def send(self, message):
        self.messages.append(json.loads(message))

    @classmethod
    async def open(cls, room, live, player_id=None):
        tab = cls(player_id)
        await room.registry.watch(await room.registry.get(live.id), tab)
        return tab
