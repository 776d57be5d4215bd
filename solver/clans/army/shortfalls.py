"""What it takes to field an army, and what a village lacks for it."""

from collections.abc import Iterator

from solver.clans.army.links import Army, housing
from solver.clans.gamedata.tables import capacity
from solver.clans.gamedata.upgradables import MAX_SUPER_KINDS, MAX_TOWN_HALL, Kind, Unit, unit
from solver.clans.village.state import Village, maxed
from solver.clans.village.typed_levels import super_requirement


def lowest_town_hall(army: Army) -> int | None:
    """Going by the lasting units that we know. None if even the highest cannot field it."""
    halls = range(1, MAX_TOWN_HALL + 1)
    return next((each for each in halls if not any(_obstacles(army, maxed(each)))), None)


def shortfalls(army: Army, village: Village) -> list[str]:
    """A line for everything that keeps this village from fielding the army today."""
    lines = list(_obstacles(army, village))
    for each in _needed(army):
        if each.seasonal:
            lines.append(f"{each.name}: only during its event")
        elif each.is_super and village.level(each) and each.id not in village.boosted:
            lines.append(f"{each.name}: not boosted")
    return lines


def owns(village: Village, wanted: Unit) -> bool:
    # Heroes bring their first equipment with them, long before there is a Blacksmith.
    early = wanted.kind is Kind.EQUIPMENT and wanted.building_level == 1
    return bool(village.level(wanted)) or (early and village.town_hall < wanted.town_hall)


def _needed(army: Army) -> list[Unit]:
    """The units that the player must have. The castle's come from clanmates."""
    ids = [unit_id for unit_id, _ in army.own]
    for hero in army.heroes:
        ids += [hero.id, *hero.equipment_ids, *filter(None, [hero.pet_id])]
    return [unit(each) for each in dict.fromkeys(ids)]


def _obstacles(army: Army, village: Village) -> Iterator[str]:
    needed = [each for each in _needed(army) if each.is_known and not each.seasonal]
    for each in needed:
        if owns(village, each):
            continue
        if each.is_super:
            yield f"{each.name}: needs {super_requirement(each)}"
        elif each.town_hall > village.town_hall:
            yield f"{each.name}: locked until TH{each.town_hall}"
        else:
            yield f"{each.name}: not unlocked"

    for what, wanted, held in (
        ("Camp space", housing(army.own, Kind.TROOP), village.space),
        ("Spell space", housing(army.own, Kind.SPELL), village.spell_space),
        ("Castle space", housing(army.castle, Kind.TROOP), village.castle_room(Kind.TROOP)),
        ("Castle spell space", housing(army.castle, Kind.SPELL), village.castle_room(Kind.SPELL)),
        ("Castle siege space", housing(army.castle, Kind.SIEGE), village.castle_room(Kind.SIEGE)),
        ("Hero slots", len(army.heroes), capacity("hero_slots", village.town_hall)),
        ("Kinds of super troop", sum(each.is_super for each in needed), MAX_SUPER_KINDS),
    ):
        if wanted > held:
            yield f"{what}: {held:,} of the {wanted:,} needed"
