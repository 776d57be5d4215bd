"""Find a smallest set of a player's rules that cannot all hold."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from solver.clans.army.solving.formulation import Program, is_feasible
from solver.clans.army.solving.problem import Problem, Rule
from solver.common.integer_program import IntegerProgram, OutOfTime

# Proving a set the smallest can take exponentially many rounds. Past this many, or the time
# limit, settle for one from which no rule can be dropped.
MAX_ROUNDS = 60


def smallest_conflict(problem: Problem) -> list[Rule]:
    """For a problem with no solution. Empty if it has none even without the rules.

    Any army breaks at least one rule of every conflict. So collect the rules that several armies
    break, and find the fewest rules that meet each collection: no conflict is smaller than that.
    """
    problem = problem.narrowed()
    known = _irreducible(problem)
    broken_sets: list[list[Rule]] = []
    candidate: list[Rule] = []
    with suppress(OutOfTime):
        while len(candidate) < len(known) and len(broken_sets) < MAX_ROUNDS:
            broken = _fewest_broken(replace(problem, rules=tuple(candidate)), problem.rules)
            if broken is None:
                return candidate
            broken_sets.append(broken)
            candidate = _hitting_set(problem.rules, broken_sets)
    return known


def _irreducible(problem: Problem) -> list[Rule]:
    """Drop rules for as long as the rest still conflict, the least demanding first."""
    kept = list(dict.fromkeys(problem.rules))
    for rule in sorted(kept, key=lambda rule: _space_needed(problem, rule)):
        others = [each for each in kept if each != rule]
        if not is_feasible(replace(problem, rules=tuple(others))):
            kept = others
    return kept


def _space_needed(problem: Problem, rule: Rule) -> int:
    program = Program(replace(problem, rules=(rule,), fill_exactly=False).narrowed())
    smallest = program.best(program.total(lambda troop: -troop.housing))
    return smallest.space if smallest else problem.space + 1


def _fewest_broken(problem: Problem, rules: Sequence[Rule]) -> list[Rule] | None:
    """Which of `rules` an army of this problem breaks, keeping all that it can."""
    program = Program(problem)
    excused = [program.binary() for _ in rules]
    for rule, excuse in zip(rules, excused, strict=True):
        for each in rule.constraints:
            heaviest = max((abs(weight) for _, weight in each.weights), default=0)
            worst = heaviest * problem.space + abs(each.low or 0) + abs(each.high or 0)
            program.keep(each, give=float(worst) * excuse)
    army = program.best(-program.sum(excused))
    return [rule for rule in rules if not rule.holds(army.counts)] if army else None


def _hitting_set(rules: Sequence[Rule], sets: list[list[Rule]]) -> list[Rule]:
    """The fewest rules that include one from each set."""
    program = IntegerProgram(small=True)
    chosen = {rule: program.binary() for rule in dict.fromkeys(rules)}
    for each in sets:
        program.require(program.sum(chosen[rule] for rule in each) >= 1)
    answer = program.minimise(program.sum(chosen.values()))
    assert answer
    return [rule for rule, choice in chosen.items() if answer.whole(choice)]
