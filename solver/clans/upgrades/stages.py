"""Which upgrades a player wants first: offence, their own army's within it, and what opens it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from solver.clans.gamedata.tables import table
from solver.clans.gamedata.upgradables import Building, Kind, Upgradable, unit
from solver.clans.upgrades.prices import Upgrade, is_a
from solver.clans.upgrades.tasks import Task, with_needs
from solver.clans.village.timers import Worker

# A hero that the army takes, and the building that unlocks one of its units.
_OWN_HERO = 0.7
_UNLOCKING = 0.9


@dataclass(frozen=True)
class Stage:
    title: str
    why: str
    # Names of buildings, in order, or the game's types of them.
    takes: tuple[str, ...]
    worth: float
    # Worth saving up for while the Town Hall is being upgraded.
    save_for: bool


@cache
def stages() -> tuple[Stage, ...]:
    return tuple(
        Stage(r["title"], r["why"], tuple(r["takes"]), r["worth"], r.get("save_for", False))
        for r in table("building")["stages"]
    )


@cache
def place(thing: Upgradable) -> tuple[int, int]:
    """The first stage that takes a builder's job, and where in that stage's list."""
    kind = thing.type if isinstance(thing, Building) else ""
    # Guardians, the Town Hall's weapon and any new type of building count as defences.
    for names in ((thing.name, "Hero" if is_a(thing, Kind.HERO) else kind), ("Defense",)):
        for number, stage in enumerate(stages()):
            for position, taken in enumerate(stage.takes):
                if taken in names:
                    return number, position
    raise AssertionError("No stage takes defences")


def worths(tasks: Sequence[Task], wanted: Mapping[int, float]) -> list[float]:
    """Each task's worth, from 0 to 1. `wanted` has that of each unit of the army, by id."""
    unlocking = {(unit(each).building_id, unit(each).building_level) for each in wanted}

    def own(upgrade: Upgrade) -> float:
        thing = upgrade.thing
        if upgrade.worker is not Worker.BUILDER:
            return wanted.get(thing.id, 0)
        stage = stages()[place(thing)[0]].worth
        if thing.id in wanted:
            return max(stage, _OWN_HERO)
        return max(stage, _UNLOCKING) if (thing.id, upgrade.level) in unlocking else stage

    found = [own(task.upgrade) for task in tasks]
    # What a builder's task opens passes its worth back to it.
    of_worth = (number for number, worth in enumerate(found) if worth)
    for number in reversed(with_needs(tasks, of_worth)):
        passed = found[number]
        if tasks[number].upgrade.worker is not Worker.BUILDER:
            passed = min(passed, _UNLOCKING)
        for earlier in tasks[number].needs:
            if tasks[earlier].upgrade.worker is Worker.BUILDER:
                found[earlier] = max(found[earlier], passed)
    return found
