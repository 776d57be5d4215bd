"""The members of one server who have opted in, and what they share with it."""

from dataclasses import dataclass

from db.engine.database import Database
from db.loot import SUMS, tally
from db.villages import SavedVillage, saved_village
from solver.clans.loot.history import Tally
from solver.common.errors import Refusal

MAX_ENTRIES = 500


@dataclass(frozen=True)
class Member:
    """One of a member's villages, or a member who has none yet."""

    user_id: int
    name: str
    saved: SavedVillage | None

    @property
    def tag(self) -> str | None:
        return self.saved.tag if self.saved else None


class Clan:
    def __init__(self, db: Database, server_id: int, now: int) -> None:
        self._db = db
        self._now = now
        self._server_id = server_id

    async def members(self) -> list[Member]:
        rows = await self._db.all(
            """SELECT member.user_id AS member_id, member.name AS member_name, villages.*
            FROM clan_members AS member LEFT JOIN villages ON villages.id = member.village_id
            WHERE server_id = ? ORDER BY member.name COLLATE NOCASE, villages.id""",
            self._server_id,
        )
        return [
            Member(
                row["member_id"],
                row["member_name"],
                saved_village(row, self._now) if row["id"] else None,
            )
            for row in rows
        ]

    async def loot_since(self, since: int) -> dict[int, Tally]:
        """By user id, over the villages that they joined with. Those with no raid are left out."""
        rows = await self._db.all(
            f"""SELECT member.user_id, {SUMS} FROM clan_members AS member CROSS JOIN loot
            WHERE server_id = ? AND loot.user_id = member.user_id
                AND loot.village_id IS member.village_id AND kind = 'raid' AND at >= ?
            GROUP BY member.user_id""",
            self._server_id,
            since,
        )
        return {row["user_id"]: tally(row) for row in rows}

    async def join(self, user_id: int, name: str, village_id: int | None) -> None:
        async with self._db.transaction():
            await self._db.run(
                "REPLACE INTO clan_members (server_id, user_id, village_id, name) VALUES (?,?,?,?)",
                *(self._server_id, user_id, village_id, name),
            )
            await self._db.run(
                "UPDATE clan_members SET name = ? WHERE server_id = ? AND user_id = ?",
                *(name, self._server_id, user_id),
            )
            held = await self._db.number(
                "SELECT count(*) FROM clan_members WHERE server_id = ?", self._server_id
            )
            if held > MAX_ENTRIES:
                raise Refusal(
                    f"This server's roster is full, at {MAX_ENTRIES} villages. "
                    "A server manager can make room with `/clan remove`."
                )

    async def leave(self, user_id: int, village_id: int | None = None) -> bool:
        """Take out one village, or else all of a member's. False if there was none."""
        return (
            await self._db.run(
                """DELETE FROM clan_members
            WHERE server_id = ? AND user_id = ? AND village_id IS ifnull(?, village_id)""",
                *(self._server_id, user_id, village_id),
            )
            > 0
        )


async def leave_every_clan(db: Database, user_id: int) -> None:
    await db.run("DELETE FROM clan_members WHERE user_id = ?", user_id)
