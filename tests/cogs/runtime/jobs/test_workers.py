import asyncio
import os
import sys
import time
from functools import partial

import pytest

from cogs.runtime.app import App
from cogs.runtime.call import Call
from cogs.runtime.jobs import workers as workers_module
from cogs.runtime.jobs.process import MEMORY_BYTES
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
    jobs = (pool.run(partial(abs, -1), 60) for _ in range(6))
    *accepted, turned_away = await asyncio.gather(*jobs, return_exceptions=True)
    assert accepted == [1] * 5 and isinstance(turned_away, Refusal)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap")
async def test_a_job_that_needs_too_much_memory_gets_a_message(pool):
    with pytest.raises(Refusal, match="memory"):
        await pool.run(partial(bytearray, MEMORY_BYTES), 60)
    assert await pool.run(partial(abs, -2), 60) == 2


async def test_whoever_has_used_least_goes_next():
    pool, order = ProcessWorkers(1), []

    async def ask(user):
        await pool.run(os.getpid, 60, user)
        order.append(user)

    await pool.start()
    await pool.run(partial(time.sleep, 0.3), 60, "heavy")
    await pool.run(os.getpid, 60, "light")
    await asyncio.gather(*map(ask, ["first", "heavy", "light", "new"]))
    await pool.close()
    assert order == ["first", "new", "light", "heavy"]


async def test_long_jobs_make_way_for_a_quick_one_and_still_finish(tmp_path, monkeypatch):
    pool = ProcessWorkers(1, spare=1)
    monkeypatch.setattr(workers_module, "HEAVY_SECONDS", 0.1)
    monkeypatch.setattr(workers_module, "QUICK_SECONDS", 0.05)
    go = tmp_path / "go"
    until_told = f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.01)"
    long = [asyncio.create_task(pool.run(partial(exec, until_told, {}), 60, n)) for n in range(3)]
    await asyncio.sleep(0)
    for _ in range(3):
        assert await pool.run(partial(abs, -2), 60) == 2
    assert not any(each.done() for each in long)
    go.touch()
    assert await asyncio.gather(*long) == [None] * 3
    await pool.close()


async def test_a_slow_job_of_a_light_user_is_never_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(workers_module, "QUICK_SECONDS", 0.05)
    monkeypatch.setattr(workers_module, "HEAVY_SECONDS", 60)
    pool, starts = ProcessWorkers(1, spare=1), tmp_path / "starts"
    slow = f"import time\nprint(file=open({str(starts)!r}, 'a'), flush=True); time.sleep(0.3)"
    await asyncio.gather(*(pool.run(partial(exec, slow, {}), 60, user) for user in range(4)))
    await pool.close()
    assert starts.read_text() == "\n" * 4


async def test_equal_problems_are_solved_once(pool):
    app = App(None, None, {}, pool, pool)
    answers = await asyncio.gather(*(Call(app, n, "").solve(os.urandom, 8) for n in range(5)))
    assert len(set(answers)) == 1
