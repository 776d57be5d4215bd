"""Gold, elixir and dark elixir, and how much of them a village holds and makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from solver.clans.gamedata.tables import for_level, table
from solver.clans.gamedata.upgradables import BuildingId, buildings
from solver.clans.village.state import Village
from solver.common.amounts import short_amount
from solver.common.text import listing

# Our rate for weighing dark elixir against the others. Research prices are near it.
DARK_WORTH = 100


class Resource(StrEnum):
    GOLD = "gold"
    ELIXIR = "elixir"
    DARK = "dark"

    @property
    def label(self) -> str:
        return "dark elixir" if self is Resource.DARK else self.value


@dataclass(frozen=True)
class Loot:
    """An amount of each resource."""

    gold: int = 0
    elixir: int = 0
    dark: int = 0

    @classmethod
    def of(cls, amounts: Mapping[Resource, int]) -> "Loot":
        return cls.by(lambda resource: amounts.get(resource, 0))

    @classmethod
    def by(cls, amount: Callable[[Resource], float]) -> "Loot":
        return cls(*(round(amount(resource)) for resource in Resource))

    @property
    def worth(self) -> int:
        return self.gold + self.elixir + DARK_WORTH * self.dark

    def covers(self, price: "Loot") -> bool:
        return all(self[each] >= price[each] for each in Resource)

    def __getitem__(self, resource: Resource) -> int:
        amount: int = getattr(self, resource)
        return amount

    def __add__(self, other: "Loot") -> "Loot":
        return Loot.by(lambda resource: self[resource] + other[resource])

    def __mul__(self, factor: float) -> "Loot":
        return Loot.by(lambda resource: self[resource] * factor)

    def __bool__(self) -> bool:
        return self != Loot()

    def __str__(self) -> str:
        parts = (f"{short_amount(self[each])} {each.label}" for each in Resource if self[each])
        return listing(parts) or "nothing"


STORAGES = {
    Resource.GOLD: BuildingId.GOLD_STORAGE,
    Resource.ELIXIR: BuildingId.ELIXIR_STORAGE,
    Resource.DARK: BuildingId.DARK_STORAGE,
}
_COLLECTORS = {
    Resource.GOLD: BuildingId.GOLD_MINE,
    Resource.ELIXIR: BuildingId.ELIXIR_COLLECTOR,
    Resource.DARK: BuildingId.DARK_DRILL,
}


def figure(resource: Resource, what: str, level: int) -> int:
    """An entry of loot.toml."""
    return for_level(table("loot")["dark" if resource is Resource.DARK else "common"][what], level)


def storage_room(village: Village) -> Loot:
    def room(resource: Resource) -> int:
        levels = levels_built(village, STORAGES[resource])
        in_hall = figure(resource, "town_hall", village.town_hall)
        return in_hall + sum(figure(resource, "storage", level) for level in levels)

    return Loot.by(room)


def collector_room(village: Village) -> Loot:
    return Loot.by(
        lambda each: sum(
            figure(each, "collector", n) for n in levels_built(village, _COLLECTORS[each])
        )
    )


def daily_production(village: Village) -> Loot:
    """What the collectors make when they are emptied once a day."""
    return Loot.by(
        lambda each: sum(
            min(24 * figure(each, "collector_hourly", level), figure(each, "collector", level))
            for level in levels_built(village, _COLLECTORS[each])
        )
    )


def levels_built(village: Village, building_id: int) -> list[int]:
    """The level of each such building. A village with no export counts as maxed."""
    if village.buildings:
        return [b.level for b in village.buildings if b.id == building_id for _ in range(b.count)]
    level = village.building_level(building_id)
    return [level] * buildings()[building_id].count(village.town_hall) if level else []
