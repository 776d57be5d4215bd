"""What a village should do next. These are the workers' entry points."""

from dataclasses import dataclass
from typing import Literal

from solver.clans.gamedata.upgradables import Kind, Unit, upgradable
from solver.clans.upgrades.aim import Wanted, aim_of
from solver.clans.upgrades.checklist import Climb, Outlay, WorkLeft
from solver.clans.upgrades.hero_gear import Items, Raise, rank_items, rank_pets
from solver.clans.upgrades.ore_income import OreIncome, ore_income
from solver.clans.upgrades.prices import Upgrade, is_a, split_level, upgradable_names
from solver.clans.upgrades.research import (
    By,
    Ranking,
    Research,
    rank_research,
    startable_research,
    unit_worths,
)
from solver.clans.upgrades.stages import Stage
from solver.clans.upgrades.tasks import when_free
from solver.clans.village.state import Village
from solver.clans.village.timers import Timer, Worker, worker_for
from solver.common.names import squash

# Who is free again when a timer ends.
Freed = Literal["lab", "builder", "other"]


@dataclass(frozen=True)
class Question:
    wanted: Wanted = None
    by: By = "time"
    supers: bool | None = None
    # For the ore that the player earns.
    league: str | None = None
    wars: int | None = None
    # The style that the player has made theirs.
    own: str | None = None


@dataclass(frozen=True)
class Advice:
    """What it names for a busy worker is for the village as it will be when that one is free."""

    ranking: Ranking
    # The part of the ranking that an idle laboratory could start today.
    startable: tuple[Research, ...]
    readier: str | None
    today: str | None
    # The army's research that cannot be started, with what each waits for.
    locked: tuple[Climb, ...]
    # One for each idle builder, as far as there is work, or else one for the next who is free.
    for_builders: tuple[Upgrade, ...]
    # Empty for a village with no export.
    checklist: dict[Stage, list[Climb]]
    pets: tuple[Raise, ...]
    locked_pets: tuple[Climb, ...]
    items: Items
    ore_income: OreIncome
    building_left: Outlay
    research_left: Outlay


def advise(village: Village, question: Question) -> Advice:
    income = ore_income(village.town_hall, question.league, question.wars)
    aim = aim_of(village, question.wanted, question.supers, question.own)
    wanted = unit_worths(aim, village)
    work = WorkLeft(village, wanted)
    checklist = work.checklist() if village.buildings else {}
    research = work.climbs(Worker.LABORATORY)
    later = when_free(village, Worker.BUILDER)
    next_work = work if later is village else WorkLeft(later, wanted)
    ranking = rank_research(
        when_free(village, Worker.LABORATORY), aim, question.by, question.supers
    )
    pets = rank_pets(when_free(village, Worker.PETS), aim, question.by)
    opened = {each.upgrade for each in ranking.research} | {each.upgrade for each in pets}

    def locked(climbs: list[Climb]) -> tuple[Climb, ...]:
        return tuple(each for each in climbs if each.is_locked and each.next not in opened)

    startable = set(startable_research(village))
    return Advice(
        ranking,
        tuple(each for each in ranking.research if each.upgrade in startable),
        aim.readier,
        aim.today,
        locked([each for each in research if each.thing.id in wanted]),
        tuple(next_work.for_builders(village.idle_builders or 1)),
        checklist,
        pets,
        locked(work.climbs(Worker.PETS)),
        rank_items(village, aim, income),
        income,
        Outlay.of(each for climbs in checklist.values() for each in climbs),
        Outlay.of(research),
    )


def freed_by(worker: Worker) -> Freed:
    """The Goblins go home, and free nobody."""
    freed: dict[Worker, Freed] = {Worker.LABORATORY: "lab", Worker.BUILDER: "builder"}
    return freed.get(worker, "other")


def read_label(label: str) -> tuple[Freed, int | None]:
    """What a typed timer frees, and the id of what it upgrades, as far as its label tells."""
    name, level = split_level(label)
    if squash(name) in ("builder", "builders", "build"):
        return "builder", None
    # With no level, "lab" is the research in it and not the building.
    if level is None and squash(name) in ("lab", "laboratory", "research"):
        return "lab", None
    # An item is raised at once, so no timer is an item's.
    things = [each for each in upgradable_names().matches(name) if not is_a(each, Kind.EQUIPMENT)]
    if len(things) != 1:
        return "other", None
    return freed_by(worker_for(things[0].id)), things[0].id


def worker_freed(freed: Freed, thing_id: int | None) -> Worker | None:
    if freed != "other":
        return Worker.LABORATORY if freed == "lab" else Worker.BUILDER
    return Worker.PETS if thing_id and worker_for(thing_id) is Worker.PETS else None


def next_after(
    village: Village, worker: Worker, typed_id: int | None = None, style: str | None = None
) -> Upgrade | None:
    """What a worker should start next. `typed_id` is what a typed timer has just finished."""
    finished = upgradable(typed_id) if typed_id else None
    if isinstance(finished, Unit) and village.level(finished):
        village = village.after([Timer(finished.id, village.level(finished), 0)])
    aim = aim_of(village, own=style)
    if worker is Worker.LABORATORY:
        return next((each.upgrade for each in rank_research(village, aim).research), None)
    if worker is Worker.PETS:
        return next((each.upgrade for each in rank_pets(village, aim)), None)
    return next(iter(WorkLeft(village, unit_worths(aim, village)).for_builders(1)), None)
