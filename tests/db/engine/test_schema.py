from db.engine.schema import describe, tables_of


async def test_every_table_declares_the_owners_that_its_columns_imply(db):
    rows = await db.all(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    )
    declared = {owner: await tables_of(db, owner) for owner in ("user", "server", "nobody")}
    for (name,) in rows:
        columns = (await describe(db, name)).columns
        implied = {owner for owner in ("user", "server") if f"{owner}_id" in columns}
        assert {owner for owner in declared if name in declared[owner]} == (implied or {"nobody"})


async def test_every_table_finds_its_owners_rows_by_an_index(db):
    for owner in ("user", "server"):
        for table in await tables_of(db, owner):
            query = f"EXPLAIN QUERY PLAN SELECT * FROM {table} WHERE {owner}_id = 1"
            (step,) = await db.all(query)
            assert step["detail"].startswith("SEARCH"), table
