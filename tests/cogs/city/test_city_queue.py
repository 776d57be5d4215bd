"""simcord cannot overlap commands, so these call the real handlers directly."""

import asyncio
from dataclasses import replace

import pytest

from cogs.city import queue
from cogs.runtime.call import Call
from cogs.runtime.jobs.workers import ThreadWorkers
from solver.city.rules.formats import share_string
from solver.common.errors import Refusal
from tests.solver.city.cities import WOODLAND


class Lane(ThreadWorkers):
    """One job at a time, like the bot's search process, which a test can keep busy."""

    def __init__(self):
        self.busy = asyncio.Lock()
        self.arrivals = asyncio.Semaphore(0)

    async def run(self, job, deadline):
        self.arrivals.release()
        async with self.busy:
            return await super().run(job, deadline)


@pytest.fixture
def lane():
    return Lane()


@pytest.fixture
def start(new_bot, lane, monkeypatch):
    monkeypatch.setattr(queue, "SLICE_SECONDS", 0)
    app = replace(new_bot().app, workers=ThreadWorkers(), searches=lane)

    def start(user_id, command="city optimize", **options):
        call = Call(app, user_id, "ada", on_discord=True)
        respond = app.handlers[command].respond
        return asyncio.create_task(respond(call, city=share_string(WOODLAND), **options))

    return start


async def test_a_user_has_one_search_at_a_time_and_the_queue_is_bounded(start, lane, monkeypatch):
    monkeypatch.setattr(queue, "MAX_SEARCHES", 2)
    async with lane.busy:
        running = [start(1, generations=1), start(2, generations=1)]
        for _ in running:
            await lane.arrivals.acquire()
        with pytest.raises(Refusal, match="still running"):
            await start(1, generations=1)
        with pytest.raises(Refusal, match="queue is full"):
            await start(3, generations=1)
    await asyncio.gather(*running)
    replies = await asyncio.gather(start(1, generations=1), start(3, generations=1))
    assert [reply.data["generations"] for reply in replies] == [1, 1]


async def test_a_short_search_does_not_wait_for_a_long_one_to_end(start):
    long, short = start(1, generations=12), start(2, generations=1)
    await short
    assert not long.done()
    assert (await long).data["generations"] == 12


async def test_a_search_leaves_the_quick_workers_free(start, lane):
    async with lane.busy:
        search = start(1, generations=1)
        assert (await start(1, "city score")).picture and not search.done()
    assert (await search).data["generations"] == 1
