"""The strongest army of a tightly bounded problem, by trying them all.

A style's bounds seldom leave more than a few hundred armies. Listing those takes a fraction of the
time that building an integer program does.
"""

from solver.clans.army.solving.problem import Constraint, Problem, Solution
from solver.clans.gamedata.upgradables import MAX_SUPER_KINDS

_MOST_LISTED = 20_000


def strongest_listed(problem: Problem) -> Solution | None:
    """None where listing does not settle it: the armies are too many, or there is none."""
    import numpy as np  # Slow to import, and only workers need it.

    troops = sorted(problem.troops, key=lambda troop: (-troop.housing, troop.name))
    if problem.bend or not problem.bounds or sum(t.is_super for t in troops) > MAX_SUPER_KINDS:
        return None
    least = problem.space if problem.fill_exactly else None
    camps = Constraint(tuple((t.name, t.housing) for t in troops), least, problem.space)
    ruled = (each for rule in problem.rules for each in rule.constraints)
    constraints = [camps, *problem.bounds, *problem.essentials, *ruled]
    by_name = [dict(each.weights) for each in constraints]
    weights = np.array([[each.get(troop.name, 0) for each in by_name] for troop in troops])
    lows = np.array([-np.inf if each.low is None else each.low for each in constraints])
    highs = np.array([np.inf if each.high is None else each.high for each in constraints])

    # The most of each troop, and so the most and least that the troops after it can add.
    capping = (weights > 0) & (weights >= 0).all(axis=0)
    most = np.where(capping, highs / np.maximum(weights, 1), np.inf).min(axis=1).astype(int)
    reach = weights * most[:, None]
    gain, loss = (
        part.sum(axis=0) - part.cumsum(axis=0) for part in (reach.clip(min=0), reach.clip(max=0))
    )

    armies = np.zeros((1, len(troops)), int)
    for index, top in enumerate(most):
        if top < 0 or len(armies) * (top + 1) > _MOST_LISTED:
            return None
        counts = np.tile(np.arange(top + 1), len(armies))
        armies = armies.repeat(top + 1, axis=0)
        armies[:, index] = counts
        totals = armies @ weights
        armies = armies[
            ((totals + gain[index] >= lows) & (totals + loss[index] <= highs)).all(axis=1)
        ]

    strengths = (armies @ [t.hitpoints for t in troops]) * (armies @ [t.dps for t in troops])
    if not strengths.any():
        return None
    return Solution.of(dict(zip(troops, armies[strengths.argmax()].tolist(), strict=True)))
