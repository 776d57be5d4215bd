"""What a user has set once, for all of their villages."""

from dataclasses import dataclass

from db.engine.database import Database, Value
from solver.clans.loot.days import DEFAULT_ZONE


@dataclass(frozen=True)
class Preferred:
    time_zone: str = DEFAULT_ZONE
    time_zone_set: bool = False
    auto_reminders: bool = False
    dms_closed: bool = False


class Preferences:
    def __init__(self, db: Database, user_id: int) -> None:
        self._db = db
        self._user_id = user_id

    async def get(self) -> Preferred:
        row = await self._db.one("SELECT * FROM preferences WHERE user_id = ?", self._user_id)
        if not row:
            return Preferred()
        zone = row["time_zone"]
        return Preferred(
            zone or DEFAULT_ZONE, bool(zone), bool(row["auto_reminders"]), bool(row["dms_closed"])
        )

    async def set_time_zone(self, name: str) -> None:
        await self._set("time_zone", name)

    async def set_auto_reminders(self, enabled: bool) -> None:
        await self._set("auto_reminders", enabled)

    async def set_dms_closed(self, closed: bool) -> None:
        await self._set("dms_closed", closed)

    async def _set(self, column: str, value: Value) -> None:
        await self._db.run(
            f"""INSERT INTO preferences (user_id, {column}) VALUES (?, ?)
            ON CONFLICT (user_id) DO UPDATE SET {column} = excluded.{column}""",
            self._user_id,
            value,
        )
