"""What keeps a table's changes in order, and a crowd from delaying them."""

import asyncio

from deste.live.spectators import SLICE, Crowd
from deste.live.turnstile import Turnstile
from tests.support.room import move, running, started


async def test_a_turnstile_lets_one_through_at_a_time_and_outlives_cancelled_waiters():
    turnstile, order = Turnstile(), []

    async def go(name):
        async with turnstile:
            order.append(name)
            await asyncio.sleep(0)
            order.append(name)

    turnstile.taken = True
    waiting = {name: asyncio.create_task(go(name)) for name in "abcd"}
    await asyncio.sleep(0)
    waiting["a"].cancel()
    turnstile.release()
    # Its turn has come, and it has not yet noticed.
    waiting["b"].cancel()
    await asyncio.wait(waiting.values(), timeout=5)
    assert (order, turnstile.taken) == (list("ccdd"), False)


async def test_a_move_during_the_rest_between_hands_brings_the_timer_forward(tmp_path):
    async with running(f"sqlite:///{tmp_path}/room.db") as room:
        live = await started(room, rules={"target": 1000}, turn_seconds=30)
        await move(live, 48)
        # As when the timer rings early and sets itself again.
        live.autoplay.stop()
        live.autoplay.arm()
        await move(live, 1)
        assert live.autoplay._timer_at == live.table.since + 30_000


class Spectator:
    def __init__(self):
        self.got = []
        self.send = self.got.append


async def test_a_crowd_is_written_to_later_in_order_and_skips_to_the_newest():
    crowd, spectators = Crowd(), [Spectator() for _ in range(3 * SLICE + 1)]
    for state in (b"1", b"2", b"3"):
        crowd.tell(state, spectators)
    assert not any(spectator.got for spectator in spectators)
    async with asyncio.timeout(5):
        while not all(b"3" in spectator.got for spectator in spectators):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    assert [spectator.got for spectator in spectators] == [[b"1", b"3"]] * len(spectators)
