"""These fail when a new clashy.py changes the shape of its data, or a table falls behind it."""

import json

import pytest

from solver.clans.army.solving.problem import roster
from solver.clans.gamedata.building_names import building_names
from solver.clans.gamedata.tables import capacity, table
from solver.clans.gamedata.upgradables import (
    MAX_TOWN_HALL,
    BuildingId,
    Kind,
    buildings,
    guardians,
    modules,
    unit,
    units,
    upgradable,
)
from solver.clans.village.state import maxed
from tests.support.villages import named, village_with


@pytest.mark.parametrize(
    ("name", "town_hall"),
    [("Barbarian", 1), ("Dragon", 7), ("Root Rider", 15), ("Poison", 8), ("Sneaky Goblin", 11)],
)
def test_a_unit_unlocks_with_its_building(name, town_hall):
    assert named(name).town_hall == town_hall
    assert maxed(town_hall).level(named(name))
    assert town_hall == 1 or not maxed(town_hall - 1).level(named(name))


def test_a_super_troop_needs_and_shares_its_base_troops_level():
    sneaky = named("Sneaky Goblin")
    assert [village_with(12, goblin=level).level(sneaky) for level in (6, 7, 8)] == [0, 7, 8]
    assert sneaky.at(5).hitpoints == 200


def test_a_level_carries_the_price_of_reaching_it():
    assert named("Dragon").at(2).cost == 1_000_000
    assert buildings()[BuildingId.CAMP].at(2).cost == 2_000


def test_healing_is_no_damage_and_names_that_repeat_keep_the_lasting_home_unit():
    assert named("Healer").at(3).dps == 0
    assert (named("Baby Dragon").id, named("Meteor Golem").id) == (4_000_023, 4_000_177)


def test_a_roster_has_no_seasonal_unit_or_siege_machine():
    found = [unit(troop.unit_id) for troop in roster(maxed(MAX_TOWN_HALL), supers=True)]
    assert len(found) > 40
    assert all(each.kind is Kind.TROOP and not each.seasonal for each in found)


def test_nothing_is_free_or_instant_or_without_hitpoints_by_a_gap_in_the_data():
    assert named("Barbarian").at(2).seconds == 30 * 60
    bought = [u for u in units().values() if u.has_own_level and u.kind is not Kind.EQUIPMENT]
    for thing in [*bought, *buildings().values(), *guardians().values(), *modules().values()]:
        for number, level in thing.levels.items():
            instant = thing.id == BuildingId.WALL
            assert number == 1 or (level.cost and (level.seconds or instant)), (thing, number)
    fighters = [u for u in units().values() if u.kind in (Kind.TROOP, Kind.HERO, Kind.PET)]
    for thing in [*(u for u in fighters if not u.seasonal and not u.is_squad), *standing()]:
        assert all(level.hitpoints for level in thing.levels.values()), thing


def standing():
    return [b for b in buildings().values() if b.type != "Trap" and b.name != "Guardian Shrine"]


def test_a_super_troop_has_figures_for_every_level_of_its_base_troop():
    for each in filter(lambda each: each.is_super, units().values()):
        assert max(each.levels) == max(each.researched_as.levels), each


def test_a_squad_has_its_members_figures_at_the_players_levels():
    squad, barbarian, archer = named("barch squad"), named("Barbarian"), named("Archer")
    assert squad.members == ((barbarian, 15), (archer, 15))
    assert (squad.town_hall, squad.groups) == (8, {"ground", "ranged"})
    figures = squad.fielded(village_with(12, barbarian=5, archer=0).level)
    assert figures.hitpoints == 15 * (barbarian.at(5).hitpoints + archer.at(1).hitpoints)
    assert (figures.dps, figures.housing) == (15 * (barbarian.at(5).dps + archer.at(1).dps), 15)
    assert named("Minion Squad").groups == named("Minion").groups


def test_a_squads_housing_goes_by_its_level():
    squad = named("Baby Dragon Squad")
    villages = [maxed(squad.town_hall).with_levels({squad.id: level}) for level in (1, 3)]
    assert [squad.fielded(village.level).housing for village in villages] == [26, 24]
    assert not any(each.is_squad for each in units().values() if each.is_super or each.seasonal)


def test_lookups_are_safe_past_the_data():
    camp, dragon = buildings()[BuildingId.CAMP], named("Dragon")
    assert camp.count(MAX_TOWN_HALL + 5) == camp.count(MAX_TOWN_HALL)
    assert dragon.at(99) == dragon.at(dragon.max_level(99))
    assert dragon.is_past_data(dragon.max_level() + 1)
    assert not dragon.is_past_data(dragon.max_level())
    assert capacity("camp", 99) == capacity("camp", camp.max_level())
    assert buildings()[BuildingId.BOBS_HUT].at(1).cost == unit(4_009_999).at(3).housing == 0
    assert upgradable(4_009_999) is None and not unit(BuildingId.CAMP).is_known


def test_what_a_building_merges_and_carries():
    tower = building_names().find("firecracker")
    assert [(buildings()[part.id].name, part.level) for part in tower.at(1).parts] == [
        ("Archer Tower", 21),
        ("Scattershot", 7),
    ]
    weapon = buildings()[BuildingId.TOWN_HALL].at(17).weapon
    assert (weapon.name, weapon.max_level(17), weapon.max_level(16)) == ("Inferno Artillery", 5, 0)
    assert buildings()[BuildingId.GOLD_MINE].at(17).supercharge.at(3).hitpoints == 50


def test_guardians_helpers_and_crafted_defences_are_found_by_id():
    found = [upgradable(each) for each in (107_000_001, 93_000_001, 102_000_034)]
    assert [each.name for each in found] == ["Smasher", "Lab Assistant", "Hot Candle damage"]
    assert (found[0].at(2).cost, found[0].max_level(17)) == (13_000_000, 0)


def test_our_tables_cover_the_game_data():
    for building, lists in [
        (BuildingId.CAMP, ["camp"]),
        (BuildingId.SPELL_FACTORY, ["spell_factory"]),
        (BuildingId.DARK_SPELL_FACTORY, ["dark_spell_factory"]),
        (BuildingId.CASTLE, [key for key in table("capacities") if key.startswith("castle")]),
        (BuildingId.HERO_HALL, ["heroes"]),
    ]:
        for what in lists:
            assert len(table("capacities")[what]) == buildings()[building].max_level(), what
    stand_ins = table("stand_ins")
    used = {*table("nicknames"), *stand_ins, *(n for names in stand_ins.values() for n in names)}
    assert used | set(table("damaging_items")) <= {each.name for each in units().values()}
    assert set(table("building_nicknames")) <= {each.name for each in buildings().values()}


def test_maxed_villages_match_the_published_capacities(shared):
    for row in json.loads((shared / "clans/town-halls.json").read_text()):
        village = maxed(row["th"])
        castle = [
            capacity(f"castle_{w}", village.castle_level) for w in ("troops", "spells", "sieges")
        ]
        assert [village.space, village.spell_space, *castle, village.hero_slots] == [
            row[key] for key in ("camp", "spell", "cc_troop", "cc_spell", "cc_siege", "hero_slots")
        ]
