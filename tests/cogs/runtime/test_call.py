import asyncio
import threading

import pytest

from cogs.runtime import call as call_module
from cogs.runtime.app import App
from cogs.runtime.call import Call
from cogs.runtime.jobs.workers import ThreadWorkers
from solver.common.errors import Refusal


@pytest.fixture
def command():
    app = App(None, None, {}, ThreadWorkers(), ThreadWorkers())

    async def run(user_id, way, job):
        call = Call(app, user_id, "")
        async with call.in_turn():
            return await getattr(call, way)(job)

    return lambda *arguments: asyncio.create_task(run(*arguments))


@pytest.fixture
def gate():
    yield (event := threading.Event())
    event.set()


async def test_a_users_command_waits_for_their_last_and_nobody_elses_does(command, gate):
    first, second = command(1, "run", gate.wait), command(1, "run", gate.is_set)
    assert await command(2, "run", gate.is_set) is False
    gate.set()
    assert await asyncio.gather(first, second) == [True, True]


async def test_a_quick_command_passes_its_users_own_search(command, gate):
    search = command(1, "search", gate.wait)
    assert await command(1, "run", gate.is_set) is False
    gate.set()
    assert await search


async def test_a_wait_that_is_too_long_ends_in_a_message(command, gate, monkeypatch):
    monkeypatch.setattr(call_module, "TURN_WAIT_SECONDS", 0.01)
    first = command(1, "run", gate.wait)
    with pytest.raises(Refusal, match="still running"):
        await command(1, "run", gate.is_set)
    gate.set()
    assert await first and await command(1, "run", gate.is_set)
