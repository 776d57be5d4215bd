"""Everything that can stand on a cell, with its letters and its names."""

from enum import IntEnum
from typing import NamedTuple, Self

from solver.common.names import Names


class Thing(IntEnum):
    """Its number, its ShareString letter and its Flash City Planner letter."""

    letter: str
    planner_letter: str

    def __new__(cls, number: int, letter: str = "", planner_letter: str = "") -> Self:
        thing = int.__new__(cls, number)
        thing._value_, thing.letter, thing.planner_letter = number, letter, planner_letter
        return thing

    # Whatever makes or stores a resource comes first: the fast scorer tracks only these.
    WOODCUTTER = 0, "2", "2"
    QUARRY = 1, "3", "3"
    IRON_MINE = 2, "4", "4"
    FARM = 3, "1", "5"
    OLD_WOODCUTTER = 4, "W", "F"
    OLD_QUARRY = 5, "Q", "G"
    OLD_IRON_MINE = 6, "I", "H"
    OLD_FARM = 7, "F", "I"
    SAWMILL = 8, "L", "K"
    STONEMASON = 9, "A", "L"
    FOUNDRY = 10, "D", "M"
    MILL = 11, "M", "N"
    WAREHOUSE = 12, "S", "Z"

    COTTAGE = 13, "C", "O"
    HIDEOUT = 14, "H", "1"
    TOWNHOUSE = 15, "U", "E"
    MARKET = 16, "P", "J"
    HARBOUR = 17, "R", "T"
    BARRACKS = 18, "B", "P"
    GUARD_HOUSE = 19, "K", "S"
    TRAINING_GROUND = 20, "G", "Q"
    STABLE = 21, "E", "U"
    MOONGLOW_TOWER = 22, "J", "R"
    TEMPLE = 23, "Z", "W"
    WORKSHOP = 24, "Y", "V"
    SHIPYARD = 25, "V", "Y"
    CASTLE = 26, "X", "X"

    FOREST = 27, ".", "A"
    ROCK = 28, ":", "B"
    ORE = 29, ",", "C"
    LAKE = 30, ";", "D"
    EMPTY = 31, "-", "0"
    SHORE = 32, "_", "0"
    TOWN_HALL = 33, "T", "0"
    WALL = 34, "#", "0"

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def is_building(self) -> bool:
        """Whether it counts towards the limit, which the town hall does not."""
        return self <= Thing.CASTLE


class Industry(NamedTuple):
    """The things that make one resource."""

    resource: str
    producer: Thing
    old_producer: Thing
    node: Thing
    processor: Thing


INDUSTRIES = (
    Industry("wood", Thing.WOODCUTTER, Thing.OLD_WOODCUTTER, Thing.FOREST, Thing.SAWMILL),
    Industry("stone", Thing.QUARRY, Thing.OLD_QUARRY, Thing.ROCK, Thing.STONEMASON),
    Industry("iron", Thing.IRON_MINE, Thing.OLD_IRON_MINE, Thing.ORE, Thing.FOUNDRY),
    Industry("food", Thing.FARM, Thing.OLD_FARM, Thing.EMPTY, Thing.MILL),
)
RESOURCES = tuple(industry.resource for industry in INDUSTRIES)
INDUSTRY_OF = {
    producer: industry
    for industry in INDUSTRIES
    for producer in (industry.producer, industry.old_producer)
}
PRODUCERS = frozenset(INDUSTRY_OF)
PROCESSORS = frozenset(industry.processor for industry in INDUSTRIES)
BUILDINGS = frozenset(thing for thing in Thing if thing.is_building)
NODES = frozenset({Thing.FOREST, Thing.ROCK, Thing.ORE, Thing.LAKE})
SHORE_BUILDINGS = frozenset({Thing.HARBOUR, Thing.SHIPYARD})

_NICKNAMES = {
    Thing.WOODCUTTER: ("woodcutter's hut", "lumberjack"),
    Thing.QUARRY: ("quarries", "stone quarry"),
    Thing.IRON_MINE: ("mine", "ore mine"),
    Thing.OLD_QUARRY: ("old quarries",),
    Thing.OLD_IRON_MINE: ("old mine",),
    Thing.STONEMASON: ("mason",),
    Thing.FOUNDRY: ("foundries",),
    Thing.MILL: ("windmill",),
    Thing.MARKET: ("marketplace",),
    Thing.HARBOUR: ("harbor", "port"),
    Thing.GUARD_HOUSE: ("city guard house",),
    Thing.MOONGLOW_TOWER: ("moonglow",),
    Thing.TEMPLE: ("trinsic temple",),
    Thing.FOREST: ("wood", "tree"),
    Thing.ROCK: ("stone", "hill"),
    Thing.ORE: ("iron", "iron ore"),
    Thing.EMPTY: (
        "empty plot",
        "empty land",
        "clear",
        "remove",
        "demolish",
        "destroy",
        "delete",
        "nothing",
    ),
}
THING_NAMES = tuple(
    (name, thing)
    for thing in Thing
    if thing is not Thing.WALL
    for name in (thing.label, *_NICKNAMES.get(thing, ()))
)
THINGS = Names("building or node", THING_NAMES)
