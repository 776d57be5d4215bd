"""Change a village from what a player types."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from solver.clans.gamedata.unit_names import unit_names
from solver.clans.gamedata.upgradables import MAX_SUPER_KINDS, Kind, Unit, unit, units
from solver.clans.village.state import Village, maxed
from solver.common.errors import Refusal
from solver.common.text import quote

_EXAMPLE = "Try `/troops set levels:archer 6, giant max, no golem`."
# A comma between digits is part of a number that no level is, and is refused as such.
_SEPARATOR = re.compile(r"[;\n/|]|,(?!\d+\s*(?:$|[,;\n]))| and |&")
_LEVEL = re.compile(
    r"(?:(?:\b(?:at|is|are|to) )?(?:\b|(?<=[a-z])(?=lv))(?:level|lvl|lv|l)\.? ?)?"
    r"(?P<level>(?:(?<![a-z ])-|(?<= )-(?=\d))?\d+(?:[.,]\d+)?|\b(?:max(?:ed)?|none|locked)\b)"
)


@dataclass(frozen=True)
class Edit:
    """What to change. None leaves a thing as it is."""

    town_hall: int | None = None
    space: int | None = None
    spell_space: int | None = None
    castle: int | None = None
    levels: str | None = None
    boosted: str | None = None

    def apply(self, village: Village | None) -> Village:
        """With no village, start from a maxed one."""
        if self.town_hall:
            village = _with_town_hall(village or maxed(self.town_hall), self.town_hall)
        if not village:
            raise Refusal("A new village needs its Town Hall, as in `/troops set town_hall:9`.")
        if self.space is not None:
            village = replace(village, space=self.space, space_assumed=False)
        if self.spell_space is not None:
            village = replace(village, spell_space=self.spell_space, space_assumed=False)
        if self.castle is not None:
            if self.castle > (top := maxed(village.town_hall).castle_level):
                raise Refusal(f"The castle can be level 0 to {top} at TH{village.town_hall}.")
            village = replace(village, castle_level=self.castle, space_assumed=False)
        if self.levels is not None:
            levels = parse_levels(self.levels, village.town_hall)
            village = village.with_levels({each.id: level for each, level in levels.items()})
        if self.boosted is not None:
            village = replace(village, boosted=parse_boosted(self.boosted, village))
        return village


def _with_town_hall(village: Village, town_hall: int) -> Village:
    """Going up changes nothing else. Going down lowers whatever has become impossible."""
    if town_hall >= village.town_hall:
        return replace(village, town_hall=town_hall)
    top = maxed(town_hall)
    lowered = Village(
        town_hall,
        space=min(village.space, top.space),
        spell_space=min(village.spell_space, top.spell_space),
        castle_level=min(village.castle_level, top.castle_level),
        levels=(),
        space_assumed=village.space_assumed,
    )
    known = (pair for pair in village.levels if pair[0] in units())
    return lowered.with_levels({id_: min(level, top.level(unit(id_))) for id_, level in known})


def parse_levels(typed: str, town_hall: int) -> dict[Unit, int]:
    """Read "archer 6, Giants lvl5; pekka max, no golem". Level 0 means locked."""
    levels: dict[Unit, int] = {}
    others: dict[Unit, int] = {}
    for piece in _SEPARATOR.split(typed.lower()):
        for name, word in _entries(" ".join(piece.split()).strip(" .•*-")):
            if name in ("all", "everything", "rest") and word.startswith("max"):
                others = {unit(unit_id): level for unit_id, level in maxed(town_hall).levels}
                continue
            found = unit_names().find(name)
            level = _level(found, word, town_hall)
            if levels.setdefault(found, level) != level:
                raise Refusal(f"{found.name} is given twice, as {levels[found]} and {level}.")
    if not (levels or others):
        raise Refusal(f"I found no levels in that. {_EXAMPLE}")
    return others | levels


def _entries(piece: str) -> Iterator[tuple[str, str]]:
    """The names and levels between two separators. There may be several: "archer 6 giant 5"."""
    if not piece:
        return
    if piece.startswith(("no ", "without ")):
        yield piece.partition(" ")[2], "none"
        return
    parts = _LEVEL.split(piece)
    names, words = [name.strip(" :=.()-") for name in parts[::2]], parts[1::2]
    # Either every name comes before its level, or every name comes after.
    for ordered, leftover in ((names[:-1], names[-1]), (names[1:], names[0])):
        if words and all(ordered) and not leftover:
            yield from zip(ordered, words, strict=True)
            return
    raise Refusal(f"I need a name and a level in {quote(piece)}. {_EXAMPLE}")


def _level(of: Unit, word: str, town_hall: int) -> int:
    if of.is_super:
        raise Refusal(f"{of.name} has the level of your {of.researched_as.name}, so set that.")
    if word in ("none", "locked", "0"):
        return 0
    top = of.max_level(town_hall)
    if not top:
        raise Refusal(f"{of.name} is locked at TH{town_hall}. It unlocks at TH{of.town_hall}.")
    if word.startswith("max"):
        return top
    if not (word.isdecimal() and len(word) < 5 and 1 <= int(word) <= top):
        raise Refusal(f"{of.name} can be level 1 to {top} at TH{town_hall}, not {quote(word)}.")
    return int(word)


def parse_boosted(typed: str, village: Village) -> frozenset[int]:
    """Read the super troops that are boosted now, or "none"."""
    if typed.strip().lower() in ("none", "no", "nothing", "off", "-", ""):
        return frozenset()
    names = (name for name in _SEPARATOR.split(typed.lower().replace("+", ",")) if name.strip())
    chosen = {_super_of(unit_names(Kind.TROOP).find(name)) for name in names}
    if len(chosen) > MAX_SUPER_KINDS:
        raise Refusal(f"The game allows {MAX_SUPER_KINDS} kinds of super troop at once.")
    for each in sorted(chosen, key=lambda each: each.id):
        if not village.level(each):
            raise Refusal(f"{each.name} needs {super_requirement(each)}.")
    return frozenset(each.id for each in chosen)


def super_requirement(troop: Unit) -> str:
    return f"TH{troop.town_hall} and {troop.researched_as.name} level {troop.base_level}"


def _super_of(troop: Unit) -> Unit:
    """Boosting "goblins" means Sneaky Goblins."""
    for each in units().values():
        if each.is_super and troop.id in (each.id, each.base_id):
            return each
    raise Refusal(f"{troop.name} has no super troop.")
