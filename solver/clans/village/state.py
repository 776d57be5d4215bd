"""A village: what a player has, whether exported, linked, typed or assumed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property

from solver.clans.gamedata.tables import capacity
from solver.clans.gamedata.upgradables import BuildingId, Kind, Unit, buildings, unit, units

MAX_SPACE = 1000
_CASTLE_TABLES = {
    Kind.TROOP: "castle_troops",
    Kind.SPELL: "castle_spells",
    Kind.SIEGE: "castle_sieges",
}


@dataclass(frozen=True)
class Built:
    """Some buildings of one kind at one level. Level 0 is one still being built."""

    id: int
    level: int
    count: int


@dataclass(frozen=True)
class Timer:
    """An upgrade under way, of a unit or a building, from `level` to the next."""

    id: int
    level: int
    ends_at: int  # Unix time.


@dataclass(frozen=True)
class Village:
    town_hall: int
    space: int
    spell_space: int
    castle_level: int
    # Pairs of unit id and level, in order of id. A locked unit is absent.
    levels: tuple[tuple[int, int], ...]
    boosted: frozenset[int] = frozenset()
    # Only an export has these two.
    buildings: tuple[Built, ...] = ()
    timers: tuple[Timer, ...] = ()
    space_assumed: bool = False

    @cached_property
    def _levels(self) -> dict[int, int]:
        return dict(self.levels)

    def level(self, of: Unit) -> int:
        """A unit's level, or 0 if it is locked. A super troop counts whether boosted or not."""
        if of.base_id is None:
            return self._levels.get(of.id, 0)
        base = self._levels.get(of.base_id, 0)
        return base if base >= of.base_level and self.town_hall >= of.town_hall else 0

    def castle_room(self, kind: Kind) -> int:
        """The castle's space for troops, spells or siege machines."""
        return capacity(_CASTLE_TABLES[kind], self.castle_level)

    def with_levels(self, changes: Mapping[int, int]) -> "Village":
        """A copy with some levels changed. Level 0 locks a unit."""
        levels = self._levels | dict(changes)
        return replace(
            self,
            levels=tuple(sorted(pair for pair in levels.items() if pair[1])),
            # An upgrade from a level that the unit has left is over.
            timers=tuple(t for t in self.timers if changes.get(t.id, t.level) == t.level),
        )

    def owned(self, kind: Kind) -> list[Unit]:
        """The unlocked units of a kind, without super troops."""
        known = (unit(unit_id) for unit_id, _ in self.levels if unit_id in units())
        return [each for each in known if each.kind is kind and each.has_own_level]


@cache
def maxed(town_hall: int) -> Village:
    """A village with everything at the highest level that this Town Hall allows."""

    def top(building: BuildingId) -> int:
        return buildings()[building].max_level(town_hall)

    camps = buildings()[BuildingId.CAMP].counts[town_hall - 1]
    bare = Village(
        town_hall,
        space=camps * capacity("camp", top(BuildingId.CAMP)),
        spell_space=spell_space(top(BuildingId.SPELL_FACTORY), top(BuildingId.DARK_SPELL_FACTORY)),
        castle_level=top(BuildingId.CASTLE),
        levels=(),
        space_assumed=True,
    )
    levelled = (each for each in units().values() if each.has_own_level)
    return bare.with_levels({each.id: each.max_level(town_hall) for each in levelled})


def spell_space(factory_level: int, dark_factory_level: int) -> int:
    dark = capacity("dark_spell_factory", dark_factory_level)
    return capacity("spell_factory", factory_level) + dark
