"""Villages with every building, as an export gives them."""

from dataclasses import replace

from solver.clans.gamedata.upgradables import BuildingId, buildings
from solver.clans.upgrades.prices import upgradable_names
from solver.clans.village.state import Built, Timer
from tests.support.villages import export_of, village_with


def thing(name):
    return upgradable_names().find(name)


def built_up(town_hall, **levels):
    """Maxed, before any merging, but for some buildings: built_up(9, army_camp=[6, 7, 7])."""
    changed = {thing(name).id: each for name, each in levels.items()}
    rows = [Built(BuildingId.TOWN_HALL, town_hall, 1)]
    for each in buildings().values():
        usual = [each.max_level(town_hall)] * each.counts[town_hall - 1]
        chosen = changed.get(each.id, usual)
        rows += [Built(each.id, n, chosen.count(n)) for n in sorted(set(chosen)) if n]
    return replace(village_with(town_hall), buildings=tuple(rows))


def upgrading(village, name, level, ends_at=0):
    return replace(village, timers=(*village.timers, Timer(thing(name).id, level, ends_at)))


def export_with(town_hall, timers=None, built=None, **levels):
    """A whole Data Export. `timers` gives seconds left by name, and `built` is as in `built_up`."""
    export = export_of(town_hall, **levels)
    rows = built_up(town_hall, **built or {}).buildings
    export["buildings"] = [
        {"data": int(each.id), "lvl": each.level, "cnt": each.count} for each in rows
    ]
    for name, seconds in (timers or {}).items():
        rows = (row for part in export.values() if isinstance(part, list) for row in part)
        next(row for row in rows if row["data"] == thing(name).id)["timer"] = seconds
    return export
