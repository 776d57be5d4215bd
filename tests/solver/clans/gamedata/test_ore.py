import pytest

from solver.clans.gamedata.leagues import leagues
from solver.clans.gamedata.ore import item_cap, war_ore, war_ore_known_to
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, BuildingId, Kind, buildings, units
from tests.support.villages import named

ITEMS = [each for each in units().values() if each.kind is Kind.EQUIPMENT]


def test_an_item_knows_its_hero_and_costs_what_its_rarity_does():
    assert named("Portal Pendant").hero_id == named("Minion Prince").id
    for item in ITEMS:
        total = tuple(map(sum, zip(*(level.ore for level in item.levels.values()), strict=True)))
        assert total == ((56_060, 3_720, 480) if item.is_epic else (27_260, 1_920, 0)), item


@pytest.mark.parametrize(
    ("name", "caps"),
    [
        ("Rage Vial", [0, 9, 9, 12, 12, 15, 15, 18, 18, 18, 18]),
        ("Fireball", [0, 12, 12, 15, 15, 18, 18, 21, 24, 27, 27]),
        ("Healer Puppet", [0, 0, 0, 0, 0, 15, 15, 18, 18, 18, 18]),
    ],
)
def test_the_blacksmith_opens_and_caps_items(name, caps):
    assert [item_cap(named(name), blacksmith) for blacksmith in range(11)] == caps


def test_a_town_halls_top_level_for_an_item_is_its_blacksmiths_cap():
    for town_hall in range(1, MAX_TOWN_HALL + 1):
        blacksmith = buildings()[BuildingId.BLACKSMITH].max_level(town_hall)
        for item in ITEMS:
            assert item.max_level(town_hall) == item_cap(item, blacksmith), (item, town_hall)


def test_ore_is_earned_in_wars_and_leagues():
    assert (war_ore(12), war_ore(12, "lost")) == ((610, 27, 4), (305, 13, 2))
    assert war_ore(99) == war_ore(war_ore_known_to())
    unranked = leagues()[105_000_000]
    assert [unranked.daily_ore(hall) for hall in (1, 12)] == [(0, 0, 0), (730, 39, 1)]
    assert unranked.daily_ore(99) == unranked.daily_ore(MAX_TOWN_HALL) != (0, 0, 0)
