"""The attacks seen in wars, and the calls that a server's leaders have pinned."""

import json
from collections.abc import Iterable

from db.engine.database import Database
from solver.clans.war.state import Result, War
from solver.common.durations import DAY

KEPT_DAYS = 90
# For each server, the newest. A clan that is always in wars of 50 a side makes a fifth of this.
MAX_RESULTS = 50_000
_NO_SERVER = 0
_COLUMNS = "at, turn, attacker, defender, attacker_town_hall, defender_town_hall, stars"


class WarResults:
    def __init__(self, db: Database, server_id: int | None, now: int) -> None:
        self._db = db
        self._server_id = server_id or _NO_SERVER
        self._now = now
        self._since = now - KEPT_DAYS * DAY

    async def add(self, wars: Iterable[War]) -> None:
        """Seeing a war again adds nothing twice."""
        rows = [(self._server_id, self._now, *each) for war in wars for each in war.results()]
        if rows:
            async with self._db.transaction():
                await self._db.run_many(
                    f"INSERT OR IGNORE INTO war_results (server_id, seen_at, {_COLUMNS}) "
                    "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    rows,
                )
                await self.forget_old()

    async def of(self, attackers: Iterable[str], bases: Iterable[str] = ()) -> tuple[Result, ...]:
        """Whichever server saw them, since the game shows them to anyone."""
        rows = await self._db.all(
            f"""SELECT {_COLUMNS} FROM war_results
                WHERE attacker IN (SELECT value FROM json_each(?)) AND seen_at >= ?
            UNION SELECT {_COLUMNS} FROM war_results
                WHERE defender IN (SELECT value FROM json_each(?)) AND seen_at >= ?""",
            *(json.dumps(list(attackers)), self._since, json.dumps(list(bases)), self._since),
        )
        return tuple(Result(*row) for row in rows)

    async def forget_old(self) -> None:
        await self._db.run(
            """DELETE FROM war_results WHERE server_id = ? AND seen_at < max(?, ifnull((
                SELECT seen_at + 1 FROM war_results WHERE server_id = ?
                ORDER BY seen_at DESC LIMIT 1 OFFSET ?
            ), 0))""",
            *(self._server_id, self._since, self._server_id, MAX_RESULTS),
        )


class Pins:
    """In one war. A player has one pin, and so has a base."""

    def __init__(self, db: Database, server_id: int, war: War) -> None:
        self._db = db
        self._key = server_id, war.prepared_at

    async def all(self) -> dict[str, str]:
        """Each base's tag, by its attacker's."""
        sql = "SELECT attacker, base FROM war_pins WHERE server_id = ? AND at = ?"
        return {row["attacker"]: row["base"] for row in await self._db.all(sql, *self._key)}

    async def set(self, attacker: str, base: str) -> None:
        await self._db.run("REPLACE INTO war_pins VALUES (?, ?, ?, ?)", *self._key, attacker, base)

    async def remove(self, attacker: str) -> bool:
        """False if they had none."""
        sql = "DELETE FROM war_pins WHERE server_id = ? AND at = ? AND attacker = ?"
        return bool(await self._db.run(sql, *self._key, attacker))


async def forget_old_wars(db: Database, now: int) -> None:
    """A server at a time, so that no command waits long for the database."""
    after = "SELECT min(server_id) FROM war_results WHERE server_id > ?"
    server_id = -1
    while (server_id := (await db.all(after, server_id))[0][0]) is not None:
        await WarResults(db, server_id, now).forget_old()
    await db.run("DELETE FROM war_pins WHERE at < ?", now - 7 * DAY)
