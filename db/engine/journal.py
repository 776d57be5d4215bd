"""Record what a transaction does to one user's rows, and put those rows back.

Triggers do the recording, so that it takes in cascades and needs nothing from any store.
"""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from db.engine.database import Database
from db.engine.schema import Table, describe, tables_of

_UNRECORDED = ("changes", "changed_rows", "controls")
_OF_CHANGE = "change_id = ?1 AND table_name = ?2"


@asynccontextmanager
async def recording(db: Database, user_id: int, change_id: int) -> AsyncIterator[None]:
    """Keep each row's first and last state under `change_id`. Use it inside a transaction."""
    await _install_triggers(db)
    await db.run("INSERT INTO recording VALUES (?, ?)", change_id, user_id)
    try:
        yield
    finally:
        await db.run("DELETE FROM recording WHERE change_id = ?", change_id)
    await db.run("DELETE FROM changed_rows WHERE change_id = ? AND old_row IS new_row", change_id)


async def put_back(db: Database, change_id: int) -> bool:
    """Return the rows to their state before a change.

    False where nothing could go back, or a row's name is taken: the caller must then roll back.
    Any other row gives way to one that has since taken its place.
    """
    names = await db.all(
        "SELECT DISTINCT table_name FROM changed_rows WHERE change_id = ?", change_id
    )
    tables = [await describe(db, name) for (name,) in names]
    await db.run("PRAGMA defer_foreign_keys = ON")
    rows_changed = 0
    # Rows move off whatever the change added before that goes, or they would go with it.
    for statement in (_revert_updated, _remove_added, _restore_deleted):
        for table in tables:
            done = await db.run(statement(table), change_id, table.name)
            rows_changed += done
            is_named = statement is _restore_deleted and "name_key" in table.columns
            if is_named and done < await _count_deleted(db, change_id, table):
                return False
    return rows_changed > 0


async def _count_deleted(db: Database, change_id: int, table: Table) -> int:
    return await db.number(
        f"SELECT count(*) FROM changed_rows WHERE {_OF_CHANGE} AND new_row IS NULL",
        change_id,
        table.name,
    )


def _revert_updated(table: Table) -> str:
    settings = ", ".join(f'"{column}" = {_old(column)}' for column in table.columns)
    return f"""UPDATE {table.name} AS target SET {settings} FROM changed_rows
        WHERE {_OF_CHANGE} AND old_row NOT NULL AND new_row NOT NULL AND {_is_target(table)}"""


def _remove_added(table: Table) -> str:
    key = ", ".join(f'"{column}"' for column in table.key)
    return f"""DELETE FROM {table.name} WHERE user_id = (SELECT user_id FROM changes WHERE id = ?1)
        AND json_array({key}) IN
        (SELECT row_key FROM changed_rows WHERE {_OF_CHANGE} AND old_row IS NULL)"""


def _restore_deleted(table: Table) -> str:
    columns = ", ".join(f'"{column}"' for column in table.columns)
    return f"""INSERT OR IGNORE INTO {table.name} ({columns})
        SELECT {", ".join(map(_old, table.columns))} FROM changed_rows
        WHERE {_OF_CHANGE} AND new_row IS NULL"""


def _old(column: str) -> str:
    return f"json_extract(old_row, '$.{column}')"


def _is_target(table: Table) -> str:
    return " AND ".join(f'target."{each}" IS {_old(each)}' for each in ("user_id", *table.key))


async def _install_triggers(db: Database) -> None:
    """They belong to this connection, so they always match the tables of its format."""
    if await db.one("SELECT 1 FROM temp.sqlite_master WHERE name = 'recording'"):
        return
    await db.run("CREATE TEMP TABLE recording (change_id INTEGER, user_id INTEGER)")
    for name in await tables_of(db, "user"):
        if name in _UNRECORDED:
            continue
        table = await describe(db, name)
        for event, sides in {
            "INSERT": ["new"],
            "UPDATE": ["old", "new"],
            "DELETE": ["old"],
        }.items():
            await db.run(
                f"""CREATE TEMP TRIGGER record_{event}_{name} AFTER {event} ON main.{name}
                WHEN {sides[0]}.user_id IN (SELECT user_id FROM recording)
                BEGIN {"".join(_record(table, side) for side in sides)} END"""
            )


def _record(table: Table, side: str) -> str:
    """A trigger's statements for the row that left (`old`) or the one that arrived (`new`)."""
    key = f"json_array({_values(side, table.key)})"
    pairs = (f"'{column}', {_values(side, [column])}" for column in table.columns)
    row = f"json_object({', '.join(pairs)})"
    old_row, new_row = (row, "NULL") if side == "old" else ("NULL", row)
    this_row = f"table_name = '{table.name}' AND row_key = {key}"
    # No ON CONFLICT: the firing statement's own policy would override a trigger's.
    return f"""
        INSERT INTO changed_rows (change_id, user_id, table_name, row_key, old_row)
        SELECT change_id, user_id, '{table.name}', {key}, {old_row} FROM recording
        WHERE NOT EXISTS
            (SELECT 1 FROM changed_rows WHERE change_id = recording.change_id AND {this_row});
        UPDATE changed_rows SET new_row = {new_row}
        WHERE change_id IN (SELECT change_id FROM recording) AND {this_row};"""


def _values(side: str, columns: Iterable[str]) -> str:
    return ", ".join(f'{side}."{column}"' for column in columns)
