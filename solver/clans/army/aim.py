"""The style that a village should upgrade towards, and the army that it will then field."""

from dataclasses import replace

from solver.clans.army.choice import much_readier, plan_army
from solver.clans.army.fielding import Plan
from solver.clans.army.readiness import Yardstick, rank_styles, yardstick
from solver.clans.army.request import Request
from solver.clans.army.styles.definition import Style, named, war_styles
from solver.clans.gamedata.upgradables import Kind, Unit, unit
from solver.clans.village.state import Village

# Styles within this much of the top standing are all among the best of their Town Hall.
_AMONG_THE_BEST = 10


def aim_for(village: Village, style: str | None = None, supers: bool | None = None) -> Plan:
    """The player's own style, or else the best of the Town Hall that takes least upgrading.

    The army takes heroes who are under upgrade, and whatever it needs that is still locked.
    """
    village = replace(village, timers=())
    ranking = rank_styles(war_styles().values(), village, supers) if village.levels else ()
    own = war_styles().get(style or "")
    ideal = _ideal(own, village, supers) if own else None
    if own and not ideal and supers is None:
        ideal = _ideal(own, village, supers := True)
    ideal = ideal or _soonest(village, supers, [each.style for each in ranking])
    if not ideal:
        return plan_army(Request(village, supers=supers))

    locked = (each for each in _parts(ideal) if not village.level(each))
    opened = village.with_levels({u.researched_as.id: u.base_level or 1 for u in locked})
    plan = plan_army(Request(opened, supers=supers, preferred=ideal.style.name))
    ready = next((each for each in ranking if each.style == ideal.style.name), None)
    readier = much_readier(ready, ranking) if ideal.style is own else None
    return replace(plan, ranking=ranking, readiness=ready, readier=readier)


def _ideal(style: Style, village: Village, supers: bool | None) -> Yardstick | None:
    """None for a style that no upgrade at this Town Hall opens. Epic items are bought."""
    ideal = yardstick(style, village.town_hall, supers, village.boosted)
    lacking = style.lacking(village)
    if any(each.is_epic or each.town_hall > village.town_hall for each in lacking):
        return None
    return ideal if ideal.cast else None


def _soonest(village: Village, supers: bool | None, ranked: list[str]) -> Yardstick | None:
    hall = village.town_hall
    offered = (each for each in war_styles().values() if each.standing_at(hall))
    ideals = [ideal for each in offered if (ideal := _ideal(each, village, supers))]
    top = max((each.style.standing_at(hall) for each in ideals), default=0)

    def wait(ideal: Yardstick) -> tuple[int, int]:
        """Builders raise heroes while the laboratory works. Ties go to the better style today."""
        parts, name = _parts(ideal), ideal.style.name
        research = sum(_seconds_left(u, village) for u in parts if u.kind is not Kind.HERO)
        heroes = (_seconds_left(u, village) for u in parts if u.kind is Kind.HERO)
        return max([research, *heroes]), ranked.index(name) if name in ranked else len(ranked)

    best = (each for each in ideals if each.style.standing_at(hall) >= top - _AMONG_THE_BEST)
    return min(best, key=wait, default=None)


def _parts(ideal: Yardstick) -> set[Unit]:
    troops = (unit(ideal.cast[title][0].unit_id or 0) for title in ideal.roles)
    return {*troops, *ideal.spells, *map(named, ideal.style.needs)}


def _seconds_left(of: Unit, village: Village) -> int:
    raised = of.researched_as
    levels = range(village.level(raised) + 1, raised.max_level(village.town_hall) + 1)
    return sum(raised.at(level).seconds for level in levels)
