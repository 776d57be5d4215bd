"""The nearest army to a given one that a village can field."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from solver.clans.army.choice import Request, plan_army
from solver.clans.army.links import Army, Counts, Hero, of_kind
from solver.clans.army.shortfalls import owns
from solver.clans.army.solving.formulation import Program
from solver.clans.army.solving.problem import Problem, Troop, roster
from solver.clans.army.support import troop_counts
from solver.clans.gamedata.tables import capacity, table
from solver.clans.gamedata.unit_names import unit_names
from solver.clans.gamedata.upgradables import Kind, Unit, unit, units
from solver.clans.village.state import Village

_FILLERS = {Kind.TROOP: ("Archer", "Barbarian"), Kind.SPELL: ("Freeze", "Lightning")}
# In units of space out of place. A gap matters most, then losing a kind of unit altogether.
_GAP_PENALTY = 1000
_LOSS_PENALTY = 10


@dataclass(frozen=True)
class Fitted:
    army: Army
    changes: tuple[str, ...]


def fit_army(army: Army, village: Village, supers: bool | None = None) -> Fitted:
    trainable = {troop.unit_id for troop in roster(village, supers)}

    def has(wanted: Unit) -> bool:
        if wanted.kind is Kind.TROOP:
            return wanted.id in trainable
        return wanted.is_known and not wanted.seasonal and bool(village.level(wanted))

    def donatable(wanted: Unit) -> bool:
        return wanted.is_known and not wanted.seasonal

    changes: list[str] = []

    def fit(counts: Counts, kind: Kind, room: int | None, in_castle: bool = False) -> Counts:
        before = of_kind(counts, kind)
        after, lines = _fit_part(before, room, donatable if in_castle else has)
        changes.extend("Castle: " * in_castle + line for line in lines)
        return tuple((each.id, count) for each, count in after.items())

    troops = fit(army.own, Kind.TROOP, village.space)
    if not troops:
        readiest = plan_army(Request(village, supers=supers))
        troops = troop_counts(readiest.solution) or ()
        changes.append("The link has no troops to keep, so these are your readiest army's")
    own = troops + fit(army.own, Kind.SIEGE, None) + fit(army.own, Kind.SPELL, village.spell_space)
    castle = (
        fit(army.castle, Kind.TROOP, village.castle_room(Kind.TROOP), in_castle=True)
        + fit(army.castle, Kind.SIEGE, village.castle_room(Kind.SIEGE), in_castle=True)
        + fit(army.castle, Kind.SPELL, village.castle_room(Kind.SPELL), in_castle=True)
    )
    heroes, left_out = _fit_heroes(army.heroes, village)
    changes += [f"{unit(each).name}: left out" for each in left_out]
    return Fitted(Army(own, castle, heroes), tuple(changes))


def _fit_part(
    before: Mapping[Unit, int], room: int | None, has: Callable[[Unit], bool]
) -> tuple[dict[Unit, int], list[str]]:
    """Fit the units of one kind, and describe each change. With no `room`, nothing is scaled."""
    stand_ins = {each: _stand_in(each, has) for each in before}
    wanted = Counter[Unit]()
    for each, count in before.items():
        if stand_in := stand_ins[each]:
            wanted[stand_in] += each.housing * count
    after = dict(wanted) if room is None else _in_proportion(wanted, room, has)

    lines = [
        f"{each.name}: replaced by {stand_in.name}"
        if stand_in in after
        else f"{each.name}: left out"
        for each, stand_in in stand_ins.items()
        if each not in after
    ]
    for each, count in after.items():
        if each not in before:
            lines.append(f"{each.name}: {count} added")
        elif count != before[each]:
            lines.append(f"{each.name}: {before[each]} → {count}")
    return after, lines


def _stand_in(wanted: Unit, has: Callable[[Unit], bool]) -> Unit | None:
    if not wanted.is_known:
        return None
    candidates = [wanted]
    for each in candidates:
        if has(each):
            return each
        listed = [unit_names().find(name) for name in table("stand_ins").get(each.name, ())]
        nearer = [each.researched_as] if each.is_super else listed
        candidates += [one for one in nearer if one not in candidates]

    # Seasonal and new units have no list, so go by how they move and their size.
    def distance(other: Unit) -> tuple[int, float]:
        unlike = (other.groups ^ wanted.groups) - {"dark"}
        return len(unlike), abs(math.log(other.housing / wanted.housing))

    owned = (u for u in units().values() if u.kind is wanted.kind and not u.is_super and has(u))
    return min(owned, key=distance, default=None)


def _in_proportion(
    wanted: Mapping[Unit, int], room: int, has: Callable[[Unit], bool]
) -> dict[Unit, int]:
    """Fill the room with as little space as possible out of the wanted proportions."""
    if not wanted or not room:
        return {}
    kind, scale = next(iter(wanted)).kind, room / sum(wanted.values())
    fillers = (unit_names(kind).find(name) for name in _FILLERS.get(kind, ()))
    chosen = list(dict.fromkeys([*wanted, *[each for each in fillers if has(each)][:1]]))
    troops = {u: Troop(u.name, u.housing, 0, 0, None, u.id, u.is_super) for u in chosen}

    program = Program(Problem(tuple(troops.values()), room))
    penalties = [_GAP_PENALTY * (room - program.total(lambda troop: troop.housing))]
    for each, troop in troops.items():
        target, count = wanted.get(each, 0) * scale, program.counts[troop]
        away, lost = program.variable(), program.variable()
        program.lp += away >= each.housing * count - target
        program.lp += away >= target - each.housing * count
        program.lp += lost >= (target >= each.housing / 2) - count
        # A little dearer for a small share, so that leftovers go to the main troops.
        penalties += [away * (1 + 1 / (1 + target)), _LOSS_PENALTY * lost]
    solution = program.maximise(-program.sum(penalties))
    assert solution
    return {each: solution.counts[each.name] for each in chosen if each.name in solution.counts}


def _fit_heroes(heroes: tuple[Hero, ...], village: Village) -> tuple[tuple[Hero, ...], list[int]]:
    """The heroes to take, and the ids of the heroes, pets and equipment left out."""
    kept: list[Hero] = []
    left_out: list[int] = []

    def keep(unit_id: int) -> bool:
        if not (owned := owns(village, unit(unit_id))):
            left_out.append(unit_id)
        return owned

    for hero in heroes:
        if len(kept) >= capacity("hero_slots", village.town_hall):
            left_out.append(hero.id)
        elif keep(hero.id):
            pet_id = hero.pet_id if hero.pet_id and keep(hero.pet_id) else None
            equipment = tuple(filter(keep, hero.equipment_ids))
            kept.append(replace(hero, pet_id=pet_id, equipment_ids=equipment))
    return tuple(kept), left_out
