import asyncio
import os
import time
from functools import partial

import pytest

from cogs.runtime.app import App
from cogs.runtime.call import Call
from cogs.runtime.jobs import workers as workers_module
from cogs.runtime.jobs.workers import ProcessWorkers
from solver.common.errors import Refusal


@pytest.fixture
async def pool():
    workers = ProcessWorkers(2)
    yield workers
    await workers.close()


def meet(folder):
    """A job that cannot finish until something opens the other end of a named pipe."""
    os.mkfifo(pipe := folder / "pipe")
    return pipe, pipe.read_text


async def test_a_hung_job_is_stopped_without_harming_another_or_the_next(pool, tmp_path):
    pipe, waiting_job = meet(tmp_path)
    innocent = asyncio.create_task(pool.run(waiting_job, 60))
    with pytest.raises(Refusal, match="too long"):
        await pool.run(partial(time.sleep, 600), deadline=0.1)
    await asyncio.to_thread(pipe.write_text, "finished")
    assert await innocent == "finished"
    assert os.getpid() not in await asyncio.gather(*(pool.run(os.getpid, 60) for _ in range(2)))


async def test_a_job_that_kills_its_worker_gets_a_message_and_the_next_works(pool):
    with pytest.raises(Refusal, match="crashed"):
        await pool.run(partial(os._exit, 1), 60)
    assert await pool.run(partial(abs, -2), 60) == 2


async def test_the_queue_is_bounded(pool, monkeypatch):
    monkeypatch.setattr(workers_module, "MAX_WAITING", 3)
    jobs = (pool.run(partial(abs, -1), 60) for _ in range(4))
    *accepted, turned_away = await asyncio.gather(*jobs, return_exceptions=True)
    assert accepted == [1, 1, 1] and isinstance(turned_away, Refusal)


async def test_one_user_cannot_take_every_worker(pool, tmp_path):
    app = App(None, None, {}, pool, pool)
    pipe, waiting_job = meet(tmp_path)
    greedy = Call(app, 1, "greedy")
    first = asyncio.create_task(greedy.run(waiting_job))
    second = asyncio.create_task(greedy.run(abs, -1))
    await asyncio.sleep(0)
    assert await Call(app, 2, "modest").run(abs, -2) == 2
    assert not second.done()
    await asyncio.to_thread(pipe.write_text, "")
    assert await asyncio.gather(first, second) == ["", 1]


async def test_equal_problems_are_solved_once(pool):
    app = App(None, None, {}, pool, pool)
    answers = await asyncio.gather(*(Call(app, n, "").solve(os.urandom, 8) for n in range(5)))
    assert len(set(answers)) == 1
