"""The loot log of one village, or of a player who has none yet."""

import json
from collections.abc import Callable
from dataclasses import astuple
from datetime import date, timedelta, tzinfo
from itertools import pairwise
from typing import Any

from db.engine.database import Database, Row
from solver.clans.loot.days import day_of, midnight, start_of_last
from solver.clans.loot.history import RECENT_DAYS, Goal, Pace, Stats, Tally
from solver.clans.loot.ledger import Entry, EntryKind
from solver.clans.village.resources import DARK_WORTH, Loot
from solver.common.errors import Refusal

MAX_EXPORTED = 200_000

SUMS = "count(at) AS raids, total(gold) AS gold, total(elixir) AS elixir, total(dark) AS dark"
_MINE = "user_id = ? AND village_id IS ?"
_RAIDS_SINCE = f"loot WHERE {_MINE} AND kind = 'raid' AND at >= ?"
# Left alone, SQLite may sort the whole log to find its end.
_NEWEST_FIRST = f"loot INDEXED BY loot_by_village WHERE {_MINE} ORDER BY id DESC"


class LootLog:
    def __init__(self, db: Database, user_id: int, village_id: int | None) -> None:
        self._db = db
        self._owner = (user_id, village_id)

    async def held(self) -> Loot | None:
        """None for an empty log."""
        last = await self._last()
        return last.held if last else None

    async def balance_was_set(self) -> bool:
        query = f"SELECT 1 FROM loot WHERE {_MINE} AND kind = 'balance' LIMIT 1"
        return await self._db.one(query, *self._owner) is not None

    async def append(
        self,
        kind: EntryKind,
        at: int,
        amounts: Loot,
        settle: Callable[[Loot], Loot],
        army: str | None = None,
        note: str | None = None,
    ) -> Entry:
        """`settle` makes the new balance from the old one, inside the transaction."""
        async with self._db.transaction():
            last = await self._last()
            held = settle(last.held if last else Loot())
            (row,) = await self._db.all(
                """INSERT INTO loot (user_id, village_id, kind, at, gold, elixir, dark,
                    gold_held, elixir_held, dark_held, army, note)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING *""",
                *(*self._owner, kind, at, *astuple(amounts), *astuple(held), army, note),
            )
        return _entry(row)

    async def undo(self, entry_id: int | None = None) -> Entry:
        """Take back the last entry. With an id, only if that is still the last."""
        async with self._db.transaction():
            last = await self._last()
            if not last:
                raise Refusal("There is nothing to undo: the loot log is empty.")
            if entry_id not in (None, last.id):
                raise Refusal("That is no longer the last entry. `/loot undo` takes back the last.")
            await self._db.run("DELETE FROM loot WHERE id = ?", last.id)
        return last

    async def rows(self) -> list[tuple[Any, ...]]:
        """The newest entries, oldest first, with the columns of an export."""
        rows = await self._db.all(
            f"""SELECT at, kind, gold, elixir, dark, gold_held, elixir_held, dark_held, army, note
            FROM {_NEWEST_FIRST} LIMIT {MAX_EXPORTED}""",
            *self._owner,
        )
        return [tuple(row) for row in reversed(rows)]

    async def pace(self, now: int, zone: tzinfo) -> Pace:
        """By the recent days, counted from the first raid in them, or else by the latest raids."""
        since = start_of_last(RECENT_DAYS, now, zone)
        (row,) = await self._db.all(
            f"SELECT {SUMS}, min(at) AS first FROM {_RAIDS_SINCE}", *self._owner, since
        )
        if row["raids"]:
            days = (day_of(now, zone) - day_of(row["first"], zone)).days + 1
            return Pace(tally(row).per_raid, row["raids"] / max(days, 1))
        latest = f"SELECT at, gold, elixir, dark FROM {_RAIDS_SINCE} ORDER BY at DESC LIMIT 50"
        (row,) = await self._db.all(f"SELECT {SUMS} FROM ({latest})", *self._owner, 0)
        return Pace(tally(row).per_raid, 0)

    async def stats(self, since: int, zone: tzinfo) -> Stats | None:
        """None if there has been no raid since then."""
        raids = (*self._owner, since)
        # One transaction, so that every sum is over the same raids.
        async with self._db.transaction():
            (total,) = await self._db.all(
                f"SELECT {SUMS}, min(at) AS first, max(at) AS last FROM {_RAIDS_SINCE}", *raids
            )
            if not total["raids"]:
                return None
            by_day = await self._by_day(total["first"], total["last"], zone)
            armies = await self._db.all(
                f"""SELECT army, {SUMS} FROM {_RAIDS_SINCE} AND army IS NOT NULL GROUP BY army
                ORDER BY avg(gold + elixir + {DARK_WORTH} * dark) DESC, army""",
                *raids,
            )
            (best,) = await self._db.all(
                f"""SELECT * FROM loot WHERE id = (SELECT id FROM {_RAIDS_SINCE}
                    ORDER BY gold + elixir + {DARK_WORTH} * dark DESC LIMIT 1)""",
                *raids,
            )
        return Stats(
            tally(total), by_day, {row["army"]: tally(row) for row in armies}, _entry(best)
        )

    async def goal(self) -> Goal | None:
        row = await self._db.one(f"SELECT * FROM loot_goals WHERE {_MINE}", *self._owner)
        return Goal(_loot(row), row["label"]) if row else None

    async def set_goal(self, goal: Goal) -> None:
        await self._db.run(
            """REPLACE INTO loot_goals (user_id, village_id, label, gold, elixir, dark)
            VALUES (?, ?, ?, ?, ?, ?)""",
            *(*self._owner, goal.label, *astuple(goal.price)),
        )

    async def clear_goal(self) -> None:
        await self._db.run(f"DELETE FROM loot_goals WHERE {_MINE}", *self._owner)

    async def _last(self) -> Entry | None:
        row = await self._db.one(f"SELECT * FROM {_NEWEST_FIRST} LIMIT 1", *self._owner)
        return _entry(row) if row else None

    async def _by_day(self, first: int, last: int, zone: tzinfo) -> dict[date, Tally]:
        """SQLite knows no time zones, so it is handed each day's bounds."""
        start = day_of(first, zone)
        days = [start + timedelta(n) for n in range((day_of(last, zone) - start).days + 2)]
        midnights = [midnight(day, zone) for day in days]
        rows = await self._db.all(
            f"""SELECT day.key, {SUMS} FROM json_each(?) AS day CROSS JOIN loot
            WHERE {_MINE} AND kind = 'raid' AND at >= json_extract(day.value, '$[0]')
                AND at < json_extract(day.value, '$[1]')
            GROUP BY day.key""",
            json.dumps(list(pairwise(midnights))),
            *self._owner,
        )
        return {days[row["key"]]: tally(row) for row in rows}


def tally(row: Row) -> Tally:
    """Read a row that selects `SUMS`."""
    return Tally(row["raids"], _loot(row))


def _loot(row: Row, suffix: str = "") -> Loot:
    return Loot(int(row[f"gold{suffix}"]), int(row[f"elixir{suffix}"]), int(row[f"dark{suffix}"]))


def _entry(row: Row) -> Entry:
    held = _loot(row, "_held")
    return Entry(row["id"], row["kind"], row["at"], _loot(row), held, row["army"], row["note"])
