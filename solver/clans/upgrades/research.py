"""Rank what the laboratory can start by what it adds to an army."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from solver.clans.army.choice import Plan, Request, plan_army
from solver.clans.army.links import Army, housing, of_kind
from solver.clans.army.readiness import rank_styles
from solver.clans.army.solving.objectives import best_army
from solver.clans.army.solving.problem import Problem, Solution, roster, troop_at
from solver.clans.army.style_bounds import shape
from solver.clans.army.styles.definition import war_styles
from solver.clans.farming.recipes import Target, plan_farm
from solver.clans.gamedata.upgradables import BuildingId, Kind, unit
from solver.clans.upgrades.prices import RESEARCHED, Upgrade, building_level
from solver.clans.village.state import Village
from solver.common.errors import Refusal

By = Literal["time", "cost"]
# Why nothing that can be started adds to the army's troops.
Stalled = Literal["maxed", "under way", "laboratory"]

# Strength cannot see spells or sieges, so our rule places them: a level adds this much to an
# army whose spell space holds only that spell, and this much for the army's siege machine.
SPELL_LEVEL_GAIN = 0.05
SIEGE_LEVEL_GAIN = 0.01
# A style this near to maxed can be played already, so others are readied first.
_READY = 0.95


@dataclass(frozen=True)
class Farming:
    target: Target = "loot"


@dataclass(frozen=True)
class Saved:
    name: str
    army: Army


# A string is a war style, and None is the one that /army picks.
Wanted = Farming | Saved | str | None


@dataclass(frozen=True)
class Research:
    upgrade: Upgrade
    # The fraction added to the army's strength.
    gain: float
    by_rule: bool

    def merit(self, by: By) -> float:
        return self.gain / max(_outlay(self.upgrade, by), 1)


@dataclass(frozen=True)
class Ranking:
    army: str
    laboratory: int
    # Everything that can be started, best first.
    research: tuple[Research, ...]
    stalled: Stalled | None = None
    # Once stalled: the readiest style that research can still improve, and by how much.
    next_style: str | None = None
    next_research: tuple[Research, ...] = ()


@dataclass(frozen=True)
class _Subject:
    """An army, and how to find its strength again at other levels."""

    name: str
    army: Army
    strength: Callable[[Village], float]


def rank_research(
    village: Village, wanted: Wanted = None, by: By = "time", supers: bool | None = None
) -> Ranking:
    subject, startable = _subject(village, wanted, supers), _startable(village)
    laboratory = building_level(village, BuildingId.LABORATORY)
    research = _ranked(subject, village, startable, by)
    if any(each.gain and not each.by_rule for each in research):
        return Ranking(subject.name, laboratory, research)

    idle = [each.upgrade for each in research if not each.gain]
    next_style, helpful = _next_style(village, idle, by, supers)
    # Of those that add nothing to this army, the ones that help the next come first.
    places = {each.upgrade: place for place, each in enumerate(helpful)}
    research = tuple(sorted(research, key=lambda r: (not r.gain, places.get(r.upgrade, math.inf))))
    stalled = _stalled(subject.army, village)
    return Ranking(subject.name, laboratory, research, stalled, next_style, helpful)


def _startable(village: Village) -> list[Upgrade]:
    laboratory = building_level(village, BuildingId.LABORATORY)
    busy = {timer.id for timer in village.timers}
    return [
        Upgrade(each, village.level(each) + 1)
        for kind in RESEARCHED
        for each in village.owned(kind)
        if each.id not in busy
        and (row := each.levels.get(village.level(each) + 1))
        and max(row.laboratory, 1) <= laboratory
        and row.town_hall <= village.town_hall
    ]


def _ranked(
    subject: _Subject, village: Village, upgrades: list[Upgrade], by: By
) -> tuple[Research, ...]:
    carried, spell_space = dict(subject.army.own), housing(subject.army.own, Kind.SPELL)
    troops = [each for each in upgrades if unit(each.thing.id).kind is Kind.TROOP]
    gains = _troop_gains(subject, village, troops)

    def assess(upgrade: Upgrade) -> Research:
        raised = unit(upgrade.thing.id)
        if raised.kind is Kind.TROOP:
            return Research(upgrade, gains.get(upgrade, 0.0), False)
        if raised.id not in carried:
            return Research(upgrade, 0.0, False)
        if raised.kind is Kind.SIEGE:
            return Research(upgrade, SIEGE_LEVEL_GAIN, True)
        share = carried[raised.id] * raised.housing / spell_space
        return Research(upgrade, SPELL_LEVEL_GAIN * share, True)

    cheapest_first = sorted(upgrades, key=lambda each: (_outlay(each, by), each.thing.name))
    return tuple(sorted(map(assess, cheapest_first), key=lambda each: -each.merit(by)))


def _troop_gains(
    subject: _Subject, village: Village, upgrades: list[Upgrade]
) -> dict[Upgrade, float]:
    """Most add nothing, so those outside the army are raised together, and halved if they help."""
    strength, carried = subject.strength(village), dict(subject.army.own)
    groups = [[each] for each in upgrades if each.thing.id in carried]
    groups.append([each for each in upgrades if each.thing.id not in carried])
    gains = {}
    while groups and strength:
        group = groups.pop()
        raised = village.with_levels({each.thing.id: each.level for each in group})
        if gain := subject.strength(raised) / strength - 1:
            if len(group) == 1:
                gains[group[0]] = max(gain, 0.0)
            else:
                groups += [group[::2], group[1::2]]
    return gains


def _outlay(upgrade: Upgrade, by: By) -> int:
    return upgrade.seconds if by == "time" else upgrade.price.worth


def _subject(village: Village, wanted: Wanted, supers: bool | None) -> _Subject:
    if isinstance(wanted, Saved):
        if not _fixed_strength(wanted.army, village):
            raise Refusal("This village lacks that army's troops. Adapt it with `/armies fit`.")
        return _Subject(wanted.name, wanted.army, lambda v: _fixed_strength(wanted.army, v))
    if isinstance(wanted, Farming):
        plan = plan_farm(village, wanted.target, None, supers).plan
    else:
        plan = plan_army(Request(village, style=wanted, supers=supers))
    name = plan.style.name if plan.style else "Strongest army"
    return _Subject(name, plan.army or Army(), lambda v: _solved_strength(plan, v, supers))


def _solved_strength(plan: Plan, village: Village, supers: bool | None) -> float:
    """Solve again in the same style."""
    troops = roster(village, supers)
    if plan.style:
        shaped = shape(plan.style, village.town_hall, troops, village.space)
        solution = shaped.solution if shaped else None
    else:
        solution = best_army(Problem(troops, village.space), "strength")
    return float(solution.strength) if solution else 0.0


def _fixed_strength(army: Army, village: Village) -> float:
    """A saved army keeps its counts. Troops that the village lacks add nothing."""
    troops = of_kind(army.own, Kind.TROOP).items()
    owned = {troop_at(u, village.level(u)): count for u, count in troops if village.level(u)}
    return float(Solution.of(owned).strength)


def _next_style(
    village: Village, startable: list[Upgrade], by: By, supers: bool | None
) -> tuple[str | None, tuple[Research, ...]]:
    ranking = rank_styles(war_styles().values(), village, supers) if startable else ()
    unfinished = (each for each in ranking if each.share < 1)
    for ready in sorted(unfinished, key=lambda each: each.share >= _READY):
        research = _ranked(_subject(village, ready.style, supers), village, startable, by)
        if any(each.gain and not each.by_rule for each in research):
            return ready.style, tuple(each for each in research if each.gain)
    return None, ()


def _stalled(army: Army, village: Village) -> Stalled:
    used = {each.researched_as for each in of_kind(army.own, Kind.TROOP)}
    behind = {u.id for u in used if 0 < village.level(u) < u.max_level(village.town_hall)}
    if not behind:
        return "maxed"
    return "under way" if behind & {timer.id for timer in village.timers} else "laboratory"
