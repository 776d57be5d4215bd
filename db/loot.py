"""The loot log of one village, or of a player who has none yet."""

import json
from collections.abc import Mapping, Sequence
from datetime import date, timedelta, tzinfo
from itertools import pairwise
from typing import Any

from db.engine.database import Database, Row, Value
from solver.clans.gamedata.levels import Ore
from solver.clans.loot.comparison import ArmyRecord
from solver.clans.loot.days import day_of, midnight, start_of_last
from solver.clans.loot.funds import CURRENCIES, ORES, RESOURCES, Funds
from solver.clans.loot.history import RECENT_DAYS, Pace, Stats, Tally
from solver.clans.loot.ledger import MAX_EXPORTED, Entry, EntryKind, Movement, replay
from solver.clans.village.resources import DARK_WORTH, Loot, Resource
from solver.common.errors import Refusal

SUMS = "count(at) AS raids, total(gold) AS gold, total(elixir) AS elixir, total(dark) AS dark"
MINE = "user_id = ? AND village_id IS ?"
_RAIDS_SINCE = f"loot WHERE {MINE} AND kind = 'raid' AND at >= ?"
_WORTH = f"(gold + elixir + {DARK_WORTH} * dark)"
# Left alone, SQLite may sort the whole log to find its end.
_BY_ID = f"loot INDEXED BY loot_by_village WHERE {MINE}"
_IN_ORDER = f"loot INDEXED BY loot_in_order WHERE {MINE}"
_LATEST_FIRST = "ORDER BY counts_at DESC, id DESC"

# An entry's place in the balance: its `counts_at` and its id.
_Place = tuple[int, int]
_START, _END = (-1, 0), (2**62, 0)
_MORE_THAN_ANY_STORAGE = 2**62


class LootLog:
    def __init__(self, db: Database, user_id: int, village_id: int | None) -> None:
        self._db = db
        self._owner = (user_id, village_id)

    async def held(self) -> Loot:
        return Loot(**await self._holdings(RESOURCES))

    async def ore_held(self) -> Ore | None:
        """None until the player has said, since no raid brings ore."""
        async with self._db.turn():
            return Ore(**await self._holdings(ORES)) if await self._last_counts(ORES) else None

    async def balance_was_set(self) -> bool:
        return bool(await self._last_counts(RESOURCES))

    async def add_raid(self, at: int, loot: Loot, room: Loot | None = None, **more: Value) -> Entry:
        """`more` has further columns. Storages hold at least what the player last counted."""
        async with self._db.transaction():
            counts = await self._last_counts(RESOURCES) if room else {}
            for each in Resource:
                more[each] = loot[each]
                if room:
                    counted = counts[each]["amount"] if each in counts else 0
                    more[f"{each}_room"] = max(room[each], counted)
            return await self._insert("raid", at, more)

    async def add_spending(self, at: int, price: Funds, note: str | None = None) -> Entry:
        return await self._insert("spend", at, {**price.amounts, "note": note})

    async def add_balance(self, at: int, counted: Mapping[str, int]) -> Entry:
        """The first count of loot, or of ore, also fixes the rest of its kind as it stands."""
        async with self._db.transaction():
            known = {*counted, *await self._last_counts(CURRENCIES)}
            kinds = (kind for kind in (RESOURCES, ORES) if counted.keys() & kind)
            unsaid = {
                each: await self._held(each, None)
                for kind in kinds
                for each in kind
                if each not in known
            }
            return await self._insert("balance", at, {**unsaid, **counted})

    async def entry(self, entry_id: int) -> Entry | None:
        row = await self._db.one(f"SELECT * FROM {_BY_ID} AND id = ?", *self._owner, entry_id)
        return _entry(row) if row else None

    async def undo(self, entry_id: int | None = None) -> Entry:
        """Take back the entry that was added last. With an id, if it is the last typed one."""
        which = "" if entry_id is None else "AND typed"
        async with self._db.transaction():
            last = await self._db.one(
                f"SELECT * FROM {_BY_ID} {which} ORDER BY id DESC LIMIT 1", *self._owner
            )
            if entry_id is not None and (not last or last["id"] != entry_id):
                raise Refusal("That is no longer the last entry. `/loot undo` takes back the last.")
            if not last:
                raise Refusal("There is nothing to undo: the loot log is empty.")
            await self._db.run("DELETE FROM loot WHERE id = ?", last["id"])
        return _entry(last)

    async def upgrades_paid(self, since: int) -> list[str]:
        rows = await self._db.all(
            f"SELECT note FROM loot WHERE {MINE} AND kind = 'spend' AND at >= ? AND note NOT NULL",
            *(*self._owner, since),
        )
        return [row["note"] for row in rows]

    async def rows(self) -> tuple[list[dict[str, Any]], Funds]:
        """The newest entries, oldest first, and the balance before them."""
        async with self._db.turn():
            rows = await self._db.all(
                f"""SELECT id, counts_at, at, kind, {", ".join(CURRENCIES)}, gold_room, elixir_room,
                    dark_room, ifnull(army, style) AS army, note, stars
                FROM {_IN_ORDER} {_LATEST_FIRST} LIMIT {MAX_EXPORTED}""",
                *self._owner,
            )
            first = _place(rows[-1]) if rows else _END
            opening = await self._holdings(CURRENCIES, first)
        return [dict(row) for row in reversed(rows)], Funds.of(opening)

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
            squares = ", ".join(f"total(1.0 * {each} * {each}) AS {each}_2" for each in Resource)
            armies = await self._db.all(
                f"""SELECT ifnull(style, army) AS name, ranked, {SUMS}, {squares},
                    total(1.0 * {_WORTH} * {_WORTH}) AS worth_2,
                    count(stars) AS scored, total(stars = 3) AS three_stars
                FROM {_RAIDS_SINCE} AND name NOT NULL GROUP BY name, ranked
                ORDER BY raids DESC, max(id) DESC""",
                *raids,
            )
            (best,) = await self._db.all(
                f"""SELECT * FROM loot
                WHERE id = (SELECT id FROM {_RAIDS_SINCE} ORDER BY {_WORTH} DESC LIMIT 1)""",
                *raids,
            )
        return Stats(tally(total), by_day, [_army(row) for row in armies], _entry(best))

    async def _insert(self, kind: EntryKind, at: int, more: Mapping[str, Value]) -> Entry:
        columns = {"kind": kind, "at": at, "counts_at": at, **more}
        (row,) = await self._db.all(
            f"""INSERT INTO loot (user_id, village_id, {", ".join(columns)})
            VALUES (?, ?{", ?" * len(columns)}) RETURNING *""",
            *(*self._owner, *columns.values()),
        )
        return _entry(row)

    async def _last_counts(
        self, currencies: Sequence[str], before: _Place = _END
    ) -> dict[str, Row]:
        """Where each currency that has been counted was last counted, and its `amount`."""
        selects = (
            f"""SELECT * FROM (
                SELECT '{each}' AS currency, id, counts_at, {each} AS amount
                FROM loot INDEXED BY loot_by_user
                WHERE user_id = ?1 AND village_id IS ?2 AND kind = 'balance' AND {each} NOT NULL
                AND (counts_at, id) < (?3, ?4) {_LATEST_FIRST} LIMIT 1
            )"""
            for each in currencies
        )
        rows = await self._db.all(" UNION ALL ".join(selects), *self._owner, *before)
        return {row["currency"]: row for row in rows}

    async def _holdings(self, currencies: Sequence[str], before: _Place = _END) -> dict[str, int]:
        async with self._db.turn():
            counts = await self._last_counts(currencies, before)
            return {each: await self._held(each, counts.get(each), before) for each in currencies}

    async def _held(self, currency: str, counted: Row | None, before: _Place = _END) -> int:
        """The last count, with what followed. A full storage forgets all that went before it, so
        a long log is read back only until the result is the same from any start.
        """
        after, start = (_place(counted), counted["amount"]) if counted else (_START, 0)
        room = f"{currency}_room" if currency in RESOURCES else "NULL"
        most = 100
        while True:
            rows = await self._db.all(
                f"""SELECT kind, {currency}, {room} FROM {_IN_ORDER} AND {currency} > 0
                AND (counts_at, id) > (?, ?) AND (counts_at, id) < (?, ?)
                {_LATEST_FIRST} LIMIT ?""",
                *(*self._owner, *after, *before, most),
            )
            movements: list[Movement] = [(row[0], row[1], row[2]) for row in reversed(rows)]
            if len(rows) < most:
                return replay(start, movements)
            if (held := replay(0, movements)) == replay(_MORE_THAN_ANY_STORAGE, movements):
                return held
            most *= 30

    async def _by_day(self, first: int, last: int, zone: tzinfo) -> dict[date, Tally]:
        """SQLite knows no time zones, so it is handed each day's bounds."""
        start = day_of(first, zone)
        days = [start + timedelta(n) for n in range((day_of(last, zone) - start).days + 2)]
        midnights = [midnight(day, zone) for day in days]
        rows = await self._db.all(
            f"""SELECT day.key, {SUMS} FROM json_each(?) AS day CROSS JOIN loot
            WHERE {MINE} AND kind = 'raid' AND at >= json_extract(day.value, '$[0]')
                AND at < json_extract(day.value, '$[1]')
            GROUP BY day.key""",
            json.dumps(list(pairwise(midnights))),
            *self._owner,
        )
        return {days[row["key"]]: tally(row) for row in rows}


def tally(row: Row) -> Tally:
    """Read a row that selects `SUMS`."""
    return Tally(row["raids"], loot_of(row))


def loot_of(row: Row, prefix: str = "") -> Loot:
    return Loot.by(lambda each: row[prefix + each])


def funds_of(row: Row) -> Funds:
    return Funds.by(lambda each: row[each] or 0)


def _place(row: Row) -> _Place:
    return row["counts_at"], row["id"]


def _entry(row: Row) -> Entry:
    army = row["style"] or row["army"]
    return Entry(row["id"], row["kind"], row["at"], funds_of(row), army, row["note"], row["stars"])


def _army(row: Row) -> ArmyRecord:
    return ArmyRecord(
        row["name"],
        bool(row["ranked"]),
        row["raids"],
        loot_of(row),
        {each: row[f"{each}_2"] for each in Resource},
        row["worth_2"],
        row["scored"],
        int(row["three_stars"]),
    )
