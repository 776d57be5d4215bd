"""A user's waking hours, and the latest plan of each of their villages."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, fields

from db.engine.database import Database
from db.village_rows import columns_of
from db.villages import SavedVillage
from solver.clans.upgrades.plan.bookings import Booking
from solver.clans.upgrades.plan.wishes import Reach
from solver.clans.village.resources import Resource

_BOOKING_KEYS = [each.name for each in fields(Booking)]


@dataclass(frozen=True)
class Asked:
    """The options of /plan that belong to one plan."""

    goal: Reach = "max"
    discount: int = 0
    heroes_up: str | None = None
    income: str | None = None


@dataclass(frozen=True)
class SavedPlan:
    asked: Asked
    made_at: int
    bookings: tuple[Booking, ...]
    # False once the village has been changed in any way.
    is_current: bool


class Plans:
    def __init__(self, db: Database, user_id: int) -> None:
        self._db = db
        self._user_id = user_id

    async def hours(self) -> str | None:
        row = await self._db.one("SELECT hours FROM waking_hours WHERE user_id = ?", self._user_id)
        return str(row["hours"]) if row else None

    async def set_hours(self, hours: str) -> None:
        await self._db.run(
            """INSERT INTO waking_hours (user_id, hours) VALUES (?, ?)
            ON CONFLICT (user_id) DO UPDATE SET hours = excluded.hours""",
            *(self._user_id, hours),
        )

    async def of(self, saved: SavedVillage) -> SavedPlan | None:
        row = await self._db.one(
            "SELECT * FROM plans WHERE user_id = ? AND village_id = ?", self._user_id, saved.id
        )
        if not row:
            return None
        asked = Asked(row["goal"], row["discount"], row["heroes_up"], row["income"])
        bookings = tuple(
            Booking(**job | {"resource": job["resource"] and Resource(job["resource"])})
            for job in json.loads(row["jobs"])
        )
        return SavedPlan(asked, row["made_at"], bookings, row["basis"] == _basis(saved))

    async def save(
        self, saved: SavedVillage, asked: Asked, made_at: int, bookings: Sequence[Booking]
    ) -> None:
        """Nothing is kept if the village was deleted while its plan was being made."""
        jobs = [{key: getattr(each, key) for key in _BOOKING_KEYS} for each in bookings]
        await self._db.run(
            """REPLACE INTO plans
                (village_id, user_id, goal, discount, heroes_up, income, made_at, basis, jobs)
            SELECT id, user_id, ?, ?, ?, ?, ?, ?, ? FROM villages WHERE id = ? AND user_id = ?""",
            *(asked.goal, asked.discount, asked.heroes_up, asked.income, made_at, _basis(saved)),
            *(json.dumps(jobs, separators=(",", ":")), saved.id, self._user_id),
        )


def _basis(saved: SavedVillage) -> str:
    return hashlib.sha256(repr((columns_of(saved.record), saved.style)).encode()).hexdigest()[:16]
