"""Fill a timeline by a rule of thumb: whoever is free next takes the job that costs least.

A job's cost is in seconds: those that its worker would stand idle, before it and after it, less
what it gains by the player's wish and by the work that waits behind it.
"""

from dataclasses import dataclass
from functools import cache
from random import Random

from solver.clans.upgrades.scheduling.bound import level_finish, lower_bound
from solver.clans.upgrades.scheduling.problem import Crew, Problem
from solver.clans.upgrades.scheduling.purse import NEVER
from solver.clans.upgrades.scheduling.timeline import Timeline
from solver.common.durations import DAY


@dataclass(frozen=True)
class Habit:
    """The weights of one rule of thumb."""

    # The idle seconds that a job of full worth may cause.
    wish: float
    # For a job that tends to end at night: take it whenever it happens to fit.
    awkward: float
    # For each second of the chain that a job begins.
    long: float
    # A chain is urgent once it has less than this many usual jobs' time to spare.
    margin: float
    # For each second by which it has.
    urgent: float
    # For each second of saving up, beside other jobs that take the same resource.
    thrift: float
    # The seconds by which chance may move a job's cost.
    noise: float = 0


class Dispatcher:
    def __init__(self, problem: Problem, crews: tuple[Crew, ...]) -> None:
        self._problem, self._crews = problem, crews
        # How many times a job has been looked at, which is the search's measure of effort.
        self.effort = 0
        self._chains = _chains(problem, crews)
        self._awkward = _usual_waits(problem)
        self._usual = {}
        for crew in crews:
            lengths = [job.seconds for job in problem.jobs if job.crew == crew]
            self._usual[crew] = sum(each * each for each in lengths) / (sum(lengths) or 1)

    def fill(self, timeline: Timeline, habit: Habit, chance: Random) -> Timeline:
        """A copy with every job of the crews placed."""
        timeline = timeline.copy()
        costs: dict[int, float] = {}
        while True:
            turns = sorted((min(timeline.free[c]), c) for c in self._crews if timeline.open[c])
            for _, crew in turns:
                for number in timeline.open[crew]:
                    if number not in costs:
                        costs[number] = self._own_cost(number, habit, chance)
                if choice := self._choose(timeline, crew, habit, costs):
                    timeline.place(*choice)
                    break
            else:
                return timeline

    def _own_cost(self, number: int, habit: Habit, chance: Random) -> float:
        return (
            habit.noise * chance.random()
            - habit.wish * self._problem.jobs[number].worth
            - habit.awkward * self._awkward[number]
            - habit.long * self._chains[number]
        )

    def _choose(
        self, timeline: Timeline, crew: Crew, habit: Habit, costs: dict[int, float]
    ) -> tuple[int, int] | None:
        """The crew's next job and its start."""
        problem, chains, numbers = self._problem, self._chains, timeline.open[crew]
        wakes, free = problem.waking.next, timeline.free[crew]
        now = wakes(min(free))
        earning = [
            purse.at - now + (owed * DAY - purse.held) / purse.income if purse.income else 0
            for purse, owed in zip(timeline.purses, timeline.owed, strict=True)
        ]
        left = max(level_finish(free, timeline.work[crew]) - now, *earning)
        if len(free) > 1:
            left = max(left, *[chains[number] for number in numbers])
        # A lone worker gets through every chain, whatever the order.
        spare = left - habit.margin * self._usual[crew] if len(free) > 1 else NEVER
        urgent = habit.urgent
        ranked = sorted(
            [
                (costs[n] - urgent * (chains[n] - spare) if chains[n] > spare else costs[n], n)
                for n in numbers
            ]
        )
        self.effort += 20 + len(numbers) // 3

        # The best job for each purse, so that saving up for one leaves the others to be spent.
        lanes = len(timeline.purses) if problem.is_paid_for else 1
        least = [float("inf")] * lanes
        best: list[tuple[float, int, int] | None] = [None] * lanes
        for cost, number in ranked:
            job = problem.jobs[number]
            purse = job.purse % lanes
            if cost >= least[purse]:
                if lanes == 1:
                    break
                continue
            self.effort += 2
            paid = timeline.purses[job.purse].pays_at(job.price)
            if paid == NEVER:
                continue
            start = ready = timeline.ready[number]
            if ready > now or paid > now or job.pauses:
                ready = problem.first_start(job, max(ready, now))
                start = problem.first_start(job, paid) if paid > ready else ready
            else:
                start = ready = now
            end = start + job.seconds
            cost += wakes(end) - end + _IDLE * (ready - now)
            saving = start - ready
            stored = timeline.purses[job.purse].stores_at(job.price) if saving else 0
            cost += _IDLE * max(stored - ready, 0)
            if cost + habit.thrift * saving < least[purse]:
                least[purse] = cost + habit.thrift * saving
                scarce = max(earning[purse] - spare, 0) if not saving else 0
                best[purse] = cost + _IDLE * saving - urgent * scarce, number, start
        chosen = min(filter(None, best), default=None)
        return chosen[1:] if chosen else None


# Waiting for a job that is not ready is worse than a night: a job that is would do meanwhile.
_IDLE = 30


def _chains(problem: Problem, crews: tuple[Crew, ...]) -> list[int]:
    """How long before its crew's finish each job must start, with nights and pauses."""
    jobs = problem.jobs
    finishes = {crew: lower_bound(problem, crew) for crew in crews}
    ends = [finishes.get(job.crew, NEVER) for job in jobs]
    chains = [0] * len(jobs)
    # Twice, since a storage can come later in the list than a job whose price it must hold.
    for number in [*reversed(range(len(jobs)))] * 2:
        job = jobs[number]
        if job.crew in crews:
            start = problem.last_start(job, ends[number])
            chains[number] = finishes[job.crew] - start
            for earlier in (*job.after, *job.after_chosen, *job.storages):
                ends[earlier] = min(ends[earlier], start)
    return chains


def _usual_waits(problem: Problem) -> list[float]:
    """How long each job stands finished, on average over the times at which it could start."""
    wakes = problem.waking.next
    starts = [wakes(problem.now + step) for step in range(0, DAY, DAY // 48)]

    @cache
    def usual_wait(seconds: int) -> float:
        return sum(wakes(each + seconds) - each - seconds for each in starts) / len(starts)

    return [usual_wait(job.seconds % DAY) for job in problem.jobs]
