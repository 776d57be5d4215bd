"""A user's villages."""

import json
from collections.abc import Callable
from dataclasses import astuple, dataclass

from db.engine.database import Database, Row, Value
from db.labels import name_key, not_found
from solver.clans.village.state import Built, Timer, Village
from solver.clans.village.tags import tidy_tag
from solver.common.errors import Refusal
from solver.common.names import clean_label
from solver.common.text import quote

MAX_VILLAGES = 25
DEFAULT_NAME = "My village"
HOW_TO_START = (
    "Save one with `/troops import`, from the game's Data Export, or `/troops set town_hall:9`."
)


@dataclass(frozen=True)
class SavedVillage:
    id: int
    name: str
    tag: str | None
    village: Village


@dataclass(frozen=True)
class Change:
    before: SavedVillage | None
    after: SavedVillage


# Makes the new village from the old one, if there is one. It runs inside the transaction.
Revise = Callable[[Village | None], Village]


class Villages:
    def __init__(self, db: Database, user_id: int) -> None:
        self._db = db
        self._user_id = user_id

    async def all(self) -> list[SavedVillage]:
        """The current one first."""
        rows = await self._db.all(
            "SELECT * FROM villages WHERE user_id = ? ORDER BY chosen DESC", self._user_id
        )
        return [saved_village(row) for row in rows]

    async def current(self) -> SavedVillage | None:
        row = await self._db.one(
            "SELECT * FROM villages WHERE user_id = ? ORDER BY chosen DESC LIMIT 1", self._user_id
        )
        return saved_village(row) if row else None

    async def find(self, typed: str | None) -> SavedVillage:
        """The village with this name or tag, or else the current one."""
        if typed is None:
            if current := await self.current():
                return current
            raise Refusal(f"You have no village yet. {HOW_TO_START}")
        villages = await self.all()
        if found := _named(villages, typed):
            return found
        raise not_found("village", typed, (each.name for each in villages), HOW_TO_START)

    async def edit(self, typed: str | None, revise: Revise) -> Change:
        """Change the named or current village, or else start a new one."""
        async with self._db.transaction():
            villages = await self.all()
            old = next(iter(villages), None) if typed is None else _named(villages, typed)
            name = old.name if old else clean_label(DEFAULT_NAME if typed is None else typed)
            change = await self._write(villages, old, name, old.tag if old else None, revise)
            if not old:
                await self.use(change.after)
            return change

    async def receive(
        self, tag: str | None, name: str | None, revise: Revise, default_name: str = ""
    ) -> Change:
        """Save a village from the game, over the one with its tag, and make it the current one."""
        async with self._db.transaction():
            villages = await self.all()
            old = next((each for each in villages if tag and each.tag == tag), None)
            if name is not None:
                name = clean_label(name)
            elif old:
                name = old.name
            elif default_name and not _named(villages, default_name):
                name = clean_label(default_name)
            else:
                name = tag or DEFAULT_NAME
            namesake = _named(villages, name)
            if namesake and namesake != old:
                if old or namesake.tag:
                    raise Refusal(f"Another village is called {quote(name)}. Give another name.")
                old = namesake
            change = await self._write(villages, old, name, tag, revise)
            await self.use(change.after)
            return change

    async def use(self, village: SavedVillage) -> None:
        await self._db.run(
            """UPDATE villages SET chosen = 1 + (SELECT max(chosen) FROM villages WHERE user_id = ?)
            WHERE user_id = ? AND id = ?""",
            self._user_id,
            self._user_id,
            village.id,
        )

    async def delete(self, village: SavedVillage) -> None:
        await self._db.run(
            "DELETE FROM villages WHERE user_id = ? AND id = ?", self._user_id, village.id
        )

    async def _write(
        self,
        villages: list[SavedVillage],
        old: SavedVillage | None,
        name: str,
        tag: str | None,
        revise: Revise,
    ) -> Change:
        if not old and len(villages) >= MAX_VILLAGES:
            raise Refusal(f"You can keep {MAX_VILLAGES} villages. Make room with `/troops delete`.")
        village = revise(old.village if old else None)
        columns = {"name": name, "name_key": name_key(name), "tag": tag, **_columns(village)}
        village_id = await self._db.number(
            f"""INSERT INTO villages (id, user_id, chosen, {", ".join(columns)})
            VALUES (?, ?, 0{", ?" * len(columns)})
            ON CONFLICT (id) DO UPDATE SET {", ".join(f"{c} = excluded.{c}" for c in columns)}
            RETURNING id""",
            old.id if old else None,
            self._user_id,
            *columns.values(),
        )
        return Change(old, SavedVillage(village_id, name, tag, village))


def saved_village(row: Row) -> SavedVillage:
    village = Village(
        row["town_hall"],
        space=row["space"],
        space_assumed=bool(row["space_assumed"]),
        spell_space=row["spell_space"],
        castle_level=row["castle_level"],
        levels=tuple((unit_id, level) for unit_id, level in json.loads(row["levels"])),
        boosted=frozenset(json.loads(row["boosted"])),
        buildings=tuple(Built(*each) for each in json.loads(row["buildings"])),
        timers=tuple(Timer(*each) for each in json.loads(row["timers"])),
    )
    return SavedVillage(row["id"], row["name"], row["tag"], village)


def _columns(village: Village) -> dict[str, Value]:
    lists = {
        "levels": village.levels,
        "boosted": sorted(village.boosted),
        "buildings": [astuple(each) for each in village.buildings],
        "timers": [astuple(each) for each in village.timers],
    }
    return {
        "town_hall": village.town_hall,
        "space": village.space,
        "space_assumed": village.space_assumed,
        "spell_space": village.spell_space,
        "castle_level": village.castle_level,
        **{column: json.dumps(rows, separators=(",", ":")) for column, rows in lists.items()},
    }


def _named(villages: list[SavedVillage], typed: str) -> SavedVillage | None:
    by_name = (each for each in villages if name_key(each.name) == name_key(typed))
    by_tag = (each for each in villages if each.tag == tidy_tag(typed))
    return next(by_name, None) or next(by_tag, None)
