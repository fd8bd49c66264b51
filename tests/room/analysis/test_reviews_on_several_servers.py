"""A review that one server took, as the other sees it."""

import asyncio

from tests.support.room import move, running, started, until


class BusyWorkers:
    async def run(self, *_job):
        await asyncio.Event().wait()


async def test_a_waiting_review_is_seen_and_cancelled_on_another_server(postgres):
    url = postgres.new_database()
    async with running(url) as one, running(url) as other:
        one.workers = BusyWorkers()
        live = await started(one)
        await move(one, live, 48)
        await until(lambda: one.heartbeat.server_id in other.heartbeat.live_servers)

        async def statuses():
            return [(await other.reviews.status(None, live.id, seat))["status"] for seat in (0, 1)]

        for seat in (0, 1):
            await one.reviews.request(None, "2001:db8::/64", live.id, seat)
        assert await statuses() == ["queued", "queued"]
        await other.reviews.cancel(None, "someone else", live.id, 0)
        async with asyncio.timeout(20):
            while (await other.reviews.cancel(None, "2001:db8::/64", live.id, 1))["status"] != "none":  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert await statuses() == ["queued", "none"]
