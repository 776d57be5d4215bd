"""Everything stored about one user. Tables are read from the schema, so none can be left out."""

from db.engine.database import Database, Value


class PersonalData:
    def __init__(self, db: Database, user_id: int) -> None:
        self._db = db
        self._user_id = user_id

    async def rows(self) -> dict[str, list[dict[str, Value]]]:
        """The user's rows in each table."""
        found = {}
        for table in await tables(self._db):
            rows = await self._db.all(f"SELECT * FROM {table} WHERE user_id = ?", self._user_id)
            found[table] = [dict(row) for row in rows]
        return found

    async def erase(self) -> None:
        async with self._db.transaction():
            # Rows refer to one another, so the order must not matter.
            await self._db.run("PRAGMA defer_foreign_keys = ON")
            for table in await tables(self._db):
                await self._db.run(f"DELETE FROM {table} WHERE user_id = ?", self._user_id)
        # Old copies of the rows stay in the write-ahead log until it is emptied.
        await self._db.all("PRAGMA wal_checkpoint(TRUNCATE)")


async def tables(db: Database) -> list[str]:
    rows = await db.all(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    )
    return [row["name"] for row in rows]
