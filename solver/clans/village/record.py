"""What is kept about a village, each fact once, and the village that follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from solver.clans.gamedata.unit_names import units_by_name
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, BuildingId, Kind, unit
from solver.clans.village.state import Built, Village, camp_space, maxed, spell_space
from solver.clans.village.timers import Timer


class Source(StrEnum):
    TYPED = "typed"
    EXPORTED = "exported"
    # Read from the game's API. It stays linked when an export adds its buildings.
    LINKED = "linked"


@dataclass(frozen=True)
class Corrections:
    """What the player typed. It lies over the rest, which it never changes."""

    town_hall: int | None = None
    space: int | None = None
    spell_space: int | None = None
    castle: int | None = None
    levels: Mapping[int, int] = field(default_factory=dict)  # 0 locks a unit.


@dataclass(frozen=True)
class Record:
    """The game's own figures, even above our data. A typed village's are those of a maxed one."""

    source: Source
    town_hall: int
    levels: Mapping[int, int]
    # The API's units whose names the game data lacked when they were read.
    levels_by_name: Mapping[str, int] = field(default_factory=dict)
    boosted: frozenset[int] = frozenset()
    corrections: Corrections = Corrections()
    # From the last export. The Town Hall is not among the buildings.
    exported_at: int | None = None
    buildings: tuple[Built, ...] = ()
    timers: tuple[Timer, ...] = ()
    guardians: Mapping[int, int] = field(default_factory=dict)
    geared_up: frozenset[int] = frozenset()
    weapon_level: int = 0

    @classmethod
    def typed(cls, village: Village) -> "Record":
        """A typed village with this one's Town Hall and levels."""
        return cls(Source.TYPED, village.town_hall, dict(village.levels), boosted=village.boosted)

    @property
    def unknown_levels(self) -> dict[str, int]:
        """Those of `levels_by_name` that the game data still lacks."""
        known = units_by_name()
        return {name: level for name, level in self.levels_by_name.items() if name not in known}

    def at(self, now: int) -> tuple[Village, tuple[Timer, ...]]:
        """The village at a time, and the timers that have run out by then, which it counts."""
        typed = self.corrections
        village = self._uncorrected()
        if typed.town_hall:
            village = village.with_town_hall(typed.town_hall)
        if typed.castle is not None:
            village = village.with_castle(typed.castle)
        # Only a higher level ends an upgrade: "no queen" leaves her builder at work.
        timers = [t for t in village.timers if typed.levels.get(t.id, 0) <= t.level]
        finished = tuple(timer for timer in timers if timer.ends_at <= now)
        raised = {timer.id for timer in finished}
        levels = {i: level for i, level in typed.levels.items() if i not in raised}
        village = replace(
            village.after(finished).with_levels(levels),
            timers=tuple(timer for timer in timers if timer.ends_at > now),
        )
        if typed.space is not None:
            village = replace(village, space=typed.space, space_assumed=False)
        if typed.spell_space is not None:
            village = replace(village, spell_space=typed.spell_space)
        return village, finished

    def _uncorrected(self) -> Village:
        top = maxed(min(self.town_hall, MAX_TOWN_HALL))
        named = units_by_name()
        levels = {**self.levels} | {
            named[name].id: level
            for name, level in self.levels_by_name.items()
            if name in named and named[name].has_own_level
        }
        village = replace(
            top,
            levels=tuple(sorted(pair for pair in levels.items() if pair[1])),
            boosted=self.boosted,
            assumed_items=self._assumed_items(),
            halls_past_data=self.town_hall - top.town_hall,
        )
        if not self.buildings:
            return village
        space = camp_space(self.buildings)
        castles = (each.level for each in self.buildings if each.id == BuildingId.CASTLE)
        hall = Built(BuildingId.TOWN_HALL.value, top.town_hall, 1)
        return replace(
            village,
            space=space or top.space,
            space_assumed=not space,
            spell_space=spell_space(self.buildings),
            castle_level=max(castles, default=0),
            buildings=tuple(sorted((hall, *self.buildings))),
            timers=tuple(sorted(self.timers, key=lambda timer: timer.ends_at)),
            guardians=tuple(sorted(self.guardians.items())),
            geared_up=self.geared_up,
            weapon_level=self.weapon_level,
        )

    def _assumed_items(self) -> frozenset[int]:
        if self.source is not Source.TYPED:
            return frozenset()
        return frozenset(each for each in self.levels if unit(each).kind is Kind.EQUIPMENT)


@dataclass(frozen=True)
class Reading:
    """A village as an export or the API gave it, with what the player should know about that."""

    record: Record
    tag: str | None
    notes: tuple[str, ...] = ()
    player_name: str = ""

    def over(self, old: Record | None) -> Record:
        """The new figures, with whatever the old record knows and this kind of reading does not."""
        if not old:
            return self.record
        if self.record.source is Source.LINKED:
            return _refreshed(old, self.record)
        source = Source.LINKED if old.source is Source.LINKED else Source.EXPORTED
        # An export does not say what is boosted.
        return replace(self.record, source=source, boosted=old.boosted)


def _refreshed(old: Record, fresh: Record) -> Record:
    """The API has no buildings, camps or timers."""
    # The API can lag behind an export.
    town_hall = max(fresh.town_hall, old.town_hall) if old.buildings else fresh.town_hall
    unlisted = {} if old.source is Source.TYPED else old.levels
    levels = {**unlisted, **fresh.levels}
    typed = old.corrections
    # Camps that were typed two Town Halls ago, or for a higher one, are further off than a guess.
    is_close = 0 <= town_hall - (typed.town_hall or old.town_hall) <= 1
    same_hall = town_hall == old.town_hall
    return replace(
        old,
        source=Source.LINKED,
        town_hall=town_hall,
        levels=levels,
        levels_by_name=fresh.levels_by_name,
        boosted=fresh.boosted,
        corrections=replace(typed, town_hall=None, levels={}) if is_close else Corrections(),
        timers=tuple(
            timer
            for timer in old.timers
            if levels.get(timer.id, timer.level) <= timer.level
            and (same_hall or timer.id != BuildingId.TOWN_HALL)
        ),
        weapon_level=old.weapon_level if same_hall else 0,
    )
