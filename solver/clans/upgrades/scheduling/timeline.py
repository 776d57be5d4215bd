"""A schedule in the making. Jobs go in one by one, each at its earliest, so it is always legal."""

from copy import copy

from solver.clans.upgrades.scheduling.problem import Crew, Job, Problem
from solver.clans.upgrades.scheduling.purse import NEVER


class Timeline:
    def __init__(self, problem: Problem) -> None:
        jobs = problem.jobs
        self.problem = problem
        # Each job with its start and its worker's number, in the order that they went in.
        self.placed: list[tuple[int, int, int]] = []
        self.free = {crew: list(times) for crew, times in problem.free.items()}
        self.purses = list(problem.purses)
        # When all that a job waits for has ended, as far as that is placed.
        self.ready = [max(job.release, problem.now) for job in jobs]
        self._unplaced = [len(job.after) + len(job.after_chosen) for job in jobs]
        # The jobs that wait for no unplaced job.
        self.open: dict[Crew, list[int]] = {crew: [] for crew in self.free}
        # What is not placed yet: seconds by crew, and prices by purse, of all and of the builders.
        self.work = dict.fromkeys(self.free, 0)
        self.owed = [0] * len(self.purses)
        self.builders_owe = self.owed[:]
        for number, job in enumerate(jobs):
            self._tally(job, 1)
            if not self._unplaced[number]:
                self.open[job.crew].append(number)
        # The sum of each placed job's wait for its start, times its worth.
        self.delay = 0.0

    def copy(self) -> "Timeline":
        twin = copy(self)
        twin.placed, twin.purses, twin.owed = self.placed[:], self.purses[:], self.owed[:]
        twin.ready, twin._unplaced = self.ready[:], self._unplaced[:]
        twin.free = {crew: times[:] for crew, times in self.free.items()}
        twin.open = {crew: numbers[:] for crew, numbers in self.open.items()}
        twin.work, twin.builders_owe = dict(self.work), self.builders_owe[:]
        return twin

    def finish(self, crew: Crew) -> int:
        return max(self.free[crew], default=self.problem.now)

    def earliest(self, number: int) -> int:
        """When an open job could start: NEVER while no placed storage holds its price."""
        job = self.problem.jobs[number]
        paid = self.purses[job.purse].pays_at(job.price)
        if paid == NEVER:
            return NEVER
        moment = max(min(self.free[job.crew]), self.ready[number], paid)
        return self.problem.first_start(job, moment)

    def place(self, number: int, start: int) -> None:
        """Put in an open job at its `earliest`."""
        problem, job = self.problem, self.problem.jobs[number]
        end, free = start + job.seconds, self.free[job.crew]
        # The worker who has waited least, which keeps the others for jobs that can start sooner.
        worker = free.index(max([each for each in free if each <= start]))
        free[worker] = end
        self.placed.append((number, start, worker))
        self.open[job.crew].remove(number)
        self._tally(job, -1)
        self.delay += job.worth * (start - problem.now)
        self.purses[job.purse] = self.purses[job.purse].paid(job.price, start)
        if job.room:
            self.purses[job.room_in] = self.purses[job.room_in].grown(job.room, end)
        for later in problem.followers[number]:
            self.ready[later] = max(self.ready[later], end)
            self._unplaced[later] -= 1
            if not self._unplaced[later]:
                self.open[problem.jobs[later].crew].append(later)

    def _tally(self, job: Job, sign: int) -> None:
        self.work[job.crew] += sign * job.seconds
        self.owed[job.purse] += sign * job.price
        if job.crew == "builders":
            self.builders_owe[job.purse] += sign * job.price
