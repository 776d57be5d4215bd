"""The tables, their owners and their columns, as the migrations declare them."""

from dataclasses import dataclass
from typing import Literal

from db.engine.database import Database

Owner = Literal["user", "server", "nobody"]


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    # The primary key, or every column where there is none.
    key: tuple[str, ...]


async def tables_of(db: Database, owner: Owner) -> list[str]:
    rows = await db.all("SELECT name FROM table_owners WHERE owner = ? ORDER BY rowid", owner)
    return [row["name"] for row in rows]


async def describe(db: Database, name: str) -> Table:
    rows = await db.all("SELECT name, pk FROM pragma_table_info(?)", name)
    columns = tuple(row["name"] for row in rows)
    return Table(name, columns, tuple(row["name"] for row in rows if row["pk"]) or columns)
