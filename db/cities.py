"""A user's Lord of Ultima cities."""

from dataclasses import dataclass

from db.engine.database import Database, Row
from db.labels import name_key, not_found
from solver.city.rules.formats import read_city, share_string
from solver.city.rules.grid import City
from solver.common.errors import Refusal

MAX_CITIES = 50
HOW_TO_ADD = "Paste a ShareString or a planner link, or start a city with `/city edit`."


@dataclass(frozen=True)
class SavedCity:
    name: str
    city: City


class Cities:
    def __init__(self, db: Database, user_id: int) -> None:
        self._db = db
        self._user_id = user_id

    async def names(self) -> list[str]:
        rows = await self._db.all(
            "SELECT name FROM cities WHERE user_id = ? ORDER BY name_key", self._user_id
        )
        return [row["name"] for row in rows]

    async def all(self) -> list[SavedCity]:
        rows = await self._db.all(
            "SELECT * FROM cities WHERE user_id = ? ORDER BY name_key", self._user_id
        )
        return [_saved(row) for row in rows]

    async def find(self, typed: str) -> SavedCity:
        row = await self._db.one(
            "SELECT * FROM cities WHERE user_id = ? AND name_key = ?",
            self._user_id,
            name_key(typed),
        )
        if not row:
            raise not_found("city", typed, await self.names(), HOW_TO_ADD)
        return _saved(row)

    async def save(self, name: str, city: City) -> SavedCity | None:
        """Returns the city of the same name that it replaced, if there was one."""
        async with self._db.transaction():
            rows = await self._db.all("SELECT * FROM cities WHERE user_id = ?", self._user_id)
            old = next((_saved(row) for row in rows if row["name_key"] == name_key(name)), None)
            if not old and len(rows) >= MAX_CITIES:
                raise Refusal(f"You can keep {MAX_CITIES} cities. Make room with `/city delete`.")
            await self._db.run(
                "REPLACE INTO cities (user_id, name_key, name, share_string) VALUES (?, ?, ?, ?)",
                self._user_id,
                name_key(name),
                name,
                share_string(city),
            )
        return old

    async def delete(self, name: str) -> None:
        await self._db.run(
            "DELETE FROM cities WHERE user_id = ? AND name_key = ?", self._user_id, name_key(name)
        )


def _saved(row: Row) -> SavedCity:
    return SavedCity(row["name"], read_city(row["share_string"]))
