"""Events in a room of the test's own process."""

import asyncio

from deste.room.events import entering, lookup, organising, tables
from deste.room.events.request import EventRequest
from deste.tables.commands import Act, Leave, Ready
from tests.support.room import Tab, account, guest, until


class Night:
    """An event with its organiser, who does not play, and its entrants."""

    @classmethod
    async def make(cls, room, entrants=0, format="swiss", game="pisti", **options):
        night = cls()
        night.room, night.organiser = room, await account(room)
        request = EventRequest("Cuma", game, format, **{"pace": "instant", "turn_seconds": 300} | options)
        night.id = (await organising.create(room, night.organiser, request)).id
        night.players = [await night.enter() for _ in range(entrants)]
        return night

    async def enter(self, player=None, partner=None):
        player = player or await guest(self.room)
        await entering.enter(self.room, player, self.id, partner and partner.id)
        # Entries are ordered by the millisecond.
        await asyncio.sleep(0.002)
        return player

    async def seen(self, viewer=None, **options):
        return await self.room.events.describe(await lookup.find(self.room, self.id), viewer, **options)

    async def table(self, player):
        table = await tables.table_of(self.room, player, await lookup.find(self.room, self.id))
        return await self.room.registry.get(table.table_id)

    async def finish_round(self):
        for table in (await self.seen())["tables"]:
            if person := next(filter(None, table["seats"]), None):
                await play_out(self.room, await self.table(await self.room.accounts.find(person["id"])))
        async with asyncio.timeout(20):
            while (await self.seen())["tables_left"]:  # noqa: ASYNC110
                await asyncio.sleep(0.01)


async def play_out(room, live):
    """Everyone leaves, and so the clock plays for them."""
    for player in live.table.players:
        if live.table.seat_of(player) is not None:
            await room.commits.submit(live, Leave(), player)
    await until(lambda: live.table.status in ("over", "closed"))


async def play_by_hand(room, live, choose=lambda view: view.legal[: view.pick]):
    for player in live.table.players:
        await Tab.open(room, live, player)
        await room.commits.submit(live, Ready(player), player)
    while live.table.status != "over":
        await until(lambda: live.table.status == "over" or _person_to_act(live.table) is not None)
        if (seat := _person_to_act(live.table)) is not None:
            action = " ".join(choose(live.table.match.view(seat)))
            await room.commits.submit(live, Act(live.table.turns[seat], action), live.table.seats[seat].player)


def _person_to_act(table):
    return next((seat for seat in table.match.to_act if table.seats[seat].player), None)
