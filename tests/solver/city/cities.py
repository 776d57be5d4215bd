"""Cities made for the tests."""

from random import Random

from hypothesis import strategies as st

from solver.city.requests.places import edit
from solver.city.rules.grid import CELLS, COLUMNS, LAND, SIDE, City
from solver.city.rules.things import Thing

WOODLAND = edit(
    City.empty(),
    "forest C4:E5 H3 Q13:Q15 H13:I13, rock O3:P4 J8:L8 C17 D18, ore B7:B9 L13:N13 G18:H19, "
    "lake R7 C13 N18",
)
PORT = edit(
    City.empty(water=True),
    "forest C4:D5, rock O3:P4, ore L13:N13, lake R7, barracks I8:K9, warehouse C13, sawmill C14, "
    "cottage E7, old farm R8, old quarry O5, woodcutter E4, townhouse T15, market T14, "
    "harbour Q16, shipyard P17",
)


def planner_link(city):
    cells = (thing for thing, land in zip(city.cells, LAND, strict=True) if land is not Thing.WALL)
    letters = "".join(thing.planner_letter for thing in cells)
    return f"http://planner.example/map.php?map={'W' if city.water else 'L'}{letters}"


def at(name):
    return (int(name[1:]) - 1) * SIDE + COLUMNS.index(name[0])


def jumbled(seed, water, crowding):
    """Anything that may stand anywhere, with plenty of what interacts."""
    random, city = Random(seed), City.empty(water=water)
    common = [thing for thing in Thing if not Thing.COTTAGE < thing < Thing.FOREST]
    kinds = random.sample(common, random.randint(2, len(common))) * 4 + list(Thing)
    drawn = {cell: random.choice(kinds) for cell in range(CELLS) if random.random() < crowding}
    return city.with_things(
        {c: thing for c, thing in drawn.items() if not city.objection(c, thing)}
    )


any_city = st.builds(jumbled, st.integers(0, 10**6), st.booleans(), st.floats(0.1, 1))


def phrases(*words):
    """Text made of a parser's own words, and a little of anything else."""
    return st.lists(st.sampled_from(words) | st.text(max_size=2), max_size=10).map("".join)
