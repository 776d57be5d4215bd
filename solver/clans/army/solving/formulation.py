"""An army problem as an integer program in PuLP, solved to proven optimality by HiGHS."""

import time
from collections.abc import Callable, Iterable
from typing import Any

from solver.clans.army.solving.problem import Constraint, Number, Problem, Solution, Troop
from solver.clans.gamedata.upgradables import MAX_SUPER_KINDS
from solver.common.errors import Refusal

TIME_LIMIT_SECONDS = 10

# The default gap accepts an army that is nearly the best. On models this small, presolve and
# the heuristics cost more than the search.
_HIGHS_OPTIONS = {
    "msg": False,
    "gapRel": 0,
    "gapAbs": 0,
    "threads": 1,
    "presolve": "off",
    "mip_detect_symmetry": False,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_feasibility_tolerance": 1e-8,
}


class Program:
    """Holds a problem's constraints, so that several objectives can be tried on them."""

    def __init__(self, problem: Problem) -> None:
        import pulp  # Slow to import, and only workers need it.

        self._pulp = pulp
        self._deadline = time.monotonic() + TIME_LIMIT_SECONDS
        self.lp = pulp.LpProblem("army", pulp.LpMaximize)
        self._variables = 0
        # With one thread and one order, whatever order they came in, ties break the same way.
        self.counts = {
            troop: self.variable(problem.space // troop.housing, whole=True)
            for troop in sorted(problem.troops, key=lambda troop: troop.name)
        }
        self._by_name = {troop.name: count for troop, count in self.counts.items()}

        housing = self.total(lambda troop: troop.housing)
        self.lp += housing == problem.space if problem.fill_exactly else housing <= problem.space
        for constraint in sorted({c for r in problem.rules for c in r.constraints}, key=repr):
            self.require(constraint)
        gaps = [self.variable() if problem.bend else 0 for _ in problem.bounds]
        for bound, gap in zip(problem.bounds, gaps, strict=True):
            self.require(bound, give=gap)
        self.bend = self.sum(gaps)
        if problem.bend and gaps:
            self.lp += self.bend <= problem.bend
        self._limit_supers(problem.space)

    def variable(self, most: float | None = None, *, whole: bool = False) -> Any:
        self._variables += 1
        kind = "Integer" if whole else "Continuous"
        return self.lp.add_variable(f"x{self._variables:04}", 0, most, kind)

    def sum(self, terms: Iterable[Any]) -> Any:
        return self._pulp.lpSum(terms)

    def total(self, weight: Callable[[Troop], Number | float]) -> Any:
        """The army's total of something that each troop has."""
        return self.sum(float(weight(troop)) * count for troop, count in self.counts.items())

    def require(self, constraint: Constraint, give: Any = 0) -> None:
        """Add a constraint, which may be broken by `give`. Absent troops count as none."""
        weights = dict(constraint.weights)
        terms = [float(weights[name]) * n for name, n in self._by_name.items() if weights.get(name)]
        total = self.sum(terms or [self.variable(0)])
        if constraint.low is not None:
            self.lp += total + give >= float(constraint.low)
        if constraint.high is not None:
            self.lp += total - give <= float(constraint.high)

    def maximise(self, objective: Any) -> Solution | None:
        """The best army, or None if no army meets the constraints."""
        self.lp.setObjective(self.sum([objective]))
        seconds = max(self._deadline - time.monotonic(), 0.001)
        self.lp.solve(self._pulp.HiGHS(timeLimit=seconds, **_HIGHS_OPTIONS))
        status = self.lp.solverModel.getModelStatus().name
        if status in ("kInfeasible", "kUnboundedOrInfeasible"):
            return None
        if status != "kOptimal":
            raise Refusal("I could not prove an army the best in time. Try fewer rules or units.")
        return Solution.of({troop: round(count.value()) for troop, count in self.counts.items()})

    def _limit_supers(self, space: int) -> None:
        supers = [troop for troop in self.counts if troop.is_super]
        if len(supers) > MAX_SUPER_KINDS:
            boosted = [self.variable(1, whole=True) for _ in supers]
            for troop, boost in zip(supers, boosted, strict=True):
                self.lp += self.counts[troop] <= space // troop.housing * boost
            self.lp += self.sum(boosted) <= MAX_SUPER_KINDS


def is_feasible(problem: Problem) -> bool:
    program = Program(problem)
    return program.maximise(program.total(lambda _: 0)) is not None
