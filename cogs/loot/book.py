"""The loot log that a command works on, with what it needs to know about its owner."""

from dataclasses import dataclass
from datetime import tzinfo

from cogs.runtime.call import Call, now
from cogs.shared.village_choice import village_if_any
from db.loot import LootLog
from db.preferences import Preferences, Preferred
from db.villages import SavedVillage
from solver.clans.loot.days import zone_named
from solver.clans.loot.history import Forecast, Goal, Pace, forecast
from solver.clans.village.resources import Loot, daily_production, storage_room
from solver.clans.village.state import Village


@dataclass(frozen=True)
class Standing:
    """Where a log stands just now."""

    held: Loot
    balance_was_set: bool
    pace: Pace
    goal: Goal | None
    # Both are nothing for a player with no village.
    room: Loot
    production: Loot

    @property
    def forecast(self) -> Forecast:
        price = self.goal.price if self.goal else Loot()
        return forecast(price, self.held, self.pace, self.production)


@dataclass(frozen=True)
class Book:
    log: LootLog
    saved: SavedVillage | None
    preferred: Preferred

    @property
    def village(self) -> Village | None:
        return self.saved.village if self.saved else None

    @property
    def room(self) -> Loot | None:
        return storage_room(self.village) if self.village else None

    @property
    def zone(self) -> tzinfo:
        return zone_named(self.preferred.time_zone)

    async def standing(self) -> Standing:
        return Standing(
            await self.log.held() or Loot(),
            await self.log.balance_was_set(),
            await self.log.pace(now(), self.zone),
            await self.log.goal(),
            self.room or Loot(),
            daily_production(self.village) if self.village else Loot(),
        )


async def open_book(call: Call, village: str | None) -> Book:
    saved = await village_if_any(call, village)
    log = LootLog(call.db, call.user_id, saved.id if saved else None)
    return Book(log, saved, await Preferences(call.db, call.user_id).get())
