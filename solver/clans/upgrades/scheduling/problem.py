"""What is to be scheduled. Times are Unix times, and jobs name one another by their place."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from solver.clans.upgrades.scheduling.hours import Waking
from solver.clans.upgrades.scheduling.purse import Purse

Crew = Literal["builders", "laboratory", "pets"]


@dataclass(frozen=True, slots=True)
class Job:
    seconds: int
    crew: Crew = "builders"
    # Earlier jobs that must have ended.
    after: tuple[int, ...] = ()
    # The same, where other jobs could have served: the lower bound must not rest on these.
    after_chosen: tuple[int, ...] = ()
    # When the timers that it waits for end.
    release: int = 0
    price: int = 0
    purse: int = 0
    # The room that it adds when it ends, and to which purse.
    room: int = 0
    room_in: int = 0
    # It may not run during a pause.
    pauses: bool = False
    # How much the player wants it early: as a rule, from 0 to 1.
    worth: float = 0
    # The storage jobs that are the quickest way to hold its price. Only a guide for the search.
    storages: tuple[int, ...] = ()


@dataclass(frozen=True)
class Problem:
    now: int
    jobs: tuple[Job, ...]
    # When each worker of a crew is next free.
    free: Mapping[Crew, tuple[int, ...]]
    waking: Waking
    purses: tuple[Purse, ...]
    # Starts and ends, in order and apart.
    pauses: tuple[tuple[int, int], ...] = ()

    @cached_property
    def followers(self) -> list[list[int]]:
        followers: list[list[int]] = [[] for _ in self.jobs]
        for number, job in enumerate(self.jobs):
            for earlier in (*job.after, *job.after_chosen):
                followers[earlier].append(number)
        return followers

    @cached_property
    def _pause_ends(self) -> list[int]:
        return [end for _, end in self.pauses]

    @property
    def is_paid_for(self) -> bool:
        """Whether loot limits it."""
        return any(purse.income is not None for purse in self.purses)

    def first_start(self, job: Job, moment: int) -> int:
        """The first start at or after a moment that the player's day and the pauses allow."""
        start = self.waking.next(moment)
        if job.pauses:
            at = bisect_right(self._pause_ends, start)
            while at < len(self.pauses) and self.pauses[at][0] < start + job.seconds:
                start = self.waking.next(max(start, self.pauses[at][1]))
                at += 1
        return start

    def last_start(self, job: Job, end: int) -> int:
        """The last such start from which a job is over by `end`."""
        start = self.waking.last(end - job.seconds)
        if job.pauses:
            at = bisect_left(self.pauses, (start + job.seconds,)) - 1
            while at >= 0 and self.pauses[at][1] > start:
                start = self.waking.last(min(start, self.pauses[at][0] - job.seconds))
                at -= 1
        return start
