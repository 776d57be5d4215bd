"""Made-up exports and API replies, shaped like the game's."""

import json

from solver.clans.gamedata.unit_names import unit_names
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, BuildingId, Kind, buildings, unit
from solver.clans.village.export import read_export
from solver.clans.village.state import maxed

TAG = "#2PP0JYRQ"
EXPORTED_AT = 1_767_225_600
_SECTIONS = {
    Kind.TROOP: "units",
    Kind.SIEGE: "siege_machines",
    Kind.SPELL: "spells",
    Kind.HERO: "heroes",
    Kind.PET: "pets",
    Kind.EQUIPMENT: "equipment",
}


def named(name):
    return unit_names().find(name)


def village_with(town_hall, **levels):
    """A maxed village but for some levels: village_with(9, dragon=1, hog_rider=0)."""
    return maxed(town_hall).with_levels({named(name).id: level for name, level in levels.items()})


def export_of(town_hall, tag=TAG, **levels):
    """A Data Export, as a dict, with the army buildings maxed."""
    export = {"tag": tag, "timestamp": EXPORTED_AT, **{name: [] for name in _SECTIONS.values()}}
    export["buildings"] = [{"data": BuildingId.TOWN_HALL.value, "lvl": town_hall}] + [
        {"data": each.id, "lvl": each.max_level(town_hall), "cnt": each.count(town_hall)}
        for each in buildings().values()
        if each.type == "Army" and each.max_level(town_hall)
    ]
    for unit_id, level in village_with(town_hall, **levels).levels:
        export[_SECTIONS[unit(unit_id).kind]].append({"data": unit_id, "lvl": level})
    return export


def as_file(export):
    return "export.json", json.dumps(export).encode()


def api_player(town_hall, tag=TAG, boosted=(), **levels):
    village = village_with(town_hall, **levels)

    def rows(*kinds):
        owned = (each for kind in kinds for each in village.owned(kind))
        return [{"name": u.name, "level": village.level(u), "village": "home"} for u in owned]

    supers = [
        {"name": name, "level": 1, "village": "home", "superTroopIsActive": name in boosted}
        for name in ("Sneaky Goblin", "Super Dragon")
    ]
    builder_base = [{"name": "Baby Dragon", "level": 20, "village": "builderBase"}]
    return {
        "tag": tag,
        "name": "Chief",
        "townHallLevel": town_hall,
        "troops": rows(Kind.TROOP, Kind.SIEGE, Kind.PET) + supers + builder_base,
        "spells": rows(Kind.SPELL),
        "heroes": rows(Kind.HERO),
    }


def random_village(chance):
    """A village of TH7 or above, with each unit up to three levels behind."""
    top = maxed(chance.randint(7, MAX_TOWN_HALL))
    return top.with_levels({i: max(1, level - chance.randint(0, 3)) for i, level in top.levels})


def exported(export, now=None):
    """The village of an export, given as a dict or as bytes: at `now`, or else as exported."""
    content = export if isinstance(export, bytes) else json.dumps(export).encode()
    record = read_export(content, EXPORTED_AT).record
    return record.at(record.exported_at - 1 if now is None else now)[0]
