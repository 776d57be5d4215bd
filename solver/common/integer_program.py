"""An integer or linear program, built in PuLP and solved by HiGHS."""

import math
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from solver.common.errors import Refusal

# A PuLP variable, a linear expression of them, or a plain number.
Expression = Any

_TOO_MUCH = "That is too much for me to solve in time. Try a smaller case."
# One thread, so that ties break the same way every time.
_OPTIONS = {"msg": False, "gapAbs": 0, "threads": 1, "mip_feasibility_tolerance": 1e-8}
# On a few dozen variables, presolve and the heuristics cost more than the search.
_SMALL_OPTIONS = {
    "presolve": "off",
    "mip_detect_symmetry": False,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
}


class OutOfTime(Refusal):
    """The time ran out with no answer, and no proof that there is none."""


@dataclass(frozen=True)
class Answer:
    value: float
    # No answer has a better value than this.
    bound: float
    # False if the time ran out, so that this is only the best found.
    proved: bool
    _values: Mapping[str, float]

    def __getitem__(self, variable: Expression) -> float:
        return self._values[variable.name]

    def whole(self, variable: Expression) -> int:
        return round(self[variable])


class IntegerProgram:
    """Holds constraints, so that more can be added and several objectives tried."""

    def __init__(self, seconds: float = 10, *, small: bool = False, gap: float = 0) -> None:
        """`seconds` is for all its solves together. `gap` accepts that share short of the best."""
        import pulp  # Slow to import, and only workers need it.

        self._pulp = pulp
        self._deadline = time.monotonic() + seconds
        self._options = _OPTIONS | {"gapRel": gap} | (_SMALL_OPTIONS if small else {})
        self._variables: list[tuple[Expression, float]] = []
        self._has_whole = False
        self.model = pulp.LpProblem("program", pulp.LpMinimize)
        # Lets a sum of nothing stand in a constraint or an objective.
        self._zero = self.variable(0)

    def variable(
        self, most: float | None = None, *, least: float | None = 0, whole: bool = False
    ) -> Expression:
        """None leaves that side unbounded."""
        name, kind = f"x{len(self._variables):07}", "Integer" if whole else "Continuous"
        variable = self.model.add_variable(name, least, most, kind)
        self._variables.append((variable, min(0, most or 0) if least is None else least))
        self._has_whole |= whole
        return variable

    def binary(self) -> Expression:
        return self.variable(1, whole=True)

    def sum(self, terms: Iterable[Expression]) -> Expression:
        return self._pulp.lpSum([self._zero, *terms])

    def require(self, constraint: Expression) -> None:
        """Add a comparison of expressions, such as `program.sum(xs) <= 3`."""
        self.model += constraint

    def maximise(self, objective: Expression) -> Answer | None:
        """The best answer found in time, or None if the constraints cannot hold."""
        found = self.minimise(-self.sum([objective]))
        return found and Answer(-found.value, -found.bound, found.proved, found._values)

    def minimise(self, objective: Expression) -> Answer | None:
        objective = self.sum([objective])
        self.model.setObjective(objective)
        if (seconds := self._deadline - time.monotonic()) <= 0:
            raise OutOfTime(_TOO_MUCH)
        self.model.solve(self._pulp.HiGHS(timeLimit=seconds, **self._options))
        highs = self.model.solverModel
        status, info = highs.getModelStatus().name, highs.getInfo()
        if status in ("kInfeasible", "kUnboundedOrInfeasible"):
            return None
        if status not in ("kOptimal", "kTimeLimit"):
            raise ArithmeticError(f"HiGHS ended with {status}")
        proved = status == "kOptimal"
        if not (proved or (self._has_whole and math.isfinite(info.objective_function_value))):
            raise OutOfTime(_TOO_MUCH)
        # HiGHS may not be told the objective's constant, so take only the gap from it.
        searched = self._has_whole and info.mip_node_count >= 0
        gap = max(info.objective_function_value - info.mip_dual_bound, 0) if searched else 0
        # A variable that nothing mentions never reaches the solver.
        values = {
            each.name: unused if (value := each.value()) is None else value
            for each, unused in self._variables
        }
        return Answer(objective.value(), objective.value() - gap, proved, values)
