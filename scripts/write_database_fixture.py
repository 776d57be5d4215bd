"""Write the fixture database of the newest format. Those of released formats never change."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from db.engine.files import copy_database, migration_scripts
from tests.support.imitation import imitation
from tests.support.tour import fill_every_table

FIXTURE = Path(__file__).parents[1] / f"tests/db/formats/format-{max(migration_scripts())}.sqlite"


async def fill(database):
    async with imitation(database) as (_, server):
        await fill_every_table(server.join("Chief", manager=True))


if __name__ == "__main__":
    if FIXTURE.exists():
        raise SystemExit(f"{FIXTURE.name} exists. Delete it first only if it is unreleased.")
    with TemporaryDirectory() as scratch:
        asyncio.run(fill(database := Path(scratch) / "filled.db"))
        copy_database(database, FIXTURE)
    print(FIXTURE)
