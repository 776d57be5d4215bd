"""The executors that solve and draw, so that the event loop never does."""

import asyncio
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from cachetools import LRUCache

from cogs.runtime.failures import Unfinished
from cogs.runtime.jobs.process import Interrupted, Worker

T = TypeVar("T")

MAX_WAITING = 2000
# A job that runs for longer than this is a long one.
QUICK_SECONDS = 0.5
HALF_LIFE_SECONDS = 60


class Workers(Protocol):
    async def start(self) -> None: ...
    async def run(self, job: Callable[[], T], deadline: float, user: Hashable = None) -> T: ...
    async def close(self) -> None: ...


class ThreadWorkers:
    """For the terminal, where starting processes would take longer than the one job."""

    async def start(self) -> None:
        pass

    async def run(self, job: Callable[[], T], deadline: float, user: Hashable = None) -> T:
        return await asyncio.to_thread(job)

    async def close(self) -> None:
        pass


@dataclass(eq=False)
class _Claim:
    # The worker time that its user had lately had when it was made.
    used: float
    is_long: bool
    granted: asyncio.Event = field(default_factory=asyncio.Event)


class ProcessWorkers:
    """A pool that is shared by time used: whoever has lately had least goes next.

    Long jobs are sure of only half of the workers. One that holds any other while a lighter user
    waits is stopped, and starts again when that half has room.
    """

    def __init__(self, size: int, *, preload: Sequence[str] = (), background: bool = False) -> None:
        """Workers import `preload` before any job. `background` ones give way to every process."""
        self._workers = [Worker(preload, background) for _ in range(size)]
        self._long_places = max(size // 2, 1)
        self._idle = list(self._workers)
        self._waiting: list[_Claim] = []
        self._running: dict[_Claim, Worker] = {}
        self._usage = _Usage()
        self._next_look: asyncio.TimerHandle | None = None

    async def start(self) -> None:
        await asyncio.gather(*(worker.start() for worker in self._workers))

    async def run(self, job: Callable[[], T], deadline: float, user: Hashable = None) -> T:
        """Run a picklable job, giving it `deadline` seconds from when it starts."""
        if len(self._waiting) >= MAX_WAITING:
            raise Unfinished("I have too much to do just now. Try again in a minute.")
        with suppress(Interrupted):
            return await self._attempt(job, deadline, user, is_long=False)
        return await self._attempt(job, deadline, user, is_long=True)

    async def close(self) -> None:
        for worker in self._workers:
            worker.close()

    async def _attempt(
        self, job: Callable[[], T], deadline: float, user: Hashable, *, is_long: bool
    ) -> T:
        claim = _Claim(self._usage.of(user), is_long)
        self._waiting.append(claim)
        try:
            self._assign()
            await claim.granted.wait()
            began = time.perf_counter()
            try:
                return await self._running[claim].run(job, deadline)
            finally:
                self._usage.add(user, time.perf_counter() - began)
        finally:
            if claim in self._running:
                self._idle.append(self._running.pop(claim))
            else:
                self._waiting.remove(claim)
            self._assign()

    def _assign(self) -> None:
        while self._idle and (claim := self._next_claim()):
            self._waiting.remove(claim)
            self._running[claim] = self._idle.pop()
            claim.granted.set()
        if self._next_look:
            self._next_look.cancel()
            self._next_look = None
        if self._waiting and not self._idle and len(self._workers) > self._long_places:
            self._make_room()
            loop = asyncio.get_running_loop()
            self._next_look = loop.call_later(QUICK_SECONDS / 10, self._assign)

    def _next_claim(self) -> _Claim | None:
        has_room = sum(claim.is_long for claim in self._running) < self._long_places
        eligible = (claim for claim in self._waiting if has_room or not claim.is_long)
        return min(eligible, key=lambda claim: claim.used, default=None)

    def _make_room(self) -> None:
        running = self._running
        overdue = [c for c in running if not c.is_long and running[c].busy_seconds > QUICK_SECONDS]
        if len(overdue) + sum(claim.is_long for claim in running) <= self._long_places:
            return
        # The latest to start has least work to lose.
        latest = min(overdue, key=lambda claim: running[claim].busy_seconds)
        used = latest.used + running[latest].busy_seconds
        if any(not claim.is_long and claim.used < used for claim in self._waiting):
            running[latest].interrupt()


class _Usage:
    """Each user's seconds of worker time, which count for less as they age. None has no account."""

    def __init__(self) -> None:
        self._accounts: LRUCache[Hashable, tuple[float, float]] = LRUCache(10_000)

    def of(self, user: Hashable) -> float:
        if user not in self._accounts:
            return 0
        seconds, at = self._accounts[user]
        return seconds * float(0.5 ** ((time.perf_counter() - at) / HALF_LIFE_SECONDS))

    def add(self, user: Hashable, seconds: float) -> None:
        if user is not None:
            self._accounts[user] = self.of(user) + seconds, time.perf_counter()
