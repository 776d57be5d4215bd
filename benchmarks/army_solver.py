"""The army solver beside PuLP's default CBC, and the choice of a style with nothing cached."""

import random
import shutil
import time
from dataclasses import replace
from fractions import Fraction
from statistics import median

import pulp

from solver.clans.army import style_bounds
from solver.clans.army.catalogue import read_catalogue
from solver.clans.army.choice import Request, plan_army
from solver.clans.army.rules.grammar import parse_rules
from solver.clans.army.solving.formulation import Program
from solver.clans.army.solving.frontier import frontier
from solver.clans.army.solving.objectives import best_army
from solver.clans.army.solving.problem import Problem
from tests.support.villages import random_village
from tests.support.worked_example import CSV, ROWS, RULES_B

TROOPS = read_catalogue(CSV)
ALPHAS = {"damage": Fraction(0), "hitpoints": Fraction(1), 0.5: Fraction(1, 2)}


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return 1000 * (time.perf_counter() - start), result


def default_cbc():
    """PuLP 3 bundles CBC. PuLP 4 needs `pip install "pulp[cbc]"`."""
    if hasattr(pulp, "PULP_CBC_CMD"):
        return pulp.PULP_CBC_CMD(msg=False)
    return pulp.COIN_CMD(msg=False, path=shutil.which("cbc"))


def with_cbc(problem, goal):
    """The same model, with only the solver changed."""
    program = Program(problem)
    if goal == "cost":
        objective = program.total(lambda troop: -troop.cost)
    else:
        objective = program.total(lambda troop: goal * troop.hitpoints + (1 - goal) * troop.dps)
    program.lp.setObjective(objective)
    program.lp.solve(default_cbc())
    return abs(objective.value())


def linear_goals():
    ours = theirs = 0
    for name, rules, optimum in ROWS[:-1]:
        goal = ALPHAS.get(name, name)
        problem = Problem(TROOPS, 200, goal == "cost", parse_rules(rules, TROOPS))
        runs = [
            (timed(best_army, problem, goal), timed(with_cbc, problem, goal)) for _ in range(31)
        ]
        assert all(a[1].value(goal) == round(b[1]) == optimum for a, b in runs)
        ours += median(a[0] for a, _ in runs)
        theirs += median(b[0] for _, b in runs)
    print(f"Six linear goals: {ours:.1f} ms, CBC {theirs:.1f} ms: {theirs / ours:.1f} times faster")


def tradeoff():
    problem = Problem(TROOPS, 200, rules=parse_rules(RULES_B, TROOPS))

    def sample():
        return [with_cbc(problem, Fraction(step, 100)) for step in range(101)]

    runs = [(timed(frontier, problem)[0], timed(sample)[0]) for _ in range(7)]
    ours, theirs = (median(side) for side in zip(*runs, strict=True))
    print(
        f"Trade-off: {ours:.0f} ms, 101 CBC solves {theirs:.0f} ms: "
        f"{theirs / ours:.1f} times faster"
    )


def readiness():
    chance = random.Random(1)
    villages = [random_village(chance) for _ in range(200)]
    for supers in (None, True):
        choices, singles = [], []
        for village in villages:
            style_bounds.recall.cache_clear()
            taken, plan = timed(plan_army, request := Request(village, supers=supers))
            choices.append(taken)
            style_bounds.recall.cache_clear()
            singles.append(timed(plan_army, replace(request, style=plan.style.name))[0])
        print(
            f"Style choice, supers {'on' if supers else 'off'}: median {median(choices):.0f} ms, "
            f"worst {max(choices):.0f} ms; {median(choices) / median(singles):.0f} times one style"
        )


if __name__ == "__main__":
    plan_army(Request(random_village(random.Random(0))))  # Loads the game data and HiGHS.
    print(f"PuLP {pulp.__version__}")
    linear_goals()
    tradeoff()
    readiness()
