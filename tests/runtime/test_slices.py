"""Long work leaves the event loop to others between its slices."""

import asyncio

from deste.runtime import slices


def test_jobs_take_turns_and_the_loop_comes_round_after_every_slice(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", -1)
    done = []

    async def main():
        turns = slices.Slices()

        async def job(name):
            return [item async for item in turns.each(done.append(name) or number for number in range(5))]

        jobs = asyncio.gather(job("a"), job("b"), job("c"))
        while not jobs.done():
            done.append("|")
            await asyncio.sleep(0)
        return await jobs

    assert asyncio.run(main()) == [[0, 1, 2, 3, 4]] * 3
    assert "".join(done).replace("|", "") == "abc" * 5
    assert max(map(len, "".join(done).split("|"))) == 1
