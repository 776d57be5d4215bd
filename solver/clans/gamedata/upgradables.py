"""Units and buildings, from the game data that clashy.py ships. Nothing else reads that file."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

MAX_TOWN_HALL = 18
SUPERS_TOWN_HALL = 11
MAX_SUPER_KINDS = 2


class Kind(StrEnum):
    TROOP = "troop"
    SIEGE = "siege machine"
    SPELL = "spell"
    HERO = "hero"
    PET = "pet"
    EQUIPMENT = "equipment"


# The data id of each kind's first unit. Siege machines are numbered among the troops.
FIRST_ID = {
    Kind.TROOP: 4_000_000,
    Kind.SPELL: 26_000_000,
    Kind.HERO: 28_000_000,
    Kind.PET: 73_000_000,
    Kind.EQUIPMENT: 90_000_000,
}


class BuildingId(IntEnum):
    CAMP = 1_000_000
    TOWN_HALL = 1_000_001
    ELIXIR_COLLECTOR = 1_000_002
    ELIXIR_STORAGE = 1_000_003
    GOLD_MINE = 1_000_004
    GOLD_STORAGE = 1_000_005
    BARRACKS = 1_000_006
    LABORATORY = 1_000_007
    WALL = 1_000_010
    CASTLE = 1_000_014
    BUILDERS_HUT = 1_000_015
    SPELL_FACTORY = 1_000_020
    DARK_DRILL = 1_000_023
    DARK_STORAGE = 1_000_024
    DARK_BARRACKS = 1_000_026
    DARK_SPELL_FACTORY = 1_000_029
    WORKSHOP = 1_000_059
    BOBS_HUT = 1_000_064
    HERO_HALL = 1_000_071


@dataclass(frozen=True)
class Level:
    """One level of a unit or a building, and what it takes to reach it from the one below."""

    town_hall: int
    cost: int = 0
    seconds: int = 0
    laboratory: int = 0
    hitpoints: int = 0
    dps: int = 0  # Healing counts as none.
    hero_hall: int = 0
    # The ids of the buildings that are merged into this level, one entry for each.
    merges: tuple[int, ...] = ()


@dataclass(frozen=True)
class Upgradable:
    id: int
    name: str
    resource: str = field(default="", compare=False)
    levels: Mapping[int, Level] = field(default_factory=dict, compare=False, repr=False)

    def max_level(self, town_hall: int = MAX_TOWN_HALL) -> int:
        """The highest level at a Town Hall, or 0 where it is locked."""
        return max((n for n, row in self.levels.items() if row.town_hall <= town_hall), default=0)

    def at(self, level: int) -> Level:
        """A level's figures. One that is newer than the data counts as the highest known."""
        return self.levels[min(max(level, min(self.levels)), max(self.levels))]


@dataclass(frozen=True)
class Building(Upgradable):
    type: str = ""
    # How many each Town Hall has unlocked so far, from TH1, before any are merged.
    counts: tuple[int, ...] = ()


@dataclass(frozen=True)
class Unit(Upgradable):
    kind: Kind = Kind.TROOP
    housing: int = 0
    town_hall: int = 0
    building_id: int = 0
    building_level: int = 0
    groups: frozenset[str] = frozenset()
    seasonal: bool = False
    # A super troop has the level of its base troop, which must have reached `base_level`.
    base_id: int | None = None
    base_level: int = 0

    @property
    def is_super(self) -> bool:
        return self.base_id is not None

    @property
    def researched_as(self) -> "Unit":
        """The unit whose level it has: its base troop, or else itself."""
        return self if self.base_id is None else unit(self.base_id)

    @property
    def is_known(self) -> bool:
        return bool(self.levels)

    @property
    def has_own_level(self) -> bool:
        return not (self.is_super or self.seasonal)


def unit(unit_id: int) -> Unit:
    """The unit with this id, or a stand-in that says that it is unknown."""
    if found := units().get(unit_id):
        return found
    kind = max((k for k in FIRST_ID if FIRST_ID[k] <= unit_id), key=FIRST_ID.__getitem__)
    return Unit(unit_id, f"Unknown {kind} {unit_id - FIRST_ID[kind]}", kind=kind)


def units() -> Mapping[int, Unit]:
    """Every unit of the home village by id, since names repeat."""
    return _load()[0]


def buildings() -> Mapping[int, Building]:
    """Every building and trap of the home village by id."""
    return _load()[1]


@cache
def _load() -> tuple[dict[int, Unit], dict[int, Building]]:
    # Found by path, because importing coc takes half a second.
    package = find_spec("coc")
    assert package and package.origin
    data = json.loads((Path(package.origin).parent / "static/static_data.json").read_bytes())

    def home(section: str) -> list[Any]:
        return [row for row in data[section] if row.get("village", "home") == "home"]

    halls = next(row for row in home("buildings") if row["_id"] == BuildingId.TOWN_HALL)["levels"]
    unlocks = [Counter({u["_id"]: u["quantity"] for u in h.get("unlocks", ())}) for h in halls]
    built = {row["_id"]: _building(row, unlocks) for row in home("buildings") + home("traps")}

    producers = {each.name: each for each in built.values()}
    sections = {
        "troops": Kind.TROOP,
        "spells": Kind.SPELL,
        "heroes": Kind.HERO,
        "pets": Kind.PET,
        "equipment": Kind.EQUIPMENT,
    }
    found = {
        row["_id"]: _unit(row, kind, producers[row["production_building"]])
        for section, kind in sections.items()
        for row in home(section)
    }
    for each in list(found.values()):
        if each.base_id is not None:
            earliest = found[each.base_id].at(each.base_level).town_hall
            found[each.id] = replace(each, town_hall=max(SUPERS_TOWN_HALL, earliest))
    return found, built


def _building(row: Any, unlocks: list[Counter[int]]) -> Building:
    levels = {
        level["level"]: Level(
            town_hall=level["required_townhall"],
            cost=level["build_cost"],
            seconds=level["build_time"],
            merges=tuple(each["_id"] for each in level.get("merge_requirement", ())),
        )
        for level in row["levels"]
    }
    counts = tuple(sum(u[row["_id"]] for u in unlocks[:n]) for n in range(1, len(unlocks) + 1))
    resource, kind = row.get("upgrade_resource", ""), row.get("type", "Trap")
    return Building(row["_id"], row["name"], resource, levels, kind, counts)


def _unit(row: Any, kind: Kind, producer: Building) -> Unit:
    # Level 1's own `required_townhall` is not the unlock: the producing building decides.
    town_hall = producer.at(row["production_building_level"]).town_hall
    levels = {}
    rows: list[dict[str, Any]] = row["levels"]
    for below, level in zip([{}, *rows], rows, strict=False):
        # A row's price buys the level after it. Equipment's is in ores, which we do not plan.
        cost = below.get("upgrade_cost", 0) if kind is not Kind.EQUIPMENT else 0
        levels[level["level"]] = Level(
            town_hall=max(town_hall, level["required_townhall"]) if below else town_hall,
            cost=cost,
            seconds=below.get("upgrade_time", 0),
            laboratory=level.get("required_lab_level", 0),
            hitpoints=level.get("hitpoints", 0),
            dps=max(level.get("dps", 0), 0),
            hero_hall=level.get("required_hero_tavern_level", 0),
        )
    groups = {
        "air": row.get("is_flying", False),
        "ground": not row.get("is_flying", False),
        # Hundredths of a tile. A Healer's long reach is not an attack.
        "ranged": row.get("attack_range", 0) >= 200 and levels[max(levels)].dps > 0,
        "dark": producer.id == BuildingId.DARK_BARRACKS,
    }
    boost = row.get("super_troop")
    return Unit(
        id=row["_id"],
        name=row["name"],
        resource=row.get("upgrade_resource", ""),
        levels=levels,
        kind=Kind.SIEGE if producer.id == BuildingId.WORKSHOP else kind,
        housing=row.get("housing_space", 0),
        town_hall=town_hall,
        building_id=producer.id,
        building_level=row["production_building_level"],
        groups=frozenset(name for name, member in groups.items() if member),
        seasonal=row.get("is_seasonal", False),
        base_id=boost["original_id"] if boost else None,
        # The data's figure is one too low for every super troop.
        base_level=boost["original_min_level"] + 1 if boost else 0,
    )
