"""Rank what the laboratory can start by what it adds to an army."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from solver.clans.army.links import Army, housing, of_kind
from solver.clans.army.readiness import rank_styles
from solver.clans.army.spells.air_defense import zap_air_defense
from solver.clans.army.spells.damage import EARTHQUAKE, LIGHTNING
from solver.clans.army.styles.definition import war_styles
from solver.clans.gamedata.upgradables import BuildingId, Kind, Unit, unit
from solver.clans.upgrades.aim import Aim, aim_of
from solver.clans.upgrades.prices import RESEARCHED, Upgrade
from solver.clans.village.state import Village

By = Literal["time", "cost"]
# Why nothing that can be started adds to the army.
Stalled = Literal["maxed", "under way", "locked"]

# Strength cannot see these, so they are our own estimates. A spell's is for an army whose spell
# space holds only that spell, and a super troop's for an army of only that troop.
SPELL_LEVEL_GAIN = 0.05
SIEGE_LEVEL_GAIN = 0.01
SAVED_SPELL_GAIN = 0.05
TOWARDS_SUPER_GAIN = 0.25
# How many other styles are looked at once the army needs nothing.
_NEXT_STYLES = 6


@dataclass(frozen=True)
class Research:
    upgrade: Upgrade
    # The fraction added to the army's strength.
    gain: float
    # Whether the gain is one of our estimates, and not worked out from hitpoints and damage.
    by_rule: bool
    # The spell space that it saves on each Air Defense.
    saves: int = 0

    def merit(self, by: By) -> float:
        return self.gain / max(outlay(self.upgrade, by), 1)


@dataclass(frozen=True)
class Ranking:
    army: str
    laboratory: int
    # Everything that can be started. The first is the one to start.
    research: tuple[Research, ...]
    stalled: Stalled | None = None
    # Once stalled: the next style that research can improve, and by how much.
    next_style: str | None = None
    next_research: tuple[Research, ...] = ()


def rank_research(
    village: Village, aim: Aim, by: By = "time", supers: bool | None = None
) -> Ranking:
    laboratory, startable = (
        village.building_level(BuildingId.LABORATORY),
        startable_research(village),
    )
    research = _ranked(aim.army, village, startable, by)
    if any(each.gain for each in research):
        return Ranking(aim.name, laboratory, research)

    next_style, helpful = _next_style(village, startable, by, supers)
    places = {each.upgrade: place for place, each in enumerate(helpful)}
    research = tuple(sorted(research, key=lambda each: places.get(each.upgrade, math.inf)))
    return Ranking(aim.name, laboratory, research, _stalled(aim.army, village), next_style, helpful)


def unit_worths(aim: Aim, village: Village) -> dict[int, float]:
    """How much a plan wants each unit of the army early, by id: from a half to 1."""
    upgrades = [Upgrade(each, max(village.level(each), 1) + 1) for each in _researched(aim.army)]
    merits = {r.upgrade.thing.id: r.merit("time") for r in _ranked(aim.army, village, upgrades)}
    best = max(merits.values(), default=0) or 1
    companions = (each for hero in aim.army.heroes for each in (hero.id, hero.pet_id) if each)
    return dict.fromkeys(companions, 1.0) | {k: (1 + v / best) / 2 for k, v in merits.items()}


def outlay(upgrade: Upgrade, by: By) -> int:
    return upgrade.seconds if by == "time" else upgrade.price.worth


def _researched(army: Army) -> list[Unit]:
    """The units whose levels the army fights at."""
    # With a siege machine from the clan, the player's own stays at home.
    kinds = (Kind.TROOP, Kind.SPELL) if of_kind(army.castle, Kind.SIEGE) else RESEARCHED
    carried = [each for kind in kinds for each in of_kind(army.own, kind) if each.is_known]
    members = [member for each in carried for member, _ in each.members]
    found = dict.fromkeys(each.researched_as for each in (*carried, *members))
    return [each for each in found if each.has_own_level]


def startable_research(village: Village) -> list[Upgrade]:
    laboratory = village.building_level(BuildingId.LABORATORY)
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
    army: Army, village: Village, upgrades: Sequence[Upgrade], by: By = "time"
) -> tuple[Research, ...]:
    used, troops = _researched(army), of_kind(army.own, Kind.TROOP)
    strength = _strength(troops, village)

    def assess(upgrade: Upgrade) -> Research:
        each = unit(upgrade.thing.id)
        if each not in used:
            return Research(upgrade, 0.0, False, _spells_saved(village, upgrade))
        if each.kind is Kind.SIEGE:
            return Research(upgrade, SIEGE_LEVEL_GAIN, True)
        if each.kind is Kind.SPELL:
            share = dict(army.own)[each.id] * each.housing / housing(army.own, Kind.SPELL)
            saves = _spells_saved(village, upgrade)
            gain = SPELL_LEVEL_GAIN * share + SAVED_SPELL_GAIN * saves
            return Research(upgrade, gain, True, saves)
        locked = [t for t in troops if t.base_id == each.id and village.level(each) < t.base_level]
        if locked:
            share = sum(t.housing * troops[t] for t in locked) / housing(army.own, Kind.TROOP)
            return Research(upgrade, TOWARDS_SUPER_GAIN * share, True)
        raised = _strength(troops, village.with_levels({each.id: upgrade.level}))
        return Research(upgrade, max(raised / strength - 1, 0.0) if strength else 0.0, False)

    cheapest_first = sorted(upgrades, key=lambda each: (outlay(each, by), each.thing.name))
    return tuple(sorted(map(assess, cheapest_first), key=lambda r: (-r.merit(by), -r.saves)))


def _strength(troops: dict[Unit, int], village: Village) -> int:
    """Hitpoints times damage. A troop that is still locked counts at its first level."""
    figures = [(each.fielded(village.level), count) for each, count in troops.items()]
    return sum(f.hitpoints * n for f, n in figures) * sum(f.dps * n for f, n in figures)


def _spells_saved(village: Village, upgrade: Upgrade) -> int:
    if upgrade.thing.id not in (LIGHTNING, EARTHQUAKE):
        return 0
    raised = village.with_levels({upgrade.thing.id: upgrade.level})
    before, after = zap_air_defense(village), zap_air_defense(raised)
    return before.space - after.space if before and after else 0


def _next_style(
    village: Village, startable: list[Upgrade], by: By, supers: bool | None
) -> tuple[str | None, tuple[Research, ...]]:
    ranking = rank_styles(war_styles().values(), village, supers) if startable else ()
    for ready in [each for each in ranking if each.share < 1][:_NEXT_STYLES]:
        research = _ranked(aim_of(village, None, supers, ready.style).army, village, startable, by)
        if gaining := tuple(each for each in research if each.gain):
            return ready.style, gaining
    return None, ()


def _stalled(army: Army, village: Village) -> Stalled:
    behind = [u for u in _researched(army) if village.level(u) < u.max_level(village.town_hall)]
    busy = {timer.id for timer in village.timers}
    if any(each.id not in busy for each in behind):
        return "locked"
    return "under way" if behind else "maxed"
