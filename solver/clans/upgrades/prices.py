"""One level of a unit or a building: its price, its time, and finding it by name."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from solver.clans.gamedata.tables import table
from solver.clans.gamedata.unit_names import spellings
from solver.clans.gamedata.upgradables import (
    MAX_TOWN_HALL,
    BuildingId,
    Kind,
    Unit,
    Upgradable,
    buildings,
    units,
)
from solver.clans.village.resources import Loot, Resource
from solver.clans.village.state import Built, Timer, Village
from solver.common.errors import Refusal
from solver.common.names import Names

RESEARCHED = (Kind.TROOP, Kind.SPELL, Kind.SIEGE)
_NAME_AND_LEVEL = re.compile(r"(.*?)(?: ?\b(?:to )?(?:level|lvl|lv)\.?| to)?[ :]*(\d{1,3})")


@dataclass(frozen=True)
class Upgrade:
    thing: Upgradable
    # The level that it buys.
    level: int

    @property
    def cost(self) -> int:
        return self.thing.at(self.level).cost

    @property
    def price(self) -> Loot:
        return Loot.of({Resource.paying_for(self.thing): self.cost})

    @property
    def seconds(self) -> int:
        return self.thing.at(self.level).seconds

    @property
    def town_hall(self) -> int:
        """The lowest that allows it."""
        return self.thing.at(self.level).town_hall

    def __str__(self) -> str:
        return f"{self.thing.name} {self.level}"


@dataclass(frozen=True)
class UnderWay:
    upgrade: Upgrade
    ends_at: int


def thing_with(thing_id: int) -> Upgradable:
    """The unit or building with this id, or a stand-in for one that is newer than the data."""
    known = units().get(thing_id) or buildings().get(thing_id)
    return known or Upgradable(thing_id, "Unknown upgrade")


def is_researched(thing: Upgradable) -> bool:
    return isinstance(thing, Unit) and thing.kind in RESEARCHED


def needs_builder(thing: Upgradable) -> bool:
    return thing.kind is Kind.HERO if isinstance(thing, Unit) else thing.id in buildings()


def under_way(village: Village) -> list[UnderWay]:
    """The export's timers, soonest first, whether or not they have run out since."""
    timers = sorted(village.timers, key=lambda timer: timer.ends_at)
    return [UnderWay(Upgrade(thing_with(t.id), t.level + 1), t.ends_at) for t in timers]


def after(village: Village, finished: list[Timer]) -> Village:
    """The village once some of its timers have ended."""
    built = Counter({(each.id, each.level): each.count for each in village.buildings})
    for timer in finished:
        if built[timer.id, timer.level]:
            built[timer.id, timer.level] -= 1
            built[timer.id, timer.level + 1] += 1
    halls = [timer.level + 1 for timer in finished if timer.id == BuildingId.TOWN_HALL]
    return replace(
        village.with_levels({t.id: t.level + 1 for t in finished if t.id in units()}),
        town_hall=min(max([village.town_hall, *halls]), MAX_TOWN_HALL),
        buildings=tuple(Built(*key, count) for key, count in sorted((+built).items())),
        timers=tuple(timer for timer in village.timers if timer not in finished),
    )


def building_level(village: Village, building_id: int) -> int:
    """The level of the best such building. A village with no export counts as maxed."""
    if not village.buildings:
        return buildings()[building_id].max_level(village.town_hall)
    return max((each.level for each in village.buildings if each.id == building_id), default=0)


@cache
def upgradables() -> list[Upgradable]:
    """Everything whose levels are bought with gold, elixir or dark elixir."""
    levelled = [u for u in units().values() if u.has_own_level and u.kind is not Kind.EQUIPMENT]
    return [*levelled, *(each for each in buildings().values() if each.levels)]


@cache
def upgradable_names() -> Names[Upgradable]:
    def names(thing: Upgradable) -> list[str]:
        if isinstance(thing, Unit):
            return spellings(thing)
        return [thing.name, *table("building")["nicknames"].get(thing.name, ())]

    return Names("upgrade", ((name, thing) for thing in upgradables() for name in names(thing)))


def split_level(typed: str) -> tuple[str, int | None]:
    """Part a name from the level that may follow it: "dragon lvl 5", "TH11"."""
    text = " ".join(typed.lower().split())[:100]
    match = _NAME_AND_LEVEL.fullmatch(text)
    return (match[1], int(match[2])) if match and match[1] else (text, None)


def find_upgrade(typed: str, village: Village | None) -> Upgrade:
    """The level that is named, or else the next one that this village has not paid for."""
    name, level = split_level(typed)
    thing = upgradable_names().find(name)
    if level is None:
        level = _next_level(thing, village)
        if level > thing.max_level():
            raise Refusal(f"Your {thing.name} is already at its top level.")
    priced = [number for number, row in thing.levels.items() if row.cost]
    if level not in priced:
        raise Refusal(f"{thing.name} has a price for levels {min(priced)} to {max(priced)}.")
    return Upgrade(thing, level)


def _next_level(thing: Upgradable, village: Village | None) -> int:
    if village:
        paid = after(village, list(village.timers))
        if thing.id == BuildingId.TOWN_HALL:
            return paid.town_hall + 1
        if isinstance(thing, Unit):
            return max(paid.level(thing), 1) + 1
        if village.buildings:
            return min((b.level for b in paid.buildings if b.id == thing.id), default=0) + 1
    level = thing.max_level(village.town_hall) if village else 0
    raise Refusal(
        f"I don't know your {thing.name}'s level. Send `/troops import`, "
        f"or name the level to buy, as in “{thing.name} {max(level, 2)}”."
    )
