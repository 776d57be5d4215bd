"""Units by the names that players type."""

from functools import cache

from solver.clans.gamedata.tables import table
from solver.clans.gamedata.upgradables import Kind, Unit, units
from solver.common.names import Names


def spellings(unit: Unit) -> list[str]:
    return [unit.name, unit.name.removesuffix(" Spell"), *table("nicknames").get(unit.name, ())]


@cache
def unit_names(kind: Kind | None = None) -> Names[Unit]:
    """Every unit, or those of one kind. Seasonal ones are left out: no village keeps them."""
    chosen = [each for each in units().values() if not each.seasonal and kind in (None, each.kind)]
    return Names(kind or "unit", ((name, each) for each in chosen for name in spellings(each)))
