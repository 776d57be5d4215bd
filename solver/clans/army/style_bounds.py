"""Turn a style into an army problem for one village, bending it where it cannot be met."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from solver.clans.army.solving.formulation import Program, is_feasible
from solver.clans.army.solving.objectives import best_army
from solver.clans.army.solving.problem import Constraint, Goal, Problem, Rule, Solution, Troop
from solver.clans.army.styles.definition import Role, Style, at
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
    """The style's best army, with at least one troop in each required role, if there is one."""
    cast = cast_for(style, town_hall, troops, space)
    if cast is None:
        return None
    members = tuple(troop for role in cast.values() for troop in role)
    bounds = tuple(_bounds(style, town_hall, cast, space))
    strict = Problem(members, space, True, rules, bounds, essentials=_essentials(style, cast))
    # Rules may call for any troop. Otherwise the smallest one is enough to fill a gap.
    spare = troops if rules else [min(troops, key=lambda troop: troop.housing)]
    outsiders = tuple(troop for troop in spare if troop not in members)
    return (_solve if rules else recall)(strict, outsiders, goal)


def can_shape(
    style: Style, town_hall: int, troops: Sequence[Troop], space: int, rules: tuple[Rule, ...] = ()
) -> bool:
    """Whether `shape` has an answer. Most rules hold of the smallest army, which needs no solve."""
    cast = cast_for(style, town_hall, troops, space)
    if cast is None:
        return False
    smallest = _smallest(style, cast).counts
    if all(rule.holds(smallest) for rule in rules):
        return True
    return is_feasible(
        Problem(tuple(troops), space, rules=rules, essentials=_essentials(style, cast))
    )


def cast_for(style: Style, town_hall: int, troops: Sequence[Troop], space: int) -> Cast | None:
    """The cast, if there is one and its required roles fit in the space."""
    cast = cast_roles(style, town_hall, troops)
    return cast if cast and _smallest(style, cast).space <= space else None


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
        squads = [available[name] for name in role.squads if chosen and name in available]
        cast[title] = chosen + squads
    return cast


def _required(style: Style, cast: Cast) -> list[list[Troop]]:
    return [troops for title, troops in cast.items() if troops and style.roles[title].required]


def _smallest(style: Style, cast: Cast) -> Solution:
    roles = _required(style, cast)
    return Solution(tuple((min(role, key=lambda troop: troop.housing), 1) for role in roles))


def _essentials(style: Style, cast: Cast) -> tuple[Constraint, ...]:
    roles = _required(style, cast)
    return tuple(Constraint(tuple((troop.name, 1) for troop in role), low=1) for role in roles)


def _heads(troop: Troop, role: Role) -> int:
    """A Squad that stands in for a role's troops counts as its members."""
    return sum(count for _, count in troop.members) if troop.name in role.squads else 1


def _bounds(style: Style, town_hall: int, cast: Cast, space: int) -> Iterator[Constraint]:
    """Each is in units of space, so that breaking one can be weighed against breaking another."""
    for title, role in style.roles.items():
        if not (troops := cast[title]):
            continue
        step = min(troop.housing for troop in troops if troop.name not in role.squads)
        by_count = tuple((troop.name, step * _heads(troop, role)) for troop in troops)
        for squad in (troop for troop in troops if troop.name in role.squads):
            most = role.squads[squad.name] * squad.housing
            yield Constraint(((squad.name, squad.housing),), high=most)
        if role.percent and (percent := at(role.percent, town_hall)):
            # To the nearest whole troop, or small camps could never meet the bounds.
            low, high = (math.floor(each * space / 100 / step + 0.5) * step for each in percent)
            yield Constraint(tuple((troop.name, troop.housing) for troop in troops), low, high)
        if role.count and (count := at(role.count, town_hall)):
            yield Constraint(by_count, round(count[0]) * step, round(count[1]) * step)
        if ratio := role.one_per:
            enough = [(troop.name, ratio.count * _heads(troop, role)) for troop in troops]
            served = [
                (troop.name, -_heads(troop, style.roles[ratio.role])) for troop in cast[ratio.role]
            ]
            yield Constraint((*enough, *served), low=0)


def _solve(strict: Problem, outsiders: tuple[Troop, ...], goal: Goal) -> Shaped | None:
    if solution := best_army(strict, goal):
        return Shaped(strict, solution)
    if (bent := _bend(strict, outsiders)) and (solution := best_army(bent, goal)):
        return Shaped(bent, solution)
    return None


# Many villages have the same levels in the few troops of one style.
recall = lru_cache(maxsize=1024)(_solve)


def _bend(strict: Problem, outsiders: tuple[Troop, ...]) -> Problem | None:
    """Keep the rules, then fill the camps as far as they allow, then keep closest to the style."""
    troops = strict.troops + outsiders
    program = Program(replace(strict, troops=troops, fill_exactly=False, bounds=()))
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
