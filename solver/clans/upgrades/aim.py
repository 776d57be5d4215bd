"""The army that a village's upgrades are for."""

from dataclasses import dataclass, replace

from solver.clans.army.aim import aim_for
from solver.clans.army.heroes.loadout import completed_heroes
from solver.clans.army.links import Army, of_kind
from solver.clans.army.styles.definition import Style
from solver.clans.army.styles.nearest import nearest_style
from solver.clans.farming.recipes import Target, plan_farm
from solver.clans.gamedata.upgradables import Kind
from solver.clans.village.state import Village
from solver.common.errors import Refusal


@dataclass(frozen=True)
class Farming:
    target: Target = "loot"


@dataclass(frozen=True)
class Saved:
    name: str
    army: Army


# A string is a war style, and None is the best of the Town Hall that the village is nearest to.
Wanted = Farming | Saved | str | None


@dataclass(frozen=True)
class Aim:
    name: str
    # It may hold units that the village has yet to unlock, and heroes under upgrade.
    army: Army
    style: Style | None


def aim_of(village: Village, wanted: Wanted = None, supers: bool | None = None) -> Aim:
    # A hero under upgrade will be back before most upgrades end.
    village = replace(village, timers=())
    if isinstance(wanted, Saved):
        if not any(map(village.level, of_kind(wanted.army.own, Kind.TROOP))):
            raise Refusal("This village lacks that army's troops. Fit it to your village first.")
        army = replace(wanted.army, heroes=completed_heroes(wanted.army, village))
        return Aim(wanted.name, army, nearest_style(army, village.town_hall))
    if isinstance(wanted, Farming):
        plan = plan_farm(village, wanted.target, None, supers).plan
    elif not village.owned(Kind.TROOP):
        return Aim("first", Army(), None)
    else:
        plan = aim_for(village, wanted, supers)
    return Aim(plan.style.name if plan.style else "Strongest army", plan.army or Army(), plan.style)
