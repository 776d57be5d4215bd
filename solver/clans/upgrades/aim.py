"""The army that a village's upgrades are for."""

from dataclasses import dataclass, replace

from solver.clans.army.aim import aim_for
from solver.clans.army.choice import plan_army
from solver.clans.army.heroes.loadout import completed_heroes
from solver.clans.army.links import Army, of_kind
from solver.clans.army.request import Request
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


# A string is a war style. None is the player's own, or else the one worth aiming for.
Wanted = Farming | Saved | str | None


@dataclass(frozen=True)
class Aim:
    name: str
    # It may hold units that the village has yet to unlock, and heroes under upgrade.
    army: Army
    style: Style | None
    # A style that the village is much readier for than the player's own.
    readier: str | None = None
    # With no style of the player's own: the one to field today, where that is another.
    today: str | None = None


def aim_of(
    village: Village, wanted: Wanted = None, supers: bool | None = None, own: str | None = None
) -> Aim:
    """`own` is the style that the player has made theirs, which counts where none is wanted."""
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
        plan = aim_for(village, wanted or own, supers)
        if wanted and not (plan.style and plan.style.name == wanted):
            # This gives the army with no style, or refuses with the reason.
            plan = plan_army(Request(village, style=wanted, supers=supers))
    name = plan.style.name if plan.style else "Strongest army"
    readier = plan.readier.style if plan.readier and not wanted else None
    best = plan.ranking[0].style if plan.ranking and not (wanted or own) else name
    return Aim(name, plan.army or Army(), plan.style, readier, None if best == name else best)
