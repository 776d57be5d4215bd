"""A time before which no legal schedule can finish. Each part drops some rules, and adds none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from solver.clans.upgrades.scheduling.problem import Crew, Job, Problem
from solver.clans.upgrades.scheduling.purse import NEVER, Purse
from solver.common.durations import DAY


def lower_bound(problem: Problem, crew: Crew = "builders") -> int:
    own = [n for n, job in enumerate(problem.jobs) if job.crew == crew]
    busy_until = max(problem.free[crew], default=problem.now)
    if not own:
        return busy_until
    starts = earliest_starts(problem)
    jobs = [(starts[n], problem.jobs[n]) for n in own]
    longest_chain = max(start + job.seconds for start, job in jobs)
    shared = max(busy_until, longest_chain, *_shared_work(problem, crew, jobs))
    others = (*_work_before(problem, crew), *_earning(problem, crew), _whole_jobs(problem, crew))
    return max(shared, *others, *_earning_between_pauses(problem, crew))


def earliest_starts(problem: Problem) -> list[int]:
    """Each job's start if workers and loot were endless."""

    def starts_with(purses: Sequence[Purse]) -> list[int]:
        starts: list[int] = []
        for job in problem.jobs:
            ends = (starts[n] + problem.jobs[n].seconds for n in job.after)
            stored = purses[job.purse].stores_at(job.price) if purses else 0
            moment = max(min(problem.free[job.crew]), job.release, stored, *ends)
            starts.append(problem.first_start(job, moment))
        return starts

    purses = list(problem.purses)
    for job, start in zip(problem.jobs, starts_with(()), strict=True):
        if job.room:
            purses[job.room_in] = purses[job.room_in].grown(job.room, start + job.seconds)
    return starts_with(purses)


def chain_lengths(problem: Problem) -> list[int]:
    """The seconds of each job and of the longest run of its crew's jobs that must follow it."""
    lengths = [job.seconds for job in problem.jobs]
    for number, job in reversed(list(enumerate(problem.jobs))):
        for earlier in job.after:
            if problem.jobs[earlier].crew == job.crew:
                through = problem.jobs[earlier].seconds + lengths[number]
                lengths[earlier] = max(lengths[earlier], through)
    return lengths


def level_finish(free: Sequence[int], work: int) -> int:
    """When workers finish work that can be split among them at will."""
    totals = accumulate(sorted(free))
    return min(-(-(total + work) // count) for count, total in enumerate(totals, 1))


def _shared_work(problem: Problem, crew: Crew, jobs: list[tuple[int, Job]]) -> Iterator[int]:
    """The jobs that cannot start before some moment, shared out evenly from that moment."""
    free = [problem.waking.next(each) for each in problem.free[crew]]
    # The clocks must have been looked at for a whole year, to know whether they change.
    problem.waking.next(problem.now + 366 * DAY)
    least_wait = cache(problem.waking.least_wait)
    # A job also keeps its worker until the player wakes, unless it is that worker's last.
    spared = sum(sorted(least_wait(job.seconds) for _, job in jobs)[-len(free) :])
    work = waits = 0
    for start, job in sorted(jobs, key=lambda pair: -pair[0]):
        work += job.seconds
        waits += least_wait(job.seconds)
        yield level_finish([max(each, start) for each in free], work + max(waits - spared, 0))


def _work_before(problem: Problem, crew: Crew) -> Iterator[int]:
    """The jobs that some stretch of work must follow, shared out evenly before that stretch."""
    free = [problem.waking.next(each) for each in problem.free[crew]]
    jobs = zip(chain_lengths(problem), problem.jobs, strict=True)
    tails = [(length - job.seconds, job.seconds) for length, job in jobs if job.crew == crew]
    work = 0
    for tail, seconds in sorted(tails, reverse=True):
        work += seconds
        yield level_finish(free, work) + tail


def _whole_jobs(problem: Problem, crew: Crew) -> int:
    """No job is split: the longest few must fit, even if each were as short as the least."""
    free = [problem.waking.next(each) for each in problem.free[crew]]
    lengths = sorted((job.seconds for job in problem.jobs if job.crew == crew), reverse=True)
    bound = problem.now
    for count in range(1, min(len(lengths), 8 * len(free)) + 1):
        loads = list(accumulate(reversed(lengths[:count])))
        bound = max(bound, sorted(each + load for each in free for load in loads)[count - 1])
    return bound


def _earning(problem: Problem, crew: Crew) -> Iterator[int]:
    """The jobs with at least so much work to follow must all be paid for that long before."""
    lengths = chain_lengths(problem)
    spent = [0] * len(problem.purses)
    for number in sorted(range(len(lengths)), key=lambda n: -lengths[n]):
        job = problem.jobs[number]
        purse = problem.purses[job.purse]
        if job.crew == crew and purse.income:
            spent[job.purse] += job.price
            earned = problem.now + max(spent[job.purse] * DAY - purse.held, 0) // purse.income
            yield problem.waking.next(earned) + lengths[number]


def _earning_between_pauses(problem: Problem, crew: Crew) -> Iterator[int]:
    """While a pause keeps the longer jobs from starting, what the storages cannot hold is lost."""
    for place, purse in enumerate(problem.purses):
        if not (purse.income and problem.pauses):
            continue
        room = purse.rooms[-1] + sum(job.room for job in problem.jobs if job.room_in == place)
        prices = Counter[int]()
        for job in problem.jobs:
            if job.pauses and (job.crew, job.purse) == (crew, place):
                prices[job.seconds] += job.price
        owed = 0
        for seconds in sorted(prices, reverse=True):
            owed += prices[seconds] * DAY
            yield _paid_by(problem, purse.income, purse.held, room * DAY, owed, seconds) + seconds


def _paid_by(problem: Problem, income: int, held: int, room: int, owed: int, seconds: int) -> int:
    """If every coin were spent as soon as a job of this length could start."""
    spent_at = opens = problem.now
    for pause, resumes in (*problem.pauses, (NEVER, NEVER)):
        if (closes := pause - seconds) >= opens:
            owed -= max(held, min(held + income * (opens - spent_at), room))
            if owed <= income * (closes - opens):
                break
            owed, held, spent_at = owed - income * (closes - opens), 0, closes
        opens = resumes
    return opens + max(owed, 0) // income
