"""What does the job of a unit that a village lacks."""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from solver.clans.gamedata.tables import table
from solver.clans.gamedata.unit_names import unit_names
from solver.clans.gamedata.upgradables import Unit, units

Has = Callable[[Unit], bool]


def stand_ins(wanted: Unit, has: Has) -> dict[Unit, Fraction]:
    """The units that take its place, each with its share of the space. None may be fit to."""
    parts = {wanted: 1}
    if wanted.is_squad and not has(wanted):
        parts = {member: member.housing * count for member, count in wanted.members}
    spaces = Counter[Unit]()
    for part, space in parts.items():
        if found := _nearest(part, has):
            spaces[found] += space
    return {each: Fraction(space, spaces.total()) for each, space in spaces.items()}


def _nearest(wanted: Unit, has: Has) -> Unit | None:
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

    plain = (u for u in units().values() if not (u.is_super or u.is_squad))
    return min((u for u in plain if u.kind is wanted.kind and has(u)), key=distance, default=None)
