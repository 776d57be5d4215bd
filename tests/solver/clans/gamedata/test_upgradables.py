"""These fail when a new clashy.py changes the shape of its data, or a table falls behind it."""

import json

import pytest

from solver.clans.army.solving.problem import roster
from solver.clans.gamedata.tables import capacity, table
from solver.clans.gamedata.upgradables import (
    MAX_TOWN_HALL,
    BuildingId,
    Kind,
    buildings,
    unit,
    units,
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


def test_our_tables_cover_the_game_data():
    assert buildings()[BuildingId.TOWN_HALL].max_level(99) == MAX_TOWN_HALL
    for what, building in [
        ("camp", BuildingId.CAMP),
        ("spell_factory", BuildingId.SPELL_FACTORY),
        ("dark_spell_factory", BuildingId.DARK_SPELL_FACTORY),
        ("castle_troops", BuildingId.CASTLE),
    ]:
        assert len(table("capacities")[what]) == buildings()[building].max_level()
    stand_ins = table("stand_ins")
    used = {*table("nicknames"), *stand_ins, *(n for names in stand_ins.values() for n in names)}
    assert used <= {each.name for each in units().values()}


def test_maxed_villages_match_the_published_capacities(shared):
    for row in json.loads((shared / "clans/town-halls.json").read_text()):
        village = maxed(row["th"])
        castle = [
            capacity(f"castle_{w}", village.castle_level) for w in ("troops", "spells", "sieges")
        ]
        assert [village.space, village.spell_space, *castle, capacity("hero_slots", row["th"])] == [
            row[key] for key in ("camp", "spell", "cc_troop", "cc_spell", "cc_siege", "hero_slots")
        ]
