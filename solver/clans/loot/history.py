"""Sums over logged raids, and the forecast that they give for a goal."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from solver.clans.loot.ledger import Entry
from solver.clans.village.resources import Loot, Resource

# A forecast goes by this many days, so that it follows a change of habit or of army.
RECENT_DAYS = 14
_NEARLY_FULL = 0.9


@dataclass(frozen=True)
class Tally:
    raids: int = 0
    loot: Loot = field(default_factory=Loot)

    @property
    def per_raid(self) -> Loot:
        return self.loot * (1 / self.raids) if self.raids else Loot()


@dataclass(frozen=True)
class Stats:
    total: Tally
    # Only the days with a raid.
    by_day: Mapping[date, Tally]
    # The army that earns most in a raid comes first.
    by_army: Mapping[str, Tally]
    best: Entry

    @property
    def per_day(self) -> Loot:
        return self.total.loot * (1 / len(self.by_day))


@dataclass(frozen=True)
class Pace:
    per_raid: Loot
    raids_a_day: float


@dataclass(frozen=True)
class Goal:
    price: Loot
    # The upgrade that it is for, if one was named.
    label: str | None = None


@dataclass(frozen=True)
class Forecast:
    """Estimates for the slowest resource. None where nothing brings that resource in."""

    lacking: Loot
    # With no help from collectors.
    raids: int | None
    # At the usual pace of raiding, with collectors.
    days: float | None


def forecast(price: Loot, held: Loot, pace: Pace, production: Loot) -> Forecast:
    lacking = Loot.by(lambda resource: max(price[resource] - held[resource], 0))
    raids = _times(lacking, pace.per_raid)
    days = _times(lacking, pace.per_raid * pace.raids_a_day + production)
    return Forecast(lacking, None if raids is None else math.ceil(raids), days)


def about_to_overflow(held: Loot, room: Loot, per_raid: Loot) -> list[Resource]:
    """The storages that are nearly full, or that one more usual raid would fill."""
    return [
        each
        for each in Resource
        if room[each] and held[each] >= min(room[each] * _NEARLY_FULL, room[each] - per_raid[each])
    ]


def _times(lacking: Loot, income: Loot) -> float | None:
    needed = [each for each in Resource if lacking[each]]
    if not all(income[each] for each in needed):
        return None
    return max((lacking[each] / income[each] for each in needed), default=0)
