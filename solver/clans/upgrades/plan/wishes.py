"""What a player asks of a plan."""

from dataclasses import dataclass, field
from typing import Literal

from solver.clans.loot.days import DEFAULT_ZONE
from solver.clans.upgrades.plan.dates import HeroDates
from solver.clans.upgrades.prices import Upgrade
from solver.clans.upgrades.scheduling.hours import USUAL_HOURS, Hours
from solver.clans.village.resources import Loot
from solver.common.durations import DAY, HOUR

Reach = Literal["max", "rush"]
_TEN_MINUTES = 600


@dataclass(frozen=True)
class Wishes:
    hours: Hours = USUAL_HOURS
    zone: str = DEFAULT_ZONE
    reach: Reach = "max"
    # The Gold Pass's, in percent.
    discount: int = 0
    heroes_up: HeroDates = field(default_factory=HeroDates)
    # A day's. A resource with none is taken to be at hand.
    income: Loot = field(default_factory=Loot)
    held: Loot = field(default_factory=Loot)
    style: str | None = None

    def cost(self, upgrade: Upgrade) -> int:
        return upgrade.cost * (100 - self.discount) // 100

    def seconds(self, upgrade: Upgrade) -> int:
        """A cut time is rounded down: to ten minutes up to a day, and to the hour beyond."""
        seconds = upgrade.seconds * (100 - self.discount) // 100
        if not self.discount or seconds < _TEN_MINUTES:
            return seconds
        return seconds - seconds % (HOUR if seconds > DAY else _TEN_MINUTES)
