"""From a village and a player's wishes to the plain jobs that the scheduler takes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from solver.clans.gamedata.upgradables import BuildingId, Kind, unit
from solver.clans.loot.days import zone_named
from solver.clans.upgrades.plan.dates import MAX_YEARS
from solver.clans.upgrades.plan.wishes import Wishes
from solver.clans.upgrades.prices import Upgrade, is_a
from solver.clans.upgrades.scheduling.hours import Waking
from solver.clans.upgrades.scheduling.problem import Crew, Job, Problem
from solver.clans.upgrades.scheduling.purse import Purse
from solver.clans.upgrades.stages import worths
from solver.clans.upgrades.tasks import Task, tasks_left, with_needs
from solver.clans.village.resources import STORAGES, Resource, storage_room
from solver.clans.village.state import Village
from solver.clans.village.timers import Timer, Worker
from solver.common.amounts import short_amount
from solver.common.errors import Refusal

CREWS: dict[Worker, Crew] = {
    Worker.BUILDER: "builders",
    Worker.LABORATORY: "laboratory",
    Worker.PETS: "pets",
}
_RESOURCES = list(Resource)
# A worth that outweighs any night.
_FIRST = 100
# What any army gains from, whatever its units.
_FOR_EVERY_ARMY = (
    BuildingId.CAMP,
    BuildingId.CASTLE,
    BuildingId.LABORATORY,
    BuildingId.HERO_HALL,
    BuildingId.BLACKSMITH,
    BuildingId.SPELL_FACTORY,
)


@dataclass(frozen=True)
class Formulation:
    problem: Problem
    # What each job buys.
    upgrades: tuple[Upgrade, ...]


def formulate(
    village: Village,
    wishes: Wishes,
    wanted: Mapping[int, float],
    now: int,
    firsts: Collection[Upgrade] = (),
) -> Formulation:
    """`wanted` has the worth of each unit of the army, by id. `firsts` go before any other."""
    tasks = tasks_left(village)
    worth = worths(tasks, wanted)
    chosen = _chosen(tasks, wishes, wanted)
    places = {number: place for place, number in enumerate(chosen)}

    def job(number: int) -> Job:
        task, upgrade = tasks[number], tasks[number].upgrade
        after = [places[each] for each in task.after]
        if upgrade.is_town_hall:
            after = [places[n] for n in chosen[:-1] if tasks[n].upgrade.worker is Worker.BUILDER]
        holds, room = upgrade.room_added or (Resource.GOLD, 0)
        # The purses know when a storage under way is ready, and whether it is needed.
        timers = [
            t for t in task.timers if t.id not in STORAGES.values() or t.id == upgrade.thing.id
        ]
        return Job(
            wishes.seconds(upgrade),
            CREWS[upgrade.worker],
            after=tuple(after),
            after_chosen=tuple(places[each] for each in task.parts),
            release=max((timer.ends_at for timer in timers), default=0),
            price=wishes.cost(upgrade),
            purse=_RESOURCES.index(upgrade.resource),
            room=room,
            room_in=_RESOURCES.index(holds),
            pauses=is_a(upgrade.thing, Kind.HERO),
            worth=_FIRST if upgrade in firsts else worth[number],
            storages=tuple(places[each] for each in task.storages),
        )

    zone = zone_named(wishes.zone)
    problem = Problem(
        now,
        tuple(map(job, chosen)),
        {crew: _free(village, worker, now) for worker, crew in CREWS.items()},
        Waking(wishes.hours, zone, now),
        tuple(_purse(village, wishes, resource, now) for resource in Resource),
        wishes.heroes_up.pauses(now, zone),
    )
    formulation = Formulation(problem, tuple(tasks[number].upgrade for number in chosen))
    _check_payable(formulation)
    return formulation


def running(village: Village, worker: Worker) -> list[Timer]:
    """A worker's timers in the order of its lanes: whoever is free first has the lowest."""
    return sorted(village.timers_of(worker), key=lambda timer: timer.ends_at)


def _chosen(tasks: Sequence[Task], wishes: Wishes, wanted: Mapping[int, float]) -> list[int]:
    """The tasks to plan, each after all that it needs, and the Town Hall last."""
    halls = [n for n, task in enumerate(tasks) if task.upgrade.is_town_hall]
    if wishes.reach == "max":
        return with_needs(tasks, (n for n in range(len(tasks)) if n not in halls))
    unlocking = {(t.building_id, t.building_level) for t in map(unit, wanted)}
    for_army = [
        number
        for number, task in enumerate(tasks)
        if (thing := task.upgrade.thing).id in (*wanted, *_FOR_EVERY_ARMY)
        or (thing.id, task.upgrade.level) in unlocking
    ]
    return with_needs(tasks, [*for_army, *halls])


def _free(village: Village, worker: Worker, now: int) -> tuple[int, ...]:
    busy = [max(timer.ends_at, now) for timer in running(village, worker)]
    workers = max(village.builders, 1) if worker is Worker.BUILDER else 1
    if worker is not Worker.BUILDER:
        # Two timers in one laboratory do not make it two.
        busy = busy[-1:]
    return (*[now] * (workers - len(busy)), *busy)


def _purse(village: Village, wishes: Wishes, resource: Resource, now: int) -> Purse:
    room = storage_room(village)[resource]
    purse = Purse.opened(now, room, wishes.income[resource] or None, wishes.held[resource])
    for timer in running(village, Worker.BUILDER) + running(village, Worker.GOBLIN_BUILDER):
        village = village.after([timer])
        if more := storage_room(village)[resource] - room:
            purse, room = purse.grown(more, max(timer.ends_at, now)), room + more
    return purse


def _check_payable(formulation: Formulation) -> None:
    jobs = formulation.problem.jobs
    for place, purse in enumerate(formulation.problem.purses):
        label = _RESOURCES[place].label
        own = [n for n, job in enumerate(jobs) if job.purse == place]
        total = sum(jobs[number].price for number in own)
        if purse.income and total > purse.income * 365 * MAX_YEARS:
            raise Refusal(
                f"At {short_amount(purse.income)} {label} a day, the {short_amount(total)} that "
                f"is left takes over {MAX_YEARS} years. Give a day's loot, such as 6m gold."
            )
        room = purse.rooms[-1] + sum(job.room for job in jobs if job.room_in == place)
        if dear := [number for number in own if jobs[number].price > room]:
            raise Refusal(
                f"By my figures, no storages of this Town Hall hold the {label} for "
                f"{formulation.upgrades[dear[0]]}, so I can't plan it."
            )
