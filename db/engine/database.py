"""The one connection to SQLite, and the transactions on it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self
from weakref import WeakSet

import aiosqlite

from db.engine.migrate import migrate
from db.engine.trouble import reporting_trouble

Row = sqlite3.Row
Value = str | int | float | bytes | None

LOCK_WAIT_SECONDS = 5


class Database:
    """Tasks take turns: on a shared connection, one's commit would save another's half-done work.

    A statement outside `transaction` is a transaction of its own.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._lock = asyncio.Lock()
        self._holder: object = None
        self._writers = WeakSet[object]()

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open the file, creating or upgrading it first if need be. The caller must close it."""
        with reporting_trouble():
            await asyncio.to_thread(migrate, path)
            connection = await aiosqlite.connect(
                path, isolation_level=None, timeout=LOCK_WAIT_SECONDS
            )
        connection.row_factory = Row
        # The read takes SQLite's shared lock, by which a restore sees that the file is in use.
        # Without recursive triggers, the journal would miss a row that REPLACE removes.
        await connection.executescript(
            """PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;
            PRAGMA recursive_triggers = ON; PRAGMA user_version"""
        )
        return cls(connection)

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()

    def has_written(self) -> bool:
        """Whether the running task has saved a change."""
        return asyncio.current_task() in self._writers

    async def all(self, sql: str, *values: Value) -> list[Row]:
        async with self.turn():
            return list(await self._connection.execute_fetchall(sql, values))

    async def one(self, sql: str, *values: Value) -> Row | None:
        return next(iter(await self.all(sql, *values)), None)

    async def number(self, sql: str, *values: Value) -> int:
        """The single number that a statement gives."""
        return int((await self.all(sql, *values))[0][0])

    async def run(self, sql: str, *values: Value) -> int:
        """Returns how many rows changed."""
        async with self.turn():
            return (await self._connection.execute(sql, values)).rowcount

    async def run_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        async with self.transaction():
            await self._connection.executemany(sql, rows)

    async def empty_log(self) -> bool:
        """Empty the write-ahead log, which holds old copies of rows. A reader can prevent it."""
        async with self.turn():
            # Waiting for that reader would hold up every other command.
            await self.run("PRAGMA busy_timeout = 0")
            try:
                return not await self.number("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self.run(f"PRAGMA busy_timeout = {round(LOCK_WAIT_SECONDS * 1000)}")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        """All of the block's writes are saved, or none. One inside another is part of it."""
        if self._holder is asyncio.current_task():
            yield
            return
        async with self.turn():
            try:
                await self._connection.execute("BEGIN IMMEDIATE")
                yield
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """While the block runs, no other task is part-way through a write."""
        if self._holder is asyncio.current_task():
            yield
            return
        async with self._lock:
            self._holder = asyncio.current_task()
            try:
                changes = self._connection.total_changes
                with reporting_trouble():
                    yield
                if self._connection.total_changes != changes:
                    self._writers.add(self._holder)
            finally:
                self._holder = None
