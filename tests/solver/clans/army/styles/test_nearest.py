import pytest

from solver.clans.army.choice import plan_army
from solver.clans.army.links import Army, read_link
from solver.clans.army.request import Request
from solver.clans.army.styles.nearest import nearest_style
from solver.clans.farming.recipes import recipes
from solver.clans.village.state import maxed


@pytest.mark.parametrize("town_hall", [9, 13, 18])
def test_each_styles_own_army_is_nearest_to_it(town_hall):
    village = maxed(town_hall)
    for ready in plan_army(Request(village, supers=True)).ranking:
        army = plan_army(Request(village, style=ready.style, supers=True)).army
        assert nearest_style(army, town_hall).name == ready.style


def test_an_army_near_a_style_is_named_for_it():
    assert nearest_style(read_link("u10x8-6x65-1x10s5x120")).name == "Hydra"


def test_an_army_like_no_style_has_none():
    sneaky_goblins = read_link("u115x55s3x11-1x3")
    assert nearest_style(sneaky_goblins) is None and nearest_style(Army()) is None
    assert nearest_style(sneaky_goblins, among=recipes("loot").values()).name == "Sneaky Goblins"
