"""The clan that a server is tied to: its members, and where its wars' results are posted."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from db.engine.database import Database
from db.timed_work import Agenda
from solver.clans.roster.clanmates import Clanmate
from solver.clans.war.scoreboard import Scoreboard
from solver.clans.war.state import ClanProfile

# The timed work that a link starts and ends.
WAR_WATCH = "war watch"
WAR_POST = "war post"
ROSTER_WATCH = "roster watch"


@dataclass(frozen=True)
class LinkedClan:
    tag: str
    name: str
    level: int
    channel_id: int | None
    posted_until: int
    last_seen: tuple[Scoreboard, ...]


class ClanLink:
    def __init__(self, db: Database, server_id: int) -> None:
        self._db = db
        self._server_id = server_id
        self._agenda = Agenda(db, server_id=server_id)

    async def get(self) -> LinkedClan | None:
        row = await self._db.one("SELECT * FROM clan_links WHERE server_id = ?", self._server_id)
        if not row:
            return None
        seen = tuple(Scoreboard(**each) for each in json.loads(row["last_seen"]))
        return LinkedClan(
            row["tag"], row["name"], row["level"], row["channel_id"], row["posted_until"], seen
        )

    async def link(self, clan: ClanProfile, now: int) -> None:
        """The server must have no link."""
        async with self._db.transaction():
            await self._db.run(
                "INSERT INTO clan_links (server_id, tag, name, level) VALUES (?, ?, ?, ?)",
                *(self._server_id, clan.everyone.tag, clan.everyone.name, clan.level),
            )
            await self._agenda.set(WAR_WATCH, now)
            await self._agenda.set(ROSTER_WATCH, now)

    async def unlink(self) -> None:
        """Erases all that the server holds of any clan or war."""
        async with self._db.transaction():
            for table in ("clan_links", "war_results", "war_pins"):
                await self._db.run(f"DELETE FROM {table} WHERE server_id = ?", self._server_id)
            for handler in (WAR_WATCH, WAR_POST, ROSTER_WATCH):
                for work in await self._agenda.all(handler):
                    await self._agenda.cancel(handler, work.key)

    async def clanmates(self) -> list[Clanmate]:
        rows = await self._db.all(
            "SELECT * FROM clan_players WHERE server_id = ? ORDER BY rowid", self._server_id
        )
        return [
            Clanmate(
                *(row["tag"], row["name"], row["town_hall"]),
                tuple((int(key), level) for key, level in json.loads(row["levels"]).items()),
                frozenset(json.loads(row["boosted"])),
                row["read_at"],
            )
            for row in rows
        ]

    async def keep_roster(self, clan: ClanProfile, clanmates: Sequence[Clanmate]) -> None:
        """Replaces the roster, unless the server has meanwhile unlinked that clan."""
        rows = [
            (
                *(self._server_id, each.tag, each.name, each.town_hall),
                json.dumps(dict(each.levels), separators=(",", ":")),
                *(json.dumps(sorted(each.boosted)), each.read_at),
            )
            for each in clanmates
        ]
        async with self._db.transaction():
            if await self._db.run(
                "UPDATE clan_links SET name = ?, level = ? WHERE server_id = ? AND tag = ?",
                *(clan.everyone.name, clan.level, self._server_id, clan.everyone.tag),
            ):
                await self._db.run("DELETE FROM clan_players WHERE server_id = ?", self._server_id)
                await self._db.run_many("REPLACE INTO clan_players VALUES (?,?,?,?,?,?,?)", rows)

    async def post_in(self, channel_id: int | None, now: int) -> None:
        """None stops the posts. Wars that ended while they were off are never posted."""
        await self._db.run(
            """UPDATE clan_links SET channel_id = ?,
                posted_until = iif(channel_id IS NULL, max(posted_until, ?), posted_until)
            WHERE server_id = ?""",
            *(channel_id, now, self._server_id),
        )

    async def note_wars(self, under_way: Sequence[Scoreboard], posted_until: int) -> None:
        await self._db.run(
            "UPDATE clan_links SET last_seen = ?, posted_until = ? WHERE server_id = ?",
            *(json.dumps([asdict(each) for each in under_way]), posted_until, self._server_id),
        )
