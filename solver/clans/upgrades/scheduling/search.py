"""Search for the schedule that finishes first. The same problem always gets the same answer."""

from random import Random

from solver.clans.upgrades.scheduling.bound import chain_lengths, level_finish
from solver.clans.upgrades.scheduling.dispatch import Dispatcher, Habit
from solver.clans.upgrades.scheduling.problem import Crew, Problem
from solver.clans.upgrades.scheduling.purse import NEVER
from solver.clans.upgrades.scheduling.timeline import Timeline
from solver.common.durations import DAY, HOUR

# Counted in jobs looked at and not in seconds, so that a busy machine gives the same plan.
EFFORT = 360_000
# This many last jobs are tried in every order, as far as the effort goes.
EXACT_JOBS = 8
# A schedule may finish a day later if the jobs of worth start this many days sooner on average.
_DAYS_FOR_A_DAY = 20
_FIRST_HABIT = Habit(
    wish=4 * DAY, awkward=1, long=0.01, margin=1.5, urgent=1, thrift=0, reserve=0.8
)


def schedule(problem: Problem, effort: int = EFFORT) -> Timeline:
    timeline = Timeline(problem)
    if problem.is_paid_for:
        return _search(timeline, tuple(problem.free), effort)
    # With loot at hand the others take nothing from the builders, and only wait for them.
    for crew in problem.free:
        timeline = _search(timeline, (crew,), effort if crew == "builders" else effort // 8)
    return timeline


def _search(settled: Timeline, crews: tuple[Crew, ...], effort: int) -> Timeline:
    """Try many ways to go on, settle the first part of the best, and try again from there."""
    problem, chance = settled.problem, Random(0)
    jobs = [job for job in problem.jobs if job.crew in crews]
    if not jobs:
        return settled
    dispatcher = Dispatcher(problem, crews)
    worth = sum(min(job.worth, 1) for job in jobs) or 1

    def cost(timeline: Timeline) -> float:
        return _finish(timeline, crews) + timeline.delay / worth / _DAYS_FOR_A_DAY

    best, habit = dispatcher.fill(settled, _FIRST_HABIT, chance), _FIRST_HABIT
    stages = [len(jobs)]
    while stages[-1] > EXACT_JOBS:
        stages.append(max(stages[-1] * 2 // 3, EXACT_JOBS))
    for done, left in enumerate(stages):
        settled = settled.copy()
        for number, start, _ in best.placed[len(settled.placed) : len(best.placed) - left]:
            settled.place(number, start)
        if left > EXACT_JOBS:
            until = dispatcher.effort + (effort - dispatcher.effort) / (len(stages) - 1 - done)
            while dispatcher.effort < until:
                varied = _varied(habit, chance)
                tried = dispatcher.fill(settled, varied, chance)
                if cost(tried) < cost(best):
                    best, habit = tried, varied
    return _best_ending(settled, crews, best, effort // 2)


def _finish(timeline: Timeline, crews: tuple[Crew, ...]) -> float:
    """The first crew's finish and the last of all, which count alike."""
    return (timeline.finish(crews[0]) + max(map(timeline.finish, crews))) / 2


def _varied(habit: Habit, chance: Random) -> Habit:
    def pick(kept: float, *others: float) -> float:
        return kept if chance.random() < 0.5 else chance.choice(others)

    return Habit(
        wish=pick(habit.wish, DAY / 2, DAY, 2 * DAY, 4 * DAY),
        awkward=pick(habit.awkward, 0, 0.5, 1, 2),
        long=pick(habit.long, 0, 0.003, 0.01, 0.05),
        margin=pick(habit.margin, 0.3, 0.7, 1.5, 3),
        urgent=pick(habit.urgent, 0.1, 0.3, 1, 3),
        thrift=pick(habit.thrift, 0, 0.3, 1, 10),
        reserve=pick(habit.reserve, 0.5, 0.8, 1.5, NEVER),
        noise=chance.choice((HOUR, 3 * HOUR, 12 * HOUR, 2 * DAY)),
    )


def _best_ending(
    settled: Timeline, crews: tuple[Crew, ...], best: Timeline, effort: int
) -> Timeline:
    """Branch and bound over the orders in which the jobs that are left can start."""
    jobs, lengths = settled.problem.jobs, chain_lengths(settled.problem)
    stack = [(settled, (0, 0))]
    while stack and effort > 0:
        timeline, last = stack.pop()
        # Each step copies a timeline, which takes longer the more jobs it has.
        effort -= 20 + len(jobs) // 20
        if len(timeline.placed) == len(best.placed):
            best = min(best, timeline, key=lambda each: (_finish(each, crews), each.delay))
            continue
        starts = [(timeline.earliest(n), n) for crew in crews for n in timeline.open[crew]]
        ends = {crew: timeline.finish(crew) for crew in crews}
        for crew in crews:
            if timeline.work[crew]:
                free = [max(each, last[0]) for each in timeline.free[crew]]
                ends[crew] = max(ends[crew], level_finish(free, timeline.work[crew]))
        for start, number in starts:
            if start < NEVER:
                crew = jobs[number].crew
                ends[crew] = max(ends[crew], max(start, last[0]) + lengths[number])
        at_least = (ends[crews[0]] + max(ends.values())) / 2
        if (at_least, timeline.delay) >= (_finish(best, crews), best.delay):
            continue
        # Any schedule can be put in by the order of its starts, so no other order is tried.
        for start, number in sorted(starts, reverse=True):
            if last <= (start, number) and start < NEVER:
                branch = timeline.copy()
                branch.place(number, start)
                stack.append((branch, (start, number)))
    return best
