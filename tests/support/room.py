"""A room in the test's own process, with no HTTP."""

from contextlib import asynccontextmanager, closing

from deste.room.room import Room
from deste.store.database import Database
from deste.tables import commands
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


async def started(room, game="pisti", people=2, rules=None, turn_seconds=0):
    host, *others = [(await room.accounts.add_guest(None, "Guest", "here")).player for _ in range(people)]
    request = TableRequest(game, rules, turn_seconds=turn_seconds, seat_draw=False)
    table_id = await room.lobby.open(host, request, "here")
    for player in others:
        await room.lobby.join(player, table_id, None)
    live = await room.registry.get(table_id)
    for player in live.table.players:
        await live.run(lambda table, player=player: commands.ready(table, player, "entropy"))
    return live


def first_legal(table):
    seat = table.match.to_act[0]
    view = table.match.view(seat)
    return commands.act(table, table.seats[seat].player, table.turns[seat], " ".join(view.legal[: view.pick]))


async def move(live, times):
    for _ in range(times):
        await live.run(first_legal)
