"""The executors that solve and draw, so that the event loop never does."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Protocol, TypeVar

from solver.common.errors import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

MAX_WAITING = 2000
RESTARTING = "I am restarting. Try again in a minute."


class Workers(Protocol):
    async def start(self) -> None: ...
    async def run(self, job: Callable[[], T], deadline: float) -> T: ...
    async def close(self) -> None: ...


class ThreadWorkers:
    """For the terminal, where starting processes would take longer than the one job."""

    async def start(self) -> None:
        pass

    async def run(self, job: Callable[[], T], deadline: float) -> T:
        return await asyncio.to_thread(job)

    async def close(self) -> None:
        pass


class ProcessWorkers:
    """A pool in which a worker that dies or hangs is replaced without harming other jobs."""

    def __init__(
        self, size: int, *, warm_up: Callable[[], None] | None = None, background: bool = False
    ) -> None:
        """`background` workers give way to every other process."""
        self._workers = [_Worker(warm_up, background) for _ in range(size)]
        self._idle = list(self._workers)
        self._vacancies = asyncio.Semaphore(size)
        self._jobs = 0

    async def start(self) -> None:
        await asyncio.gather(*(worker.start() for worker in self._workers))

    async def run(self, job: Callable[[], T], deadline: float) -> T:
        """Run a picklable job, giving it `deadline` seconds from when it starts."""
        if self._jobs >= MAX_WAITING:
            raise Refusal("I have too much to do just now. Try again in a minute.")
        self._jobs += 1
        try:
            async with self._vacancies:
                worker = self._idle.pop()
                try:
                    return await worker.run(job, deadline)
                finally:
                    self._idle.append(worker)
        finally:
            self._jobs -= 1

    async def close(self) -> None:
        for worker in self._workers:
            worker.kill()


class _Worker:
    """One process in an executor of its own, since a dead process breaks its whole executor."""

    def __init__(self, warm_up: Callable[[], None] | None, background: bool) -> None:
        self._warm_up = warm_up
        self._background = background
        self._executor: ProcessPoolExecutor | None = None
        self._pid: int | None = None

    async def start(self) -> None:
        if self._executor:
            return
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        self._pid = await self._submit(os.getpid)
        await self._submit(_settle_in, self._background)
        if self._warm_up:
            await self._submit(self._warm_up)

    async def run(self, job: Callable[[], T], deadline: float) -> T:
        # A process may have died while idle, so a job gets one more try. Jobs only compute.
        for _ in range(2):
            try:
                await self.start()
                async with asyncio.timeout(deadline):
                    return await self._submit(job)
            except BrokenProcessPool:
                log.warning("A worker died; starting another")
                self._pid = None
                self.kill()
            except TimeoutError:
                log.warning("A job ran past %g s; replacing its worker", deadline)
                self.kill()
                raise Refusal("That took too long, so I stopped it. Try a simpler one.") from None
            except asyncio.CancelledError:
                self.kill()  # Cancelling an await does not stop the process.
                raise
        raise Refusal("The solver crashed on that. Try again in a moment.")

    def kill(self) -> None:
        if self._pid:
            with suppress(ProcessLookupError):
                os.kill(self._pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
        self._executor = self._pid = None

    async def _submit(self, job: Callable[..., T], *arguments: object) -> T:
        if not self._executor:
            raise Refusal(RESTARTING)
        return await asyncio.get_running_loop().run_in_executor(self._executor, job, *arguments)


def _settle_in(background: bool) -> None:
    # Ctrl-C and systemd signal every process, but the bot decides when its workers stop.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if background and hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
