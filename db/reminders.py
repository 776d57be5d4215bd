"""Reminders: one user's own, and the queue of everyone's that have fallen due."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from db.engine.database import Database, Row
from db.villages import SavedVillage, saved_village
from solver.clans.upgrades.advice import Freed
from solver.common.errors import Refusal

MAX_PENDING = 50
MAX_TRIES = 4
# Short, because Discord drops a repeated message only for a few minutes.
RETRY_SECONDS = 60


@dataclass(frozen=True)
class Alarm:
    label: str
    freed: Freed
    thing_id: int | None
    due_at: int


@dataclass(frozen=True)
class Reminder:
    id: int
    user_id: int
    village_id: int | None
    alarm: Alarm
    auto: bool
    tries: int


class Reminders:
    def __init__(self, db: Database, user_id: int) -> None:
        self._db = db
        self._user_id = user_id

    async def all(self) -> list[Reminder]:
        rows = await self._db.all(
            "SELECT * FROM reminders WHERE user_id = ? ORDER BY due_at, id", self._user_id
        )
        return [_reminder(row) for row in rows]

    async def add(self, village_id: int | None, alarm: Alarm) -> None:
        async with self._db.transaction():
            if not await self._insert(village_id, [alarm], auto=False):
                raise Refusal(
                    f"A village can have {MAX_PENDING} reminders. Make room with `/remind cancel`."
                )

    async def replace_auto(self, village_id: int, alarms: Sequence[Alarm]) -> int:
        """Swap an import's reminders for new ones. Returns how many of them there was room for."""
        async with self._db.transaction():
            await self._db.run(
                "DELETE FROM reminders WHERE user_id = ? AND village_id = ? AND auto",
                self._user_id,
                village_id,
            )
            return await self._insert(village_id, alarms, auto=True)

    async def cancel(self, reminders: Sequence[Reminder]) -> None:
        async with self._db.transaction():
            await self._db.run_many(
                "DELETE FROM reminders WHERE user_id = ? AND id = ?",
                [(self._user_id, each.id) for each in reminders],
            )

    async def _insert(self, village_id: int | None, alarms: Sequence[Alarm], *, auto: bool) -> int:
        owner = (self._user_id, village_id)
        held = await self._db.number(
            "SELECT count(*) FROM reminders WHERE user_id = ? AND village_id IS ?", *owner
        )
        fitting = alarms[: max(MAX_PENDING - held, 0)]
        await self._db.run_many(
            """INSERT INTO reminders
                (user_id, village_id, label, freed, thing_id, due_at, send_at, auto)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            [(*owner, *astuple(alarm), alarm.due_at, auto) for alarm in fitting],
        )
        return len(fitting)


class DueReminders:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def claim(self, now: int) -> Reminder | None:
        """Take the longest overdue. Unless it is settled, it comes back after a growing wait."""
        # Nearly always there is none, and looking takes no lock on the file.
        if not await self._db.one("SELECT 1 FROM reminders WHERE send_at <= ? LIMIT 1", now):
            return None
        async with self._db.transaction():
            row = await self._db.one(
                """UPDATE reminders SET send_at = ? + (? << 2 * tries), tries = tries + 1
                WHERE id = (SELECT id FROM reminders WHERE send_at <= ? ORDER BY send_at LIMIT 1)
                RETURNING *""",
                *(now, RETRY_SECONDS, now),
            )
        return _reminder(row) if row else None

    async def village_of(self, reminder: Reminder) -> SavedVillage | None:
        row = await self._db.one("SELECT * FROM villages WHERE id = ?", reminder.village_id)
        return saved_village(row) if row else None

    async def settle(self, reminder: Reminder) -> None:
        await self._db.run("DELETE FROM reminders WHERE id = ?", reminder.id)


def _reminder(row: Row) -> Reminder:
    alarm = Alarm(row["label"], row["freed"], row["thing_id"], row["due_at"])
    return Reminder(
        row["id"], row["user_id"], row["village_id"], alarm, bool(row["auto"]), row["tries"]
    )
