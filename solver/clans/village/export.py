"""Read the game's Data Export."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

from solver.clans.gamedata.tables import capacity
from solver.clans.gamedata.upgradables import (
    MAX_TOWN_HALL,
    BuildingId,
    Upgradable,
    buildings,
    units,
)
from solver.clans.village.state import MAX_SPACE, Built, Timer, Village, maxed, spell_space
from solver.clans.village.tags import parse_tag
from solver.common.errors import Refusal
from solver.common.text import decode, quote, short_listing

HOW_TO_EXPORT = (
    "In the game, open Settings, More Settings, Data Export, and press Copy. "
    "Paste it into a text file and send that."
)
# A real TH18 has under 700 buildings, walls and traps.
MAX_PIECES = 2000
_TOO_MANY = f"That export has over {MAX_PIECES:,} buildings and units, which no village has."
_MOST_NAMED = 8
_UNIT_SECTIONS = ("units", "siege_machines", "spells", "heroes", "pets", "equipment")
_LIMITS = {"data": 10**9, "lvl": 1000, "cnt": 1000, "timer": 10**8, "timestamp": 10**10}


@dataclass(frozen=True)
class Imported:
    """A village from outside, with what the player should know about how it was read."""

    village: Village
    tag: str | None
    notes: tuple[str, ...]
    player_name: str = ""


@dataclass(frozen=True)
class _Row:
    id: int
    level: int
    count: int
    seconds_left: int | None


def read_export(content: bytes, now: int) -> Imported:
    """`now` dates the timers of an export that has no timestamp."""
    export = _parse(content)
    building_rows = _rows(export, "buildings") + _rows(export, "traps")
    unit_rows = [row for section in _UNIT_SECTIONS for row in _rows(export, section)]

    if sum(max(row.count, 1) for row in building_rows + unit_rows) > MAX_PIECES:
        raise Refusal(_TOO_MANY)

    built = Counter[tuple[int, int]]()
    for row in building_rows:
        built[row.id, row.level] += row.count

    def top(building: int) -> int:
        return max((level for found, level in built if found == building), default=0)

    town_hall = min(top(BuildingId.TOWN_HALL), MAX_TOWN_HALL)
    if not town_hall:
        raise Refusal(f"That file has no Town Hall, so it is not a Data Export. {HOW_TO_EXPORT}")
    camps = [row for row in building_rows if row.id == BuildingId.CAMP]
    space = sum(row.count * capacity("camp", row.level) for row in camps)
    if space > MAX_SPACE:
        raise Refusal(f"That export's camps hold {space:,}, and the most is {MAX_SPACE:,}.")

    notes = _newer_than_our_data(building_rows + unit_rows)
    levels = {row.id: row.level for row in unit_rows}
    if not export.get("units"):
        notes.append("The export lists no troops, so I took those of your barracks at level 1.")
        levels |= {
            each.id: 1
            for each in units().values()
            if each.has_own_level
            and each.building_id in (BuildingId.BARRACKS, BuildingId.DARK_BARRACKS)
            and each.building_level <= top(each.building_id)
        }
    if not space:
        notes.append("The export lists no camps, so I assumed the most for this Town Hall.")

    taken_at = _whole(export, "timestamp", "the export", default=now)
    village = Village(
        town_hall,
        space=space or maxed(town_hall).space,
        spell_space=spell_space(top(BuildingId.SPELL_FACTORY), top(BuildingId.DARK_SPELL_FACTORY)),
        castle_level=top(BuildingId.CASTLE),
        levels=(),
        buildings=tuple(Built(*key, count) for key, count in sorted(built.items())),
        timers=tuple(
            Timer(row.id, row.level, taken_at + row.seconds_left)
            for row in building_rows + unit_rows
            if row.seconds_left is not None
        ),
        space_assumed=not space,
    )
    tag = parse_tag(str(export["tag"])) if export.get("tag") else None
    return Imported(village.with_levels(levels), tag, tuple(notes))


def _parse(content: bytes) -> dict[str, Any]:
    try:
        text = decode(content)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {HOW_TO_EXPORT}") from None
    if "{" not in text:
        raise Refusal(f"That file holds no Data Export. {HOW_TO_EXPORT}")
    try:
        # A paste often brings a heading or a code fence with it.
        export: dict[str, Any] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        fault = "is cut off" if text.count("{") > text.count("}") else "is damaged"
        raise Refusal(f"That export {fault}. {HOW_TO_EXPORT}") from None
    return export


def _rows(export: dict[str, Any], section: str) -> list[_Row]:
    rows = export.get(section) or []
    if not isinstance(rows, list) or not all(isinstance(r, dict) and "data" in r for r in rows):
        raise Refusal(f"The {section} in that file are not as the game writes. {HOW_TO_EXPORT}")
    if len(rows) > MAX_PIECES:
        raise Refusal(_TOO_MANY)
    places = (f"row {number} of {section}" for number in range(1, len(rows) + 1))
    return [
        _Row(
            id=_whole(row, "data", place),
            level=_whole(row, "lvl", place),
            count=_whole(row, "cnt", place, default=1),
            seconds_left=None if row.get("timer") is None else _whole(row, "timer", place),
        )
        for row, place in zip(rows, places, strict=True)
    ]


def _whole(row: dict[str, Any], key: str, place: str, default: int = 0) -> int:
    value = default if row.get(key) is None else row[key]
    if type(value) not in (int, float) or not 0 <= value <= _LIMITS[key] or value % 1:
        raise Refusal(
            f"In {place}, {key} is {quote(str(value))}, "
            f"not a whole number from 0 to {_LIMITS[key]:,}. {HOW_TO_EXPORT}"
        )
    return int(value)


def _newer_than_our_data(rows: list[_Row]) -> list[str]:
    known: dict[int, Upgradable] = {**buildings(), **units()}
    ids = sorted({row.id for row in rows} - known.keys())
    levels = sorted(
        {
            f"{thing.name} {row.level}"
            for row in rows
            if (thing := known.get(row.id)) and 0 < thing.max_level() < row.level
        }
    )
    return newer_notes([f"id {each}" for each in ids], levels)


def newer_notes(unknown: list[str], levels: list[str]) -> list[str]:
    """Tell the player of things and levels that the game added after our data."""
    notes = []
    if unknown:
        names = short_listing(unknown, _MOST_NAMED)
        notes.append(f"Newer than my game data, and left out of armies: {names}.")
    if levels:
        names = short_listing(levels, _MOST_NAMED)
        notes.append(f"Newer than my game data, and counted at its top level: {names}.")
    return notes
