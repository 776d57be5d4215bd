import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.city.requests.places import edit
from solver.city.rules.formats import read_city
from solver.city.rules.grid import NEIGHBOURS, REGIONS, City
from solver.city.rules.scoring import score
from solver.city.rules.things import RESOURCES, Thing
from solver.city.search.annealing import new_board, place, tally
from solver.city.search.lookups import RULES, TOWN_HALL_FIGURES
from tests.solver.city.cities import any_city

PLOTS = np.array([cell for region in REGIONS for cell in region], np.uint16)


def scored(changes, water=False):
    return score(edit(City.empty(water=water), changes))


@pytest.mark.parametrize(
    ("around", "wood"),
    [
        ("rock C4", 300),
        ("forest C4", 450),
        ("forest C4 E6", 570),
        ("forest C4, cottage D4, sawmill E4", 1024),
        ("forest C4, cottage D4, sawmill E4 E5", 1024),
        ("forest C4, stonemason E4, lake C5, sawmill F5", 450),
    ],
)
def test_a_woodcutter_gains_from_its_own_neighbours_and_from_one_sawmill(around, wood):
    assert scored(f"woodcutter D5, {around}").production == (300 + wood, 0, 0, 0)


def test_a_farm_works_empty_land_and_gains_from_lakes_but_not_from_the_shore():
    assert scored("farm D5").production[3] == 1290
    assert scored("farm D5, lake C4 C5").production[3] == 1050 * 2
    assert scored("farm O17", water=True).production[3] == 930  # Five plots of land.


def test_an_old_producer_adds_its_bonuses_together():
    assert scored("old quarry D5, rock C4 C5, cottage E4, stonemason E5").production[1] == 1050


def test_every_processor_beside_a_warehouse_adds_to_its_own_store():
    storage = scored("warehouse D5, sawmill C4 C5, mill E4").storage
    assert storage == (1_175_000, 375_000, 375_000, 775_000)


def test_gold_buildings_and_construction_speed():
    city = scored("townhouse Q15, market P15 R15, harbour Q16, cottage C4, lake C5", water=True)
    assert (city.gold, city.buildings, city.construction_speed) == (760, 5, 200)


def test_the_five_regions_never_touch():
    assert sorted(map(len, REGIONS)) == [56, 56, 56, 56, 68]
    for region in REGIONS:
        beside = {neighbour for cell in region for neighbour in NEIGHBOURS[cell]}
        assert beside & set(PLOTS) == set(region)


@given(any_city, st.lists(st.tuples(st.sampled_from(PLOTS), st.sampled_from(Thing)), max_size=60))
def test_the_fast_scorer_agrees_with_the_plain_one_before_and_after_changes(city, changes):
    def agrees(city):
        plain = score(city)
        return [*board.figures + TOWN_HALL_FIGURES] == [*plain.figures, -plain.buildings]

    board = new_board()
    board.cells[:] = city.cells
    tally(RULES, board, PLOTS)
    assert agrees(city)
    for cell, thing in changes:
        place(RULES, board, cell, np.uint8(thing))
    assert agrees(city.with_things(dict(changes)))


def test_every_real_city_scores_exactly(shared):
    for sample in json.loads((shared / "city/cities.json").read_text()):
        found = score(read_city(sample["city"]))
        assert dict(zip(RESOURCES, found.production, strict=True)) == sample["production"]
        assert dict(zip(RESOURCES, found.storage, strict=True)) == sample["storage"]
        assert (found.gold, found.buildings) == (sample["gold"], sample["buildings"])
