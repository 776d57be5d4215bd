"""What is left for a village's builders, in the order that pays best."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from solver.clans.gamedata.tables import table
from solver.clans.gamedata.upgradables import (
    MAX_TOWN_HALL,
    Building,
    BuildingId,
    Kind,
    Unit,
    Upgradable,
    buildings,
    units,
)
from solver.clans.upgrades.prices import (
    RESEARCHED,
    Upgrade,
    after,
    building_level,
    needs_builder,
    thing_with,
)
from solver.clans.village.resources import STORAGES, Loot, Resource, storage_room
from solver.clans.village.state import Village


@dataclass(frozen=True)
class Stage:
    title: str
    why: str
    # Names of buildings, in order, or the game's types of them.
    takes: tuple[str, ...]
    # Worth saving up for while the Town Hall is being upgraded.
    save_for: bool


@dataclass(frozen=True)
class Job:
    """`count` things of one kind and level, which the Town Hall lets rise to `top`."""

    thing: Upgradable
    level: int
    top: int
    count: int = 1
    # Why its next level cannot be started yet.
    waiting: Literal["under way", "locked"] | None = None

    @property
    def next(self) -> Upgrade:
        return Upgrade(self.thing, self.level + 1)

    @property
    def upgrades(self) -> list[Upgrade]:
        return [Upgrade(self.thing, level) for level in range(self.level + 1, self.top + 1)]


@dataclass(frozen=True)
class Outlay:
    price: Loot
    seconds: int

    @classmethod
    def of(cls, jobs: Iterable[Job]) -> "Outlay":
        steps = [(upgrade, job.count) for job in jobs for upgrade in job.upgrades]
        price = sum((upgrade.price * count for upgrade, count in steps), Loot())
        return cls(price, sum(upgrade.seconds * count for upgrade, count in steps))


@cache
def stages() -> tuple[Stage, ...]:
    return tuple(
        Stage(row["title"], row["why"], tuple(row["takes"]), row.get("save_for", False))
        for row in table("building")["stages"]
    )


def checklist(village: Village) -> dict[Stage, list[Job]]:
    """The stages that an exported village has not finished. What is under way counts as paid."""
    jobs = [*_building_jobs(village), *_unit_jobs(village, Kind.HERO)]
    staged: dict[Stage, list[Job]] = {stage: [] for stage in stages()}
    for job in sorted(jobs, key=lambda job: (bool(job.waiting), _place(job), job.next.seconds)):
        staged[stages()[_place(job)[0]]].append(job)
    return {stage: members for stage, members in staged.items() if members}


def next_for_builder(village: Village) -> Upgrade | None:
    """The first thing on the checklist that can be started, or else the Town Hall."""
    jobs = [job for members in checklist(village).values() for job in members]
    ready = [job.next for job in jobs if not job.waiting]
    if any(_is_hero(thing_with(timer.id)) for timer in village.timers):
        # One builder on heroes is enough, while there is other work.
        ready.sort(key=lambda upgrade: _is_hero(upgrade.thing))
    best = next(iter(ready), None) or next_town_hall(village)
    room = storage_room(village)
    if best and not room.covers(best.price):
        storage = STORAGES[Resource.paying_for(best.thing)]
        affordable = [each for each in ready if room.covers(each.price)]
        return min(affordable, key=lambda each: each.thing.id != storage, default=best)
    return best


def next_hero(village: Village) -> Upgrade | None:
    """The quickest: all that can be said for a builder in a village with no export."""
    ready = (job.next for job in _unit_jobs(village, Kind.HERO) if not job.waiting)
    return min(ready, key=lambda upgrade: upgrade.seconds, default=None)


def next_town_hall(village: Village) -> Upgrade | None:
    busy = any(timer.id == BuildingId.TOWN_HALL for timer in village.timers)
    if busy or village.town_hall == MAX_TOWN_HALL:
        return None
    return Upgrade(buildings()[BuildingId.TOWN_HALL], village.town_hall + 1)


def research_left(village: Village) -> Outlay:
    return Outlay.of(job for kind in RESEARCHED for job in _unit_jobs(village, kind))


def first_at_next_hall(hall: int) -> list[Job]:
    """The first stages' work that the Town Hall after `hall` opens."""
    if hall == MAX_TOWN_HALL:
        return []
    by_name = {each.name: each for each in buildings().values()}
    jobs = []
    for building in (by_name[name] for s in stages() if s.save_for for name in s.takes):
        had, allowed = building.counts[hall - 1 : hall + 1]
        level, top = building.max_level(hall), building.max_level(hall + 1)
        jobs += [Job(building, level, top, had), Job(building, 0, top, allowed - had)]
    return [job for job in jobs if job.count and job.upgrades]


def builders(village: Village) -> int:
    huts = (BuildingId.BUILDERS_HUT, BuildingId.BOBS_HUT)
    return sum(each.count for each in village.buildings if each.id in huts)


def idle_builders(village: Village) -> int:
    busy = sum(needs_builder(thing_with(timer.id)) for timer in village.timers)
    return max(builders(village) - busy, 0)


def gems_for_next_builder(village: Village) -> int | None:
    huts = sum(each.count for each in village.buildings if each.id == BuildingId.BUILDERS_HUT)
    prices: list[int] = table("building")["hut_gems"]
    return prices[huts - 1] if 0 < huts <= len(prices) else None


def _is_hero(thing: Upgradable) -> bool:
    return isinstance(thing, Unit) and thing.kind is Kind.HERO


def _place(job: Job) -> tuple[int, int]:
    """The first stage that takes a job, and where in that stage's list."""
    kind = job.thing.type if isinstance(job.thing, Building) else "Hero"
    return next(
        (number, position)
        for number, stage in enumerate(stages())
        for position, taken in enumerate(stage.takes)
        if taken in (job.thing.name, kind)
    )


def _building_jobs(village: Village) -> Iterator[Job]:
    paid = after(village, list(village.timers))
    busy = Counter((timer.id, timer.level + 1) for timer in village.timers)
    merged = _merged_away(paid)
    for building in buildings().values():
        top = building.max_level(village.town_hall)
        if building.id == BuildingId.TOWN_HALL or not top:
            continue
        levels = Counter({b.level: b.count for b in paid.buildings if b.id == building.id})
        # A new hut is bought with gems, and is advised on apart.
        if building.id != BuildingId.BUILDERS_HUT:
            allowed = building.counts[village.town_hall - 1] - merged[building.id]
            levels[0] += max(allowed - levels.total(), 0)
        for level, count in levels.items():
            waiting = min(busy[building.id, level], count)
            jobs = (
                Job(building, level, top, count - waiting),
                Job(building, level, top, waiting, "under way"),
            )
            yield from (job for job in jobs if job.count and level < top)


def _merged_away(village: Village) -> Counter[int]:
    """How many of each building have gone into others, as two Cannons make a Ricochet Cannon."""
    return Counter(
        part
        for built in village.buildings
        if built.id in buildings()
        for level, row in buildings()[built.id].levels.items()
        if level <= built.level
        for part in row.merges * built.count
    )


def _unit_jobs(village: Village, kind: Kind) -> Iterator[Job]:
    busy = {timer.id for timer in village.timers}
    hero_hall = building_level(village, BuildingId.HERO_HALL)

    for each in units().values():
        if each.kind is kind and each.has_own_level:
            # A locked unit arrives at level 1 with the building that unlocks it.
            level = max(village.level(each), 1) + (each.id in busy)
            job = Job(each, level, each.max_level(village.town_hall))
            if not village.level(each) or each.at(level + 1).hero_hall > hero_hall:
                job = replace(job, waiting="locked")
            if level < job.top:
                yield replace(job, waiting="under way") if each.id in busy else job
