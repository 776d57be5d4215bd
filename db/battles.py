"""The battles that the game's log has shown for a village, and the raids that they become."""

from collections.abc import Sequence
from dataclasses import astuple

from db.engine.database import Database, Row
from db.loot import MINE, LootLog, loot_of
from solver.clans.loot.battle_log import Battle
from solver.clans.loot.history import Defences
from solver.clans.loot.matching import EARLIEST_TYPED, LATEST_TYPED, SyncedRaid, TypedRaid, pair_up
from solver.clans.village.resources import Loot

# Far more than the game's own log holds, so that none of those is ever taken for new.
MAX_BATTLES = 1000
_MOST_PAIRED = 100
# Of one village, since its id is given.
_BATTLES = f"battles INDEXED BY battles_by_village WHERE {MINE}"
_LATEST_FIRST = "ORDER BY at DESC, id DESC"


class Battles:
    def __init__(self, db: Database, user_id: int, village_id: int | None) -> None:
        self._db = db
        self._owner = (user_id, village_id)
        self._log = LootLog(db, user_id, village_id)

    async def unseen(self, battles: Sequence[Battle]) -> list[Battle]:
        since = min((each.at for each in battles), default=0)
        query = f"SELECT at, is_attack, code, gold FROM {_BATTLES} AND at >= ?"
        seen = set(map(tuple, await self._db.all(query, *self._owner, since)))
        return [each for each in battles if each.key not in seen]

    async def add(self, battles: Sequence[Battle], room: Loot, now: int) -> list[Battle]:
        """Keep those that are new, and log their attacks as raids. Returns the new."""
        async with self._db.transaction():
            new = await self.unseen(battles)
            for battle in new:
                await self._add(battle, room, now)
            await self._db.run(
                f"""DELETE FROM battles WHERE id IN
                (SELECT id FROM {_BATTLES} {_LATEST_FIRST} LIMIT -1 OFFSET {MAX_BATTLES})""",
                *self._owner,
            )
        return new

    async def join_typed(self, since: int) -> int:
        """Make one raid of each that was synced and, since then, typed. Returns how many.

        It keeps the typed entry's id, for its Undo button, and takes the game's time and figures.
        """
        async with self._db.transaction():
            typed = await self._typed_alone(since - EARLIEST_TYPED)
            if not typed:
                return 0
            synced = await self._synced_alone(min(each.at for each in typed) - LATEST_TYPED)
            pairs = pair_up(typed, synced)
            for synced_id, typed_id in pairs.items():
                await self._db.run(
                    """UPDATE loot SET counts_at = min(loot.counts_at, game.counts_at),
                        (at, gold, elixir, dark, battle_id, stars, ranked, style) = (game.at,
                        game.gold, game.elixir, game.dark, game.battle_id, game.stars, game.ranked,
                        game.style)
                    FROM loot AS game WHERE game.id = ? AND loot.id = ?""",
                    *(synced_id, typed_id),
                )
                await self._db.run("DELETE FROM loot WHERE id = ?", synced_id)
        return len(pairs)

    async def recent(self, is_attack: bool | None = None) -> dict[int, Battle]:
        """By id, the latest first."""
        rows = await self._db.all(
            f"SELECT * FROM {_BATTLES} AND is_attack = ifnull(?, is_attack) {_LATEST_FIRST}",
            *(*self._owner, is_attack),
        )
        return {row["id"]: _battle(row) for row in rows}

    async def latest_by_style(self) -> dict[tuple[str, bool], int]:
        """The id of the latest attack with each army, by its name and whether it was ranked."""
        rows = await self._db.all(
            f"""SELECT style, ranked, id, max(at) FROM {_BATTLES} AND is_attack AND style NOT NULL
            GROUP BY style, ranked""",
            *self._owner,
        )
        return {(row["style"], bool(row["ranked"])): row["id"] for row in rows}

    async def defences(self, since: int) -> Defences:
        sums = ", ".join(f"total({r} * NOT ranked) AS {r}" for r in ("gold", "elixir", "dark"))
        (row,) = await self._db.all(
            f"""SELECT count(*), total(ranked), total(stars = 3), {sums}
            FROM {_BATTLES} AND NOT is_attack AND at >= ?""",
            *(*self._owner, since),
        )
        return Defences(row[0], int(row[1]), int(row[2]), loot_of(row))

    async def _add(self, battle: Battle, room: Loot, now: int) -> None:
        battle_id = await self._db.number(
            "INSERT INTO battles VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            *(*self._owner, battle.at, battle.is_attack, battle.ranked, battle.stars),
            *(battle.destruction, *astuple(battle.taken), battle.code, battle.style),
        )
        if battle.is_attack:
            await self._log.add_raid(
                battle.at,
                battle.taken + battle.bonus,
                room,
                counts_at=min(battle.at, now),
                typed=False,
                battle_id=battle_id,
                stars=battle.stars,
                ranked=battle.ranked,
                style=battle.style,
            )

    async def _typed_alone(self, since: int) -> list[TypedRaid]:
        rows = await self._db.all(
            f"""SELECT * FROM loot WHERE {MINE} AND kind = 'raid' AND at >= ? AND stars IS NULL
            ORDER BY at DESC LIMIT {_MOST_PAIRED}""",
            *(*self._owner, since),
        )
        return [TypedRaid(row["id"], row["at"], loot_of(row)) for row in rows]

    async def _synced_alone(self, since: int) -> list[SyncedRaid]:
        rows = await self._db.all(
            f"""SELECT loot.*, battles.gold AS taken_gold, battles.elixir AS taken_elixir,
                battles.dark AS taken_dark
            FROM (SELECT * FROM loot WHERE {MINE} AND kind = 'raid' AND at >= ? AND NOT typed)
                AS loot CROSS JOIN battles ON battles.id = battle_id
            ORDER BY loot.at DESC LIMIT {2 * _MOST_PAIRED}""",
            *(*self._owner, since),
        )
        return [
            SyncedRaid(row["id"], row["counts_at"], loot_of(row, "taken_"), loot_of(row))
            for row in rows
        ]


async def find_battle(db: Database, user_id: int, battle_id: int) -> tuple[Battle, int] | None:
    """One of a user's battles, with the id of its village."""
    row = await db.one("SELECT * FROM battles WHERE user_id = ? AND id = ?", user_id, battle_id)
    return (_battle(row), row["village_id"]) if row else None


def _battle(row: Row) -> Battle:
    return Battle(
        row["at"],
        bool(row["is_attack"]),
        bool(row["ranked"]),
        row["stars"],
        row["destruction"],
        loot_of(row),
        row["code"],
        style=row["style"],
    )
