"""What one Air Defense takes: the count that zap armies are built on."""

from dataclasses import dataclass
from functools import cache

from solver.clans.army.spells.damage import EARTHQUAKE, LIGHTNING, Target
from solver.clans.army.spells.mixes import spell_mixes
from solver.clans.gamedata.upgradables import BuildingId, buildings, unit
from solver.clans.village.state import Village


@dataclass(frozen=True)
class AirDefenseZap:
    lightning: int
    earthquake: int
    # The Air Defense's.
    level: int

    @property
    def space(self) -> int:
        return self.lightning + self.earthquake


def zap_air_defense(
    village: Village, enemy: int | None = None, quakes: bool = True
) -> AirDefenseZap | None:
    """The fewest of the village's spells for the best Air Defense of a Town Hall, its own if none.

    They may be more than it can carry. None where it has no Lightning, or the enemy no Air Defense.
    """
    level = buildings()[BuildingId.AIR_DEFENSE].max_level(enemy or village.town_hall)
    lightning = village.level(unit(LIGHTNING))
    earthquake = village.level(unit(EARTHQUAKE)) if quakes else 0
    return _zap(level, lightning, earthquake) if level and lightning else None


@cache
def _zap(level: int, lightning: int, earthquake: int) -> AirDefenseZap:
    target = Target.of(buildings()[BuildingId.AIR_DEFENSE], level)
    mixes = spell_mixes(target, lightning, earthquake)
    simplest = min(mixes, key=lambda mix: mix.earthquake)
    return AirDefenseZap(simplest.lightning, simplest.earthquake, level)
