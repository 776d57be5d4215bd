"""Farming armies: recipes that the solver fills with a village's own troops."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from solver.clans.army.choice import Plan, Request, check_can_field, plan_army
from solver.clans.army.links import Counts
from solver.clans.army.readiness import Readiness, rank_styles
from solver.clans.army.solving.problem import roster
from solver.clans.army.style_bounds import cast_roles, shape
from solver.clans.army.styles.definition import Style, at, load_styles
from solver.clans.army.support import equip, pack
from solver.clans.gamedata.tables import table
from solver.clans.gamedata.upgradables import Kind
from solver.clans.village.resources import Resource, storage_room
from solver.clans.village.state import Village, maxed
from solver.common.errors import Refusal
from solver.common.names import Names

Target = Literal["loot", "dark", "collectors"]


@dataclass(frozen=True, kw_only=True)
class Recipe(Style):
    # The kind of base that this army is good against.
    look_for: str


@dataclass(frozen=True)
class Farm:
    # Gold and elixir, if the village cannot go after what was asked.
    target: Target
    # Its ranking holds every recipe that the village can field, best first.
    plan: Plan
    look_for: tuple[str, ...]
    defence: Counts
    # A better recipe that is only a boost away.
    if_boosted: str | None


@cache
def recipes(target: Target) -> Mapping[str, Recipe]:
    return load_styles(Path(__file__).parent / "data" / target, Recipe)


def plan_farm(
    village: Village,
    target: Target | None = None,
    style: str | None = None,
    supers: bool | None = None,
) -> Farm:
    """The named recipe, or else the best one that the village can field."""
    target = target or _target_of(style)
    if target == "dark" and not storage_room(maxed(village.town_hall))[Resource.DARK]:
        return plan_farm(village, "loot", None, supers)
    ranking = _rank(village, target, supers)
    look_for = [table("farming")["look_for"][target]]
    if style is not None or ranking:
        recipe = recipes(target)[ranking[0].style] if style is None else _named(target, style)
        plan = _fill(recipe, village, supers)
        look_for.append(recipe.look_for)
    elif target == "loot":
        plan = plan_army(Request(village, supers=supers))
    else:
        plan = plan_farm(village, "loot", None, supers).plan
    if_boosted = _a_boost_away(village, target) if supers is None and style is None else None
    return Farm(
        target, replace(plan, ranking=ranking), tuple(look_for), _defence(village), if_boosted
    )


def _rank(village: Village, target: Target, supers: bool | None) -> tuple[Readiness, ...]:
    def merit(ready: Readiness) -> float:
        # Strength is a product of two totals, so its root is in proportion to the army's worth.
        return recipes(target)[ready.style].standing_at(village.town_hall) * math.sqrt(ready.share)

    ranking = rank_styles(recipes(target).values(), village, supers) if roster(village) else ()
    return tuple(sorted(ranking, key=merit, reverse=True))


@cache
def _names(target: Target) -> Names[str]:
    spellings = ((name, r.name) for r in recipes(target).values() for name in (r.name, *r.aliases))
    return Names(f"{target} army", spellings)


def _named(target: Target, typed: str) -> Recipe:
    return recipes(target)[_names(target).find(typed)]


def _target_of(style: str | None) -> Target:
    """Loot, unless only another target has an army of this name."""
    targets: tuple[Target, ...] = get_args(Target)
    return next((each for each in targets if style and _names(each).matches(style)), "loot")


def _fill(recipe: Recipe, village: Village, supers: bool | None) -> Plan:
    troops = roster(village, supers)
    check_can_field(recipe, village, troops)
    if shaped := shape(recipe, village.town_hall, troops, village.space):
        army = equip(shaped.solution, recipe, village)
        return Plan(shaped.problem, shaped.solution, army, recipe)
    raise Refusal(f"{village.space:,} space is too little for {recipe.name}.")


def _a_boost_away(village: Village, target: Target) -> str | None:
    town_hall = village.town_hall
    best = max(recipes(target).values(), key=lambda recipe: recipe.standing_at(town_hall))
    now, boosted = (cast_roles(best, town_hall, roster(village, each)) for each in (None, True))
    return best.name if boosted and not now else None


def _defence(village: Village) -> Counts:
    by_hall = {int(hall): wishes for hall, wishes in table("farming")["defence"].items()}
    wishes: list[str] = at(by_hall, village.town_hall) or []
    return pack(wishes, Kind.TROOP, village.castle_room(Kind.TROOP))
