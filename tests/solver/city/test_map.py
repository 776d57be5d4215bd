from solver.city.map import MARGIN, TILE, draw_map
from solver.city.requests.places import edit
from solver.city.rules.grid import SIDE, City
from solver.common import pictures
from tests.solver.city.cities import at
from tests.support.pictures import pixels, writing


def cells_in(png, colour):
    rows, columns = pixels(png, colour)[: MARGIN + SIDE * TILE].nonzero()
    return set((rows - MARGIN) // TILE * SIDE + (columns - MARGIN) // TILE)


def test_each_thing_is_drawn_on_its_plot_and_named_in_the_key():
    city = edit(City.empty(), "forest C4, woodcutter D4, quarry R17, warehouse K8")
    with writing() as texts:
        png = draw_map(city, destroyed=frozenset({at("R17")}))
    assert cells_in(png, pictures.GREEN) == {at("C4"), at("D4")}
    assert cells_in(png, pictures.SKY) == cells_in(png, "#e5202a") == {at("R17")}
    assert cells_in(png, pictures.PINK) == {at("K8")}
    assert {"U", "21", "forest", "quarry", "destroy node"} <= set(texts) and "lake" not in texts
