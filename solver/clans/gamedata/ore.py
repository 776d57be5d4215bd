"""Ore: what a Blacksmith allows, and what wars pay."""

from typing import Literal

from solver.clans.gamedata.levels import Ore
from solver.clans.gamedata.tables import for_level, table
from solver.clans.gamedata.upgradables import Unit


def item_cap(item: Unit, blacksmith: int) -> int:
    """The item's highest level under a Blacksmith, or 0 if that one has not unlocked it."""
    if blacksmith < item.building_level:
        return 0
    return max((n for n, row in item.levels.items() if row.blacksmith <= blacksmith), default=0)


def war_ore(defender_town_hall: int, result: Literal["won", "drawn", "lost"] = "won") -> Ore:
    """What one attack pays. Above `war_ore_known_to`, it is that Town Hall's figure."""
    pay = table("war_ore")
    percent = pay["percent"][result]
    return Ore(*(for_level(pay[ore], defender_town_hall) * percent // 100 for ore in Ore._fields))


def war_ore_known_to() -> int:
    return len(table("war_ore")["shiny"])
