"""Turn a style into an army problem for one village, bending it where it cannot be met."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from solver.clans.army.solving.formulation import Program
from solver.clans.army.solving.objectives import best_army
from solver.clans.army.solving.problem import Constraint, Goal, Problem, Rule, Solution, Troop
from solver.clans.army.styles.definition import Style, at
from solver.clans.gamedata.upgradables import MAX_SUPER_KINDS

# Space given to a troop with no role counts this many times against the style.
_OUTSIDER_PENALTY = 2

Cast = dict[str, list[Troop]]


@dataclass(frozen=True)
class Shaped:
    """A style's problem for one village, and its best army."""

    problem: Problem
    solution: Solution


def shape(
    style: Style,
    town_hall: int,
    troops: Sequence[Troop],
    space: int,
    rules: tuple[Rule, ...] = (),
    goal: Goal = "strength",
) -> Shaped | None:
    """The style's best army. None if a required role cannot be filled, or the rules conflict."""
    cast = cast_roles(style, town_hall, troops)
    if cast is None:
        return None
    members = tuple(troop for role in cast.values() for troop in role)
    strict = Problem(members, space, True, rules, tuple(_bounds(style, town_hall, cast, space)))
    # Rules may call for any troop. Otherwise the smallest one is enough to fill a gap.
    spare = troops if rules else [min(troops, key=lambda troop: troop.housing)]
    shaped = (_solve if rules else recall)(
        strict, tuple(troop for troop in spare if troop not in members), goal
    )
    required = (cast[title] for title, role in style.roles.items() if role.required)
    if shaped and all(any(t.name in shaped.solution.counts for t in role) for role in required):
        return shaped
    return None


def cast_roles(style: Style, town_hall: int, troops: Sequence[Troop]) -> Cast | None:
    """Who can fill each role. Earlier roles get first call on the two kinds of super troop."""
    available = {troop.name: troop for troop in troops}
    supers_left = MAX_SUPER_KINDS
    cast: Cast = {}
    for title, role in style.roles.items():
        ranges = [at(each, town_hall) for each in (role.percent, role.count) if each]
        if not all(each and each[1] for each in ranges):
            cast[title] = []  # The role has no place at this Town Hall.
            continue
        chosen: list[Troop] = []
        for name in role.troops + role.fallback:
            troop = available.get(name)
            if troop and troop.is_super <= supers_left and not (chosen and name in role.fallback):
                chosen.append(troop)
                supers_left -= troop.is_super
        if role.required and not chosen:
            return None
        cast[title] = chosen
    return cast


def _bounds(style: Style, town_hall: int, cast: Cast, space: int) -> Iterator[Constraint]:
    """Each is in units of space, so that breaking one can be weighed against breaking another."""
    for title, role in style.roles.items():
        if not (troops := cast[title]):
            continue
        step = min(troop.housing for troop in troops)
        by_count = tuple((troop.name, step) for troop in troops)
        if role.percent and (percent := at(role.percent, town_hall)):
            # To the nearest whole troop, or small camps could never meet the bounds.
            low, high = (math.floor(each * space / 100 / step + 0.5) * step for each in percent)
            yield Constraint(tuple((troop.name, troop.housing) for troop in troops), low, high)
        if role.count and (count := at(role.count, town_hall)):
            yield Constraint(by_count, round(count[0]) * step, round(count[1]) * step)
        if ratio := role.one_per:
            enough = tuple((troop.name, ratio.count) for troop in troops)
            yield Constraint(enough + tuple((troop.name, -1) for troop in cast[ratio.role]), low=0)


def _solve(strict: Problem, outsiders: tuple[Troop, ...], goal: Goal) -> Shaped | None:
    if solution := best_army(strict, goal):
        return Shaped(strict, solution)
    if (bent := _bend(strict, outsiders)) and (solution := best_army(bent, goal)):
        return Shaped(bent, solution)
    return None


# Every village of a Town Hall is compared with the same maxed armies.
recall = lru_cache(maxsize=1024)(_solve)


def _bend(strict: Problem, outsiders: tuple[Troop, ...]) -> Problem | None:
    """Keep the rules, then fill the camps as far as they allow, then keep closest to the style."""
    troops = strict.troops + outsiders
    program = Program(Problem(troops, strict.space, rules=strict.rules))
    fullest = program.best(program.total(lambda troop: troop.housing))
    if not fullest:
        return None
    penalties = tuple((troop.name, _OUTSIDER_PENALTY * troop.housing) for troop in outsiders)
    bounds = (*strict.bounds, Constraint(penalties, high=0))
    loose = replace(strict, troops=troops, space=fullest.space, bounds=bounds, bend=10**6)
    program = Program(loose)
    closest = program.best(-program.bend)
    assert closest
    return replace(loose, bend=sum(bound.miss(closest.counts) for bound in bounds))
