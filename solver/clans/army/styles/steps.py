"""How to attack with one army: its style's steps, naming only what it holds."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from solver.clans.army.links import Army, of_kind
from solver.clans.army.styles.definition import Role, Style, named
from solver.clans.army.styles.wording import worded
from solver.clans.army.styles.zap_count import Zap, carried_zap
from solver.clans.gamedata.upgradables import Kind, Unit, unit
from solver.clans.village.state import Village
from solver.common.text import listing

# A spell that takes this much space is part of the plan, so the steps say what it is for.
_EXPLAINED_SPACE = 3
_NUMBERS = {2: "two", 3: "three", 4: "four"}


def steps(style: Style, army: Army, village: Village, enemy: int | None = None) -> tuple[str, ...]:
    words = _Words(style, army, village)
    zap = carried_zap(style, army, village, enemy)
    lines = [_zap_step(zap)] if zap else []
    lines += filter(None, (worded(step, words.word_for) for step in style.attack))
    lines.append(" ".join(_other_spells(army, " ".join(lines))))
    return tuple(filter(None, lines))


def donation_note(style: Style, army: Army, village: Village, enemy: int | None = None) -> str:
    """What the steps count on the clan for, and what to do without it. Empty for most armies."""
    zap = carried_zap(style, army, village, enemy)
    if zap and zap.donated:
        what = f"one {zap.target.building.name} fewer" if zap.count > 1 else "something weaker"
        return f"Needs a donated {zap.donated.name}. Without it, zap {what}."
    words = _Words(style, army, village)
    cargo = words.cargo()

    def without_cargo(slot: str) -> str:
        return "" if slot == "cargo" else words.word_for(slot)

    if not cargo or all(
        worded(step, words.word_for) == worded(step, without_cargo) for step in style.attack
    ):
        return ""
    troop, count = cargo
    own = of_kind(army.own, Kind.SIEGE)
    sieges = [f"a {each.name}" for each in of_kind(army.castle, Kind.SIEGE) if each not in own]
    troops = f"a donated {troop.name}" if count == 1 else f"donated {_plural(troop, count)}"
    them = "them" if count > 1 or sieges else "it"
    instead = worded(f"Without {them}, {style.without_donation}.", without_cargo)
    return f"Needs {listing([troops, *sieges])}. {instead}".strip()


class _Words:
    """The words for each slot of a step, which are none if the army lacks what it names."""

    def __init__(self, style: Style, army: Army, village: Village) -> None:
        self._style, self._army, self._village = style, army, village
        self._troops = of_kind(army.own, Kind.TROOP)
        self._held = {unit_id for unit_id, _ in army.own}
        self._held |= {each.id for each in of_kind(army.castle, Kind.SIEGE)}
        self._held |= {each for hero in army.heroes for each in (hero.id, *hero.equipment_ids)}
        if not army.heroes:  # The player picks them, and the style says which it cannot do without.
            needs = map(named, style.needs)
            self._held |= {each.id for each in needs if each.kind is not Kind.SPELL}

    def word_for(self, slot: str) -> str:
        if role := self._style.roles.get(slot):
            return self._cast(role)
        if slot == "heroes":
            return self._heroes()
        if slot == "siege":
            if of_kind(self._army.own, Kind.SIEGE):
                return "siege machine"
            return "donated siege machine" if of_kind(self._army.castle, Kind.SIEGE) else ""
        if slot == "cargo":
            return f"donated {_plural(*cargo)}" if (cargo := self.cargo()) else ""
        return slot if named(slot).id in self._held else ""

    def cargo(self) -> tuple[Unit, int] | None:
        """The castle's main troop, and how many."""
        troops = of_kind(self._army.castle, Kind.TROOP).items()
        return max(troops, key=lambda pair: pair[0].housing * pair[1], default=None)

    def _cast(self, role: Role) -> str:
        names = (*role.troops, *role.fallback, *role.squads)
        return listing(_plural(each, n) for each, n in self._troops.items() if each.name in names)

    def _heroes(self) -> str:
        heroes = self._army.heroes
        if len(heroes) == 1:
            return f"your {unit(heroes[0].id).name.split()[-1]}"
        return "your heroes" if heroes or self._village.owned(Kind.HERO) else ""


def _plural(troop: Unit, count: int) -> str:
    if count == 1:
        return troop.name
    return troop.name + ("es" if troop.name.endswith("ch") else "s")


def _zap_step(zap: Zap) -> str:
    spells = f"{zap.lightning} Lightning"
    if zap.earthquake:
        spells += f" and {zap.earthquake} Earthquake"
    building = f"level {zap.target.level} {zap.target.building.name}"
    if zap.count == 1:
        return f"Destroy one {building} with {spells}."
    return f"Destroy {_NUMBERS.get(zap.count, zap.count)} {building}s, with {spells} on each."


def _other_spells(army: Army, said: str) -> Iterator[str]:
    spells = Counter(of_kind(army.own, Kind.SPELL)) + Counter(of_kind(army.castle, Kind.SPELL))
    for spell, count in spells.items():
        is_placed = re.search(rf"\b{spell.name.removesuffix(' Spell')}s?\b", said)
        if count * spell.housing >= _EXPLAINED_SPACE and not is_placed:
            yield _spell_uses().get(spell.name, f"Keep the {spell.name} for the core.")


@cache
def _spell_uses() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("spell_uses.toml").read_text(encoding="utf-8"))
