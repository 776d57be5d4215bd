"""The game's rules at building level 10, in plain Python. The search is tested against this."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from solver.city.rules.grid import NEIGHBOURS, City
from solver.city.rules.things import INDUSTRIES, INDUSTRY_OF, RESOURCES, Thing

BASE_OUTPUT = 300
TOWN_HALL_WOOD = 300
TOWN_HALL_STORAGE = 175_000
WAREHOUSE_STORAGE = 200_000
PROCESSOR_STORAGE = 2 * WAREHOUSE_STORAGE
TOWNHOUSE_GOLD = 400


@dataclass(frozen=True)
class Score:
    """Production an hour and storage are in the order wood, stone, iron, food."""

    production: tuple[int, ...]
    storage: tuple[int, ...]
    gold: int
    buildings: int
    construction_speed: int  # In per cent.

    @property
    def figures(self) -> tuple[int, ...]:
        """The eight numbers that a goal or a floor can name."""
        return self.production + self.storage


def score(city: City) -> Score:
    production = dict.fromkeys(RESOURCES, 0) | {"wood": TOWN_HALL_WOOD}
    storage = dict.fromkeys(RESOURCES, TOWN_HALL_STORAGE)
    gold = 0
    for cell, thing in enumerate(city.cells):
        if not thing.is_building:
            continue
        around = Counter(city.cells[neighbour] for neighbour in NEIGHBOURS[cell])
        if thing in INDUSTRY_OF:
            production[INDUSTRY_OF[thing].resource] += output(thing, around)
        elif thing is Thing.WAREHOUSE:
            for industry in INDUSTRIES:
                bonus = PROCESSOR_STORAGE * around[industry.processor]
                storage[industry.resource] += WAREHOUSE_STORAGE + bonus
        elif thing is Thing.TOWNHOUSE:
            gold += _raised(TOWNHOUSE_GOLD, 20 * around[Thing.MARKET] + 50 * around[Thing.HARBOUR])
    return Score(
        production=tuple(production.values()),
        storage=tuple(storage.values()),
        gold=gold,
        buildings=city.buildings,
        construction_speed=100 + 100 * city.cells.count(Thing.COTTAGE),
    )


def output(producer: Thing, around: Mapping[Thing, int]) -> int:
    """What a producer makes in an hour, given how many of each thing adjoin it."""
    industry = INDUSTRY_OF[producer]
    nodes, cottages = around.get(industry.node, 0), around.get(Thing.COTTAGE, 0)
    if producer is industry.old_producer:
        amount = _raised(BASE_OUTPUT, 25 * nodes + 50 * cottages)
    else:
        amount = _raised(BASE_OUTPUT, 10 + 40 * nodes if nodes else 0)
        amount = _raised(amount, 30 * cottages)
    if industry.resource == "food":
        amount = _raised(amount, 50 * around.get(Thing.LAKE, 0))
    return _raised(amount, 75 if around.get(industry.processor) else 0)


def _raised(amount: int, per_cent: int) -> int:
    """The game rounds up after every bonus."""
    return -(-amount * (100 + per_cent) // 100)
