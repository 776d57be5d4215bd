"""Styles and farming recipes: data files of roles and bounds, within which the solver works."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import ClassVar, TypeVar

from solver.clans.gamedata.unit_names import unit_names
from solver.clans.gamedata.upgradables import Kind, Unit
from solver.clans.village.state import Village
from solver.common.errors import Refusal
from solver.common.names import Names

T = TypeVar("T")
S = TypeVar("S", bound="Style")

FREE = "free"
_AS_MANY_AS_FIT = 1000

# Any of these may be a table by Town Hall, each entry holding from there upwards.
Range = tuple[float, float] | dict[int, tuple[float, float]]
Wishes = tuple[str, ...] | dict[int, tuple[str, ...]]


@dataclass(frozen=True)
class _Strict:
    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}


@dataclass(frozen=True)
class Ratio(_Strict):
    """At least one troop for every `count` in another role."""

    role: str
    count: int


@dataclass(frozen=True)
class Role(_Strict):
    # The solver mixes these freely. With none of them, it takes the first fallback that it has.
    troops: tuple[str, ...]
    fallback: tuple[str, ...] = ()
    # Without a required role there is no such army. Any other is left out if it cannot be filled.
    required: bool = False
    percent: Range | None = None
    count: Range | None = None
    one_per: Ratio | None = None
    # Squads that may stand in for its troops, each with the most of it to take.
    squads: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Style(_Strict):
    name: str
    # How to attack, a step a line, in the form that `wording` reads.
    attack: tuple[str, ...]
    # How well regarded it is from each Town Hall up, out of 100. At 0 it is not offered.
    standing: dict[int, int]
    roles: dict[str, Role]
    aliases: tuple[str, ...] = ()
    # Without these heroes, items and spells there is no such army.
    needs: tuple[str, ...] = ()
    # Whether the army flies, and the Warden with it.
    flies: bool = False
    # What published armies carry, best first, such as "Archer Queen: Giant Arrow, Frosty".
    heroes: Wishes = ()
    # What Lightning and Earthquake are to destroy, such as "2 Air Defense".
    zap: str | dict[int, str] = ""
    # In order of importance, such as "3 Clone". A bare name means as many as fit.
    spells: Wishes = ()
    siege: Wishes = ()
    castle: Wishes = ()
    castle_spells: Wishes = ()
    # What to do if the clan gives nothing, for a style that rests on its castle.
    without_donation: str = ""

    def standing_at(self, town_hall: int) -> int:
        return at(self.standing, town_hall) or 0

    def lacking(self, village: Village) -> list[Unit]:
        """The heroes, items and spells that it needs, and that the village does not have."""
        return [each for each in map(named, self.needs) if not village.level(each)]

    def spell_lacking(self, village: Village) -> Unit | None:
        return next(iter(self.lacking(village)), None)


def at(value: T | dict[int, T], town_hall: int) -> T | None:
    """What a value, or a table of values by Town Hall, says for one Town Hall."""
    if not isinstance(value, dict):
        return value
    reached = [step for step in value if step <= town_hall]
    return value[max(reached)] if reached else None


@cache
def named(name: str) -> Unit:
    return unit_names().find(name)


@cache
def wish(text: str, kind: Kind) -> tuple[Unit, int]:
    count, _, name = text.partition(" ")
    if count.isdecimal():
        return unit_names(kind).find(name), int(count)
    return unit_names(kind).find(text), _AS_MANY_AS_FIT


def carried(text: str) -> tuple[Unit, list[Unit]]:
    """The hero of a line of `heroes`, and its items and pets."""
    hero, _, rest = text.partition(":")
    return unit_names(Kind.HERO).find(hero), [named(each) for each in rest.split(",") if each]


@cache
def war_styles() -> Mapping[str, Style]:
    return load_styles(Path(__file__).parent / "data", Style)


@cache
def style_names() -> Names[str]:
    names = [(each, s.name) for s in war_styles().values() for each in (s.name, *s.aliases)]
    return Names("style", [*names, (FREE, FREE)])


def load_styles(folder: Path, kind: type[S]) -> dict[str, S]:
    """Read and check every file in a folder. A mistake is reported with the file's name."""
    from pydantic import TypeAdapter

    adapter, styles = TypeAdapter(kind), dict[str, S]()
    for path in sorted(folder.glob("*.toml")):
        try:
            style = adapter.validate_python(tomllib.loads(path.read_text(encoding="utf-8")))
            _check(style)
            if styles.setdefault(style.name, style) is not style:
                raise ValueError(f"another file is also called {style.name}")
        except (ValueError, Refusal) as mistake:
            raise ValueError(f"{path.name}: {mistake}") from None
    return styles


def _check(style: Style) -> None:
    cast = [name for role in style.roles.values() for name in role.troops + role.fallback]
    for name in cast:
        if (proper := unit_names(Kind.TROOP).find(name).name) != name:
            raise ValueError(f"write {name} as the game does: {proper}")
        if cast.count(name) > 1:
            raise ValueError(f"{name} has more than one role")
    if not any(role.required for role in style.roles.values()):
        raise ValueError("at least one role must be required")
    for title, role in style.roles.items():
        if role.one_per and role.one_per.role not in style.roles:
            raise ValueError(f"there is no role called {role.one_per.role}")
        ranges = [each for r in (role.percent, role.count) if r for each in _steps(r)]
        if not ranges or not all(0 <= low <= high for low, high in ranges):
            raise ValueError(f"the role {title} needs a percent or a count, as [least, most]")
    for name in style.needs:
        named(name)
    for lines in _steps(style.heroes):
        for line in lines:
            carried(line)
    for wishes, kind in (
        (style.spells, Kind.SPELL),
        (style.siege, Kind.SIEGE),
        (style.castle, Kind.TROOP),
        (style.castle_spells, Kind.SPELL),
    ):
        for texts in _steps(wishes):
            for text in texts:
                wish(text, kind)


def _steps(value: T | dict[int, T]) -> list[T]:
    return list(value.values()) if isinstance(value, dict) else [value]
