"""The integer program, against brute force on small random catalogues."""

import itertools
import random
from dataclasses import replace
from fractions import Fraction

import pytest

from solver.clans.army.solving.conflicts import smallest_conflict
from solver.clans.army.solving.frontier import frontier
from solver.clans.army.solving.objectives import best_army
from solver.clans.army.solving.problem import Constraint, Problem, Rule, Solution, Troop


def random_problem(seed, rules=2):
    chance = random.Random(seed)

    def figure():
        return Fraction(chance.choice([0, 1, 1, 1]) * chance.randint(1, 400), chance.choice([1, 4]))

    troops = tuple(
        Troop(name, chance.randint(1, 6), figure(), figure(), figure(), None, chance.random() < 0.6)
        for name in "abcd"[: chance.randint(2, 4)]
    )

    def rule(number):
        weights = tuple(
            (each.name, chance.choice([1, 1, 2, -1])) for each in chance.sample(troops, 2)
        )
        side = {chance.choice(["low", "high"]): chance.randint(0, 5)}
        return Rule(f"rule {number}", (Constraint(weights[: chance.randint(1, 2)], **side),))

    return Problem(troops, chance.randint(6, 16), rules=tuple(map(rule, range(rules))))


def every_army(problem):
    ranges = [range(problem.space // troop.housing + 1) for troop in problem.troops]
    for counts in itertools.product(*ranges):
        space = sum(troop.housing * n for troop, n in zip(problem.troops, counts, strict=True))
        if space == problem.space or (space < problem.space and not problem.fill_exactly):
            army = Solution.of(dict(zip(problem.troops, counts, strict=True)))
            supers = sum(troop.is_super for troop, _ in army.troops)
            if supers <= 2 and all(rule.holds(army.counts) for rule in problem.rules):
                yield army


@pytest.mark.parametrize("goal", ["strength", "damage", "hitpoints", "cost", Fraction(3, 10)])
def test_each_goal_matches_brute_force(goal):
    for seed in range(120):
        problem = replace(random_problem(seed), fill_exactly=goal == "cost")
        armies, found = list(every_army(problem)), best_army(problem, goal)
        if not armies:
            assert found is None
            continue
        assert found in armies
        assert found.value(goal) == (min if goal == "cost" else max)(a.value(goal) for a in armies)


def test_ties_break_the_same_way_in_any_order():
    twins = [
        Troop(name, housing, 10 * housing, housing)
        for name, housing in zip("abcd", (1, 2, 1, 3), strict=True)
    ]
    rules = [Rule(n, (Constraint(((n, 1),), high=4),)) for n in "ab"]
    answers = {
        best_army(Problem(troops, 17, rules=order), "strength")
        for troops in itertools.permutations(twins)
        for order in itertools.permutations(rules)
    }
    assert len(answers) == 1


def test_the_frontier_is_best_at_both_ends_of_every_span():
    for seed in range(80):
        problem = random_problem(seed)
        armies, spans = list(every_army(problem)), frontier(problem)
        assert bool(spans) == bool(armies)
        ends = [end for span in spans for end in (span.alpha_from, span.alpha_to)]
        assert not spans or (ends[0], ends[-1]) == (0, 1)
        assert ends[1:-1:2] == ends[2::2]
        assert len({(s.solution.hitpoints, s.solution.damage) for s in spans}) == len(spans)
        for span in spans:
            assert span.alpha_from < span.alpha_to
            for alpha in (span.alpha_from, span.alpha_to):
                assert span.solution.value(alpha) == max(army.value(alpha) for army in armies)


def test_a_conflict_is_as_small_as_any():
    sizes = set()
    for seed in range(60):
        problem = random_problem(seed, rules=7)
        bare = list(every_army(replace(problem, rules=())))

        def conflict(rules, bare=bare):
            return not any(all(rule.holds(army.counts) for rule in rules) for army in bare)

        if conflict(problem.rules):
            found = smallest_conflict(problem)
            assert conflict(found)
            assert not any(map(conflict, itertools.combinations(problem.rules, len(found) - 1)))
            sizes.add(len(found))
    assert sizes >= {1, 2, 3}
