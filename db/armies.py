"""A user's saved armies."""

from dataclasses import dataclass

from db.engine.database import Database, Row
from db.labels import name_key, not_found
from solver.clans.army.links import Army, read_link
from solver.common.errors import Refusal
from solver.common.text import listing, quote

MAX_ARMIES = 200
HOW_TO_ADD = "Press Save under an `/army`, or use `/armies save`."


@dataclass(frozen=True)
class SavedArmy:
    id: int
    name: str
    town_hall: int
    code: str

    @property
    def army(self) -> Army:
        return read_link(self.code)


class Armies:
    def __init__(self, db: Database, user_id: int) -> None:
        self._db = db
        self._user_id = user_id

    async def all(self) -> list[SavedArmy]:
        rows = await self._db.all(
            "SELECT * FROM armies WHERE user_id = ? ORDER BY town_hall DESC, name_key",
            self._user_id,
        )
        return [_saved(row) for row in rows]

    async def find(
        self, typed: str, town_hall: int | None = None, *, prefer: int | None = None
    ) -> SavedArmy:
        """The army of this name. Of several, the one for the Town Hall `prefer`, or a question."""
        armies = [each for each in await self.all() if town_hall in (None, each.town_hall)]
        named = [each for each in armies if name_key(each.name) == name_key(typed)]
        found = [each for each in named if each.town_hall == prefer] or named
        if not found:
            what = f"TH{town_hall} army" if town_hall else "army"
            raise not_found(what, typed, (each.name for each in armies), HOW_TO_ADD)
        if len(found) > 1:
            halls = listing((f"TH{each.town_hall}" for each in found), "or")
            raise Refusal(f"Which {quote(typed)}: {halls}? Give the Town Hall too.")
        return found[0]

    async def save(self, name: str, town_hall: int, army: Army) -> SavedArmy | None:
        """Returns the army that it replaced, if any."""
        key = (self._user_id, name_key(name), town_hall)
        async with self._db.transaction():
            old = await self._db.one(
                "SELECT * FROM armies WHERE user_id = ? AND name_key = ? AND town_hall = ?", *key
            )
            held = await self._db.number(
                "SELECT count(*) FROM armies WHERE user_id = ?", self._user_id
            )
            if not old and held >= MAX_ARMIES:
                raise Refusal(f"You can keep {MAX_ARMIES} armies. Make room with `/armies delete`.")
            await self._db.run(
                """INSERT INTO armies (user_id, name_key, town_hall, name, code)
                VALUES (?, ?, ?, ?, ?) ON CONFLICT (user_id, name_key, town_hall)
                DO UPDATE SET name = excluded.name, code = excluded.code""",
                *key,
                name,
                army.code,
            )
        return _saved(old) if old else None

    async def delete(self, army: SavedArmy) -> None:
        await self._db.run(
            "DELETE FROM armies WHERE user_id = ? AND id = ?", self._user_id, army.id
        )


def _saved(row: Row) -> SavedArmy:
    return SavedArmy(row["id"], row["name"], row["town_hall"], row["code"])
