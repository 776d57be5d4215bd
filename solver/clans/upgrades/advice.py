"""What a village should do next. These are the workers' entry points."""

from dataclasses import dataclass
from typing import Literal

from solver.clans.gamedata.upgradables import Kind, Unit, Upgradable
from solver.clans.upgrades import builder_jobs
from solver.clans.upgrades.builder_jobs import Job, Outlay, Stage
from solver.clans.upgrades.prices import (
    Upgrade,
    after,
    is_researched,
    needs_builder,
    split_level,
    thing_with,
    upgradable_names,
)
from solver.clans.upgrades.research import By, Ranking, Wanted, rank_research
from solver.clans.village.state import Timer, Village
from solver.common.names import squash

# Who is free again when a timer ends.
Freed = Literal["lab", "builder", "other"]


@dataclass(frozen=True)
class Advice:
    ranking: Ranking
    # Empty for a village with no export.
    checklist: dict[Stage, list[Job]]
    next_building: Upgrade | None
    building_left: Outlay
    research_left: Outlay


def advise(village: Village, wanted: Wanted, by: By, supers: bool | None = None) -> Advice:
    checklist = builder_jobs.checklist(village) if village.buildings else {}
    return Advice(
        rank_research(village, wanted, by, supers),
        checklist,
        builder_jobs.next_for_builder(village) if village.buildings else None,
        Outlay.of(job for jobs in checklist.values() for job in jobs),
        builder_jobs.research_left(village),
    )


def freed_by(thing: Upgradable) -> Freed:
    return "lab" if is_researched(thing) else "builder" if needs_builder(thing) else "other"


def read_label(label: str) -> tuple[Freed, int | None]:
    """What a typed timer frees, and the id of what it upgrades, as far as its label tells."""
    name, level = split_level(label)
    if squash(name) in ("builder", "builders", "build"):
        return "builder", None
    # With no level, "lab" is the research in it and not the building.
    if level is None and squash(name) in ("lab", "laboratory", "research"):
        return "lab", None
    things = upgradable_names().matches(name)
    return (freed_by(things[0]), things[0].id) if len(things) == 1 else ("other", None)


def next_after(village: Village, freed: Freed, thing_id: int | None, now: int) -> Upgrade | None:
    """What to start when a timer ends, taking every timer that has run out as finished."""
    finished = thing_with(thing_id) if thing_id else None
    ended = [timer for timer in village.timers if timer.ends_at <= now]
    if isinstance(finished, Unit) and all(timer.id != thing_id for timer in ended):
        # A typed timer, which the saved levels know nothing of.
        ended.append(Timer(finished.id, village.level(finished), now))
    village = after(village, ended)
    if freed == "lab":
        research = rank_research(village).research
        return research[0].upgrade if research else None
    # A builder who is on heroes stays on them, and the Pet House goes on with its pet.
    if isinstance(finished, Unit) and finished.kind in (Kind.HERO, Kind.PET):
        level = village.level(finished)
        if 0 < level < finished.max_level(village.town_hall):
            return Upgrade(finished, level + 1)
    if freed != "builder":
        return None
    return (
        builder_jobs.next_for_builder(village)
        if village.buildings
        else builder_jobs.next_hero(village)
    )
