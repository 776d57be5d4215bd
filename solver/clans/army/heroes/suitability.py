"""What each hero, item and pet is worth to a style, at a level. The measure is our own."""

import math
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from solver.clans.army.styles.definition import Style, at, carried, named
from solver.clans.gamedata.upgradables import Kind, Unit, unit, units

# What a style's own lines give to its heroes, to each hero's items and to its pets, in order.
_OWN = {
    Kind.HERO: (100, 98, 96, 94, 84, 82),
    Kind.EQUIPMENT: (100, 98, 84, 82),
    Kind.PET: (100, 88, 84, 82),
}
# The share of its worth that an item or a pet would have at level 0. An item's grows several
# times over with its level, while a pet's ability is there from the start.
_FLOORS = {Kind.EQUIPMENT: 0.2, Kind.PET: 0.6}


@dataclass(frozen=True)
class Suits:
    """How well one hero suits a style, and each item and pet with it, by id, from 0 to 1."""

    hero: float
    items: Mapping[int, float]
    pets: Mapping[int, float]


def suitability(style: Style | None, town_hall: int) -> Mapping[int, Suits]:
    """By the hero's id. With no style, for an army on the ground."""
    if not style:
        return _suitability(False, ())
    return _suitability(style.flies, at(style.heroes, town_hall) or ())


def first_items() -> list[Unit]:
    return [named(name) for name in _table()["first_items"]]


@cache
def development(unit_id: int, level: int, town_hall: int) -> float:
    """How much of its worth at this Town Hall's top level a hero, item or pet has at a level."""
    each = unit(unit_id)
    top = max(each.max_level(town_hall), 1)
    if level >= top:
        return 1.0
    if each.kind is Kind.HERO:
        now, best = each.at(level), each.at(top)
        return math.sqrt(now.hitpoints * now.dps / (best.hitpoints * best.dps))
    floor = _FLOORS[each.kind]
    return floor + (1 - floor) * level / top


@cache
def _table() -> dict[str, Any]:
    path = Path(__file__).parent / "data/suitability.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def _suitability(flies: bool, lines: tuple[str, ...]) -> dict[int, Suits]:
    def column(rows: Mapping[str, list[int]]) -> dict[int, float]:
        return {named(name).id: pair[flies] / 100 for name, pair in rows.items()}

    def ranked(chosen: list[Unit], kind: Kind) -> dict[int, float]:
        ids = (each.id for each in chosen if each.kind is kind)
        return {each: figure / 100 for each, figure in zip(ids, _OWN[kind], strict=False)}

    table, own = _table(), dict(map(carried, lines))
    unlisted = table["unlisted"] / 100
    heroes = column(table["heroes"]) | ranked(list(own), Kind.HERO)
    pets = {each.id: unlisted for each in units().values() if each.kind is Kind.PET}
    found = {}
    for hero in (each for each in units().values() if each.kind is Kind.HERO):
        items = {each.id: unlisted for each in units().values() if each.hero_id == hero.id}
        items |= column(table["items"].get(hero.name, {}))
        its_pets = pets | column(table["pets"]["any"] | table["pets"].get(hero.name, {}))
        extras = own.get(hero, [])
        found[hero.id] = Suits(
            heroes.get(hero.id, unlisted),
            items | ranked(extras, Kind.EQUIPMENT),
            its_pets | ranked(extras, Kind.PET),
        )
    return found
