"""Solve a formulation, and read it back as a plan. `make_plan` is the workers' entry point."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from solver.clans.gamedata.upgradables import Kind, buildings
from solver.clans.upgrades.aim import aim_of
from solver.clans.upgrades.checklist import walls_left
from solver.clans.upgrades.hero_gear import rank_pets
from solver.clans.upgrades.plan.bookings import Booking, lane_name
from solver.clans.upgrades.plan.formulation import CREWS, Formulation, formulate, running
from solver.clans.upgrades.plan.wishes import Wishes
from solver.clans.upgrades.research import rank_research, unit_worths
from solver.clans.upgrades.scheduling.bound import lower_bound
from solver.clans.upgrades.scheduling.problem import Crew, Problem
from solver.clans.upgrades.scheduling.search import EFFORT, schedule
from solver.clans.upgrades.scheduling.timeline import Timeline
from solver.clans.upgrades.tasks import when_free
from solver.clans.village.resources import Loot, Resource
from solver.clans.village.state import Village
from solver.clans.village.timers import Worker
from solver.common.durations import DAY

_WORKERS = {crew: worker for worker, crew in CREWS.items()}
# Loot is said to hold a plan back once it adds a day and this share of the builders' time.
_NOTICEABLE = 0.02


@dataclass(frozen=True)
class UpgradePlan:
    now: int
    # The style that it puts first.
    army: str
    # By their start, with what is under way first.
    bookings: tuple[Booking, ...]
    finishes: Mapping[Crew, int]
    # No schedule of these jobs gets the builders done sooner.
    lower_bound: int
    # The seconds that the heroes' dates cost the builders.
    heroes_cost: int
    # The heroes whose timers already run into those dates.
    heroes_down: tuple[str, ...]
    # The seconds by which waiting for loot puts off the builders' end or the whole plan's.
    loot_cost: int
    # The resource that takes longest to earn, where loot holds the plan back.
    short_of: Resource | None
    # What the plan spends in a day.
    needs: Loot
    # What the walls still take, in gold or elixir, and what the income leaves for them.
    walls: int
    left_over: int
    # The buildings that a planned merge needs geared up, which the plan leaves to the player.
    gear_ups: tuple[str, ...]

    @property
    def finish(self) -> int:
        return max(self.finishes.values())


def make_plan(village: Village, wishes: Wishes, now: int, effort: int = EFFORT) -> UpgradePlan:
    aim = aim_of(village, own=wishes.style)
    wanted = unit_worths(aim, village)
    # The laboratory and the Pet House begin with what the advice on one job names for this army.
    research = rank_research(when_free(village, Worker.LABORATORY), aim).research
    pets = rank_pets(when_free(village, Worker.PETS), aim)
    firsts = [each.upgrade for each in research[:1] if each.gain]
    firsts += [each.upgrade for each in pets[:1] if each.gain]
    formulation = formulate(village, wishes, wanted, now, firsts)
    problem = formulation.problem
    timeline = schedule(problem, effort)
    finishes = _finishes(village, timeline)
    finish = max(finishes.values())

    heroes_cost = loot_cost = 0
    if problem.pauses:
        free = _finishes(village, schedule(replace(problem, pauses=()), effort // 2))
        heroes_cost = max(finishes["builders"] - free["builders"], 0)
    if problem.is_paid_for:
        at_hand = tuple(purse._replace(income=None) for purse in problem.purses)
        free = _finishes(village, schedule(replace(problem, purses=at_hand), effort=0))
        loot_cost = max(finishes["builders"] - free["builders"], finish - max(free.values()), 0)
    bookings = (*_under_way(village, now), *_planned(formulation, timeline))
    spent, needs = _spent(bookings, finish), _needs(bookings, now, finishes)
    earned = wishes.held + wishes.income * ((finish - now) / DAY)
    limited = [each for each in Resource if wishes.income[each]]
    is_short = loot_cost > DAY + _NOTICEABLE * (finishes["builders"] - now)
    return UpgradePlan(
        now,
        aim.name,
        bookings,
        finishes,
        max(lower_bound(problem), _goblin_until(village, Worker.GOBLIN_BUILDER)),
        heroes_cost=heroes_cost,
        heroes_down=_heroes_down(village, problem),
        loot_cost=loot_cost,
        short_of=max(limited, key=lambda r: needs[r] / wishes.income[r]) if is_short else None,
        needs=needs,
        walls=_walls(village, wishes),
        left_over=sum(max(earned[r] - spent[r], 0) for r in limited if r is not Resource.DARK),
        gear_ups=_gear_ups(village, formulation),
    )


def _finishes(village: Village, timeline: Timeline) -> dict[Crew, int]:
    goblins = {
        "builders": _goblin_until(village, Worker.GOBLIN_BUILDER),
        "laboratory": _goblin_until(village, Worker.GOBLIN_RESEARCHER),
    }
    return {crew: max(timeline.finish(crew), goblins.get(crew, 0)) for crew in timeline.free}


def _goblin_until(village: Village, goblin: Worker) -> int:
    return max((timer.ends_at for timer in village.timers_of(goblin)), default=0)


def _under_way(village: Village, now: int) -> Iterator[Booking]:
    for worker in Worker:
        for number, timer in enumerate(running(village, worker), village.idle_builders):
            lane, end = lane_name(worker, number), max(timer.ends_at, now)
            yield Booking(lane, timer.id, timer.name, timer.level + 1, now, end, under_way=True)


def _planned(formulation: Formulation, timeline: Timeline) -> list[Booking]:
    bookings = []
    for number, start, worker in timeline.placed:
        job, upgrade = formulation.problem.jobs[number], formulation.upgrades[number]
        lane, thing = lane_name(_WORKERS[job.crew], worker), upgrade.thing
        when = start, start + job.seconds
        paid = job.price, upgrade.resource
        bookings.append(Booking(lane, thing.id, thing.name, upgrade.level, *when, *paid))
    return sorted(bookings, key=lambda each: each.start)


def _spent(bookings: tuple[Booking, ...], until: int) -> Loot:
    started = [each for each in bookings if each.start <= until]
    return Loot.by(lambda resource: sum(b.cost for b in started if b.resource == resource))


def _needs(bookings: tuple[Booking, ...], now: int, finishes: Mapping[Crew, int]) -> Loot:
    """The average until the builders finish, or until all is done, whichever is more."""
    ends = [end for end in (finishes["builders"], max(finishes.values())) if end > now]
    daily = [_spent(bookings, end) * (DAY / max(end - now, DAY)) for end in ends]
    return Loot.by(lambda resource: max((each[resource] for each in daily), default=0))


def _heroes_down(village: Village, problem: Problem) -> tuple[str, ...]:
    backs = ((hero, village.away_until(hero)) for hero in village.owned(Kind.HERO))
    first = problem.pauses[0][0] if problem.pauses else None
    return tuple(hero.name for hero, back in backs if back and first and back > first)


def _gear_ups(village: Village, formulation: Formulation) -> tuple[str, ...]:
    parts = (part for each in formulation.upgrades for part in each.thing.at(each.level).parts)
    lacking = (part.id for part in parts if part.geared_up and part.id not in village.geared_up)
    return tuple(buildings()[each].name for each in lacking)


def _walls(village: Village, wishes: Wishes) -> int:
    return sum(wishes.cost(u) * each.count for each in walls_left(village) for u in each.upgrades)
