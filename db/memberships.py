"""The servers that one bot account is known to have joined."""

from collections.abc import Iterable

from db.engine.database import Database


class Memberships:
    """By account, so that starting with a test bot's token does not look like leaving them all."""

    def __init__(self, db: Database, bot_id: int) -> None:
        self._db = db
        self._bot_id = bot_id

    async def all(self) -> list[int]:
        rows = await self._db.all(
            "SELECT server_id FROM memberships WHERE bot_id = ?", self._bot_id
        )
        return [row["server_id"] for row in rows]

    async def add(self, server_ids: Iterable[int]) -> None:
        await self._db.run_many(
            "INSERT OR IGNORE INTO memberships (server_id, bot_id) VALUES (?, ?)",
            [(server_id, self._bot_id) for server_id in server_ids],
        )
