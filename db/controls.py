"""The state of buttons and menus that is too long for Discord's custom id."""

import json
from collections.abc import Mapping

from db.engine.database import Database

# Past this, a user's oldest buttons expire.
MAX_CONTROLS = 500


class SavedControls:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def keep(self, user_id: int, states: Mapping[str, str]) -> None:
        """Most answers come this way, so it takes two statements and no transaction."""
        await self._db.run(
            "REPLACE INTO controls (user_id, key, state) SELECT ?, key, value FROM json_each(?)",
            user_id,
            json.dumps(states),
        )
        await self._db.run(
            """DELETE FROM controls WHERE id IN (
                SELECT id FROM controls WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?
            )""",
            user_id,
            MAX_CONTROLS,
        )

    async def find(self, key: str) -> str | None:
        row = await self._db.one("SELECT state FROM controls WHERE key = ?", key)
        return row["state"] if row else None
