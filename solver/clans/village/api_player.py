"""Read a player as the official API describes one."""

from dataclasses import replace
from typing import Any

from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, units
from solver.clans.village.export import Imported, newer_notes
from solver.clans.village.state import Village, maxed
from solver.common.errors import Refusal
from solver.common.names import MAX_LABEL_LENGTH

_SECTIONS = ("troops", "spells", "heroes", "heroEquipment")


def read_player(player: Any) -> Imported:
    """The API has no buildings, so capacities are assumed to be the Town Hall's maximum."""
    try:
        player_name = "".join(filter(str.isprintable, player.get("name", ""))).strip()
        town_hall = min(max(int(player["townHallLevel"]), 1), MAX_TOWN_HALL)
        rows = [
            (str(row["name"]), int(row["level"]), bool(row.get("superTroopIsActive")))
            for section in _SECTIONS
            for row in (player[section] if section == "troops" else player.get(section, ()))
            if row.get("village", "home") == "home"
        ]
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise Refusal("The Clash of Clans API sent something that is not a player.") from None

    # Where a name repeats, the lasting unit replaces the seasonal one.
    by_name = {each.name: each for each in sorted(units().values(), key=lambda u: not u.seasonal)}
    known = [(by_name[name], level, active) for name, level, active in rows if name in by_name]
    # Super troops are listed at level 1 for everyone.
    levels = {each: level for each, level, _ in known if each.has_own_level}
    notes = newer_notes(
        [name for name, _, _ in rows if name not in by_name],
        [f"{each.name} {level}" for each, level in levels.items() if level > each.max_level()],
    )

    boosted = frozenset(each.id for each, _, active in known if active and each.is_super)
    village = replace(maxed(town_hall), levels=(), boosted=boosted)
    village = village.with_levels({each.id: level for each, level in levels.items()})
    return Imported(village, None, tuple(notes), player_name[:MAX_LABEL_LENGTH])


def keep_capacities(fresh: Village, saved: Village | None) -> Village:
    """The API's levels, with whatever the saved village knows and the API does not."""
    if not saved or saved.space_assumed:
        return fresh
    if saved.town_hall != fresh.town_hall:
        # The buildings of an older export no longer describe this village.
        saved = replace(saved, town_hall=fresh.town_hall, buildings=(), timers=())
    levels = {unit_id: 0 for unit_id, _ in saved.levels} | dict(fresh.levels)
    return replace(saved.with_levels(levels), boosted=fresh.boosted)
